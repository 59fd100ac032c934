// Draws the shapes of a scene, whose forms are defined in package scene.

import { label } from './canvas.js';
import { botColour, tone } from './colours.js';
import { clamp, states } from './format.js';

const radians = Math.PI / 180;
const profileHeight = 46; // in the game's units

// unpack turns a canvas's numbers into shapes.
export function unpack(numbers, { stage, grain }, sight, wanted = () => true) {
  const shapes = [];
  for (let i = 0; i + 1 < numbers.length && numbers[i + 1] >= 0; i += 2 + numbers[i + 1]) {
    const style = stage.styles?.[numbers[i]];
    if (style && wanted(style)) shapes.push({ style, order: numbers[i], sight, values: numbers.slice(i + 2, i + 2 + numbers[i + 1]).map((x) => x / grain) });
  }
  return shapes;
}

export const colourOf = (style, bot) => (style.tone === 'own' ? botColour(bot) : tone(style.tone ?? 'ink'));

export const pixelSize = (style, size, camera) => Math.max(size * camera.scale, style.least ?? 0);

// Each form gives a path in pixels.
const forms = {
  glyph([x, y, size, angle], style, camera) {
    const [path, scale] = [new Path2D(), pixelSize(style, size, camera)];
    style.outline ??= new Path2D(style.path);
    path.addPath(style.outline, new DOMMatrix().translate(...camera.toScreen(x, y)).scale(scale, -scale).rotate(angle));
    return path;
  },
  lines(values, _, camera) {
    const path = new Path2D();
    for (let i = 0; i + 3 < values.length; i += 4) {
      path.moveTo(...camera.toScreen(values[i], values[i + 1]));
      path.lineTo(...camera.toScreen(values[i + 2], values[i + 3]));
    }
    return path;
  },
  tiles(values, _, camera) {
    const path = new Path2D();
    for (let i = 0; i + 3 < values.length; i += 4) {
      // Whole pixels leave no seams.
      const [x1, y1, x2, y2] = [...camera.toScreen(values[i], values[i + 1]), ...camera.toScreen(values[i + 2], values[i + 3])].map(Math.round);
      path.rect(x1, y1, x2 - x1, y2 - y1);
    }
    return path;
  },
  arc([x, y, radius, from = 0, to = 360], _, camera) {
    const path = new Path2D();
    path.arc(...camera.toScreen(x, y), Math.max(0, radius * camera.scale), -from * radians, -to * radians, to > from);
    return path;
  },
  // The heights trail behind the arc, so that they do not hide what it is about to reach.
  profile([x, y, radius, from, to, ...heights], style, camera) {
    const path = forms.arc([x, y, radius, to, from], style, camera);
    heights.forEach((height, i) => {
      const angle = (from + ((to - from) * (i + 0.5)) / heights.length) * radians;
      const reach = radius - height * Math.min(profileHeight, radius / 2);
      path.lineTo(...camera.toScreen(x + reach * Math.cos(angle), y + reach * Math.sin(angle)));
    });
    path.closePath();
    return path;
  },
};

export function drawShape(pen, camera, { style, sight, values }) {
  if (!Object.hasOwn(forms, style.form)) return;
  const path = forms[style.form](values, style, camera);
  pen.fillStyle = pen.strokeStyle = colourOf(style, sight.bot);
  if (style.fill) {
    pen.globalAlpha = style.fill;
    pen.fill(path);
  }
  if (style.stroke) {
    Object.assign(pen, { globalAlpha: style.stroke, lineWidth: style.width ?? 1 });
    pen.setLineDash(style.dashed ? [4, 4] : []);
    pen.stroke(path);
  }
}

// drawTags writes each bot's name and state, in order of importance, leaving out those that would overlap.
export function drawTags(pen, camera, tags) {
  const barWidth = 28;
  const taken = [];
  pen.textAlign = 'center';
  for (const { style, sight, values: [x, y, size, health] } of tags) {
    const text = `${sight.name} · ${states(sight.state)}`;
    const half = pen.measureText(text).width / 2;
    const [middle, centre] = camera.toScreen(x, y);
    const top = centre - pixelSize(style, size, camera) - 7;
    const across = middle < 0 || middle > camera.width ? middle : clamp(middle, half + 2, camera.width - half - 2);
    if (taken.some((other) => Math.abs(other.across - across) < other.half + half && Math.abs(other.top - top) < 20)) continue;
    taken.push({ across, half, top });
    Object.assign(pen, { globalAlpha: 1, fillStyle: tone('line') });
    pen.fillRect(middle - barWidth / 2, top, barWidth, 3);
    pen.fillStyle = botColour(sight.bot);
    pen.fillRect(middle - barWidth / 2, top, barWidth * clamp(health, 0, 1), 3);
    label(pen, text, across, Math.max(11, top - 4), tone(taken.length === 1 ? 'ink' : 'muted'), tone('inset'));
  }
}
