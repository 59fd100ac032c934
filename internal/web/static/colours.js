// Colours for the canvases and swatches, which follow the light or dark theme.

const known = new Map();

// tone returns one of the variables of theme.css.
export function tone(name) {
  if (!known.has(name)) known.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return known.get(name);
}

// Neighbours in these lists are far apart on the colour wheel. No bot is red, which is for foes.
const stateHues = [155, 350, 85, 245, 120, 30, 300, 195, 60, 275, 5, 220];
const botHues = [255, 330, 165, 75, 205, 295, 130, 355];

const colour = (hue, chroma = tone('chroma')) => `oklch(${tone('lightness')} ${chroma} ${hue})`;

// A chart's first leaf is where a bot idles, so it is grey.
export const stateColour = (shade) => (shade === 0 ? colour(260, 0.02) : termColour(shade - 1));
export const termColour = (place) => colour(stateHues[place % stateHues.length]);
export const botColour = (id) => colour(botHues[id % botHues.length]);

export function onThemeChange(redraw) {
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => {
    known.clear();
    redraw();
  });
}
