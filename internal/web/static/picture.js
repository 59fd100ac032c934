// The game: what the chosen bot knows, and what the bots beside it share.

import { Camera } from './camera.js';
import { clear, onDrag, onZoom } from './canvas.js';
import { $, el, update } from './dom.js';
import { number, time } from './format.js';
import { on, session } from './session.js';
import { colourOf, drawShape, drawTags, pixelSize, unpack } from './shapes.js';

const camera = new Camera();
const hiddenLayers = new Set();
let shapes = [];
let backdrop = [];
let setting;

const keyOf = (own) => own.filter((shape) => shape.style.key).map((shape) => shape.values).join();

function gather({ own, company }) {
  const mine = unpack(own.shapes, own.setting, own);
  const theirs = company
    .filter((sight) => sight !== own && sight.setting?.stage)
    .map((sight) => unpack(sight.shapes, sight.setting, sight, (style) => style.shared || style.key))
    .filter((others) => keyOf(others) === keyOf(mine))
    .flatMap((others) => others.filter((shape) => shape.style.shared));
  // Bots that see the same thing each draw it.
  const distinct = new Map([...theirs, ...mine].map((shape) => [[shape.order, shape.style.tone === 'own' && shape.sight.bot, shape.values].join(), shape]));
  return [...distinct.values()].sort((a, b) => a.order - b.order);
}

const shown = () => [...backdrop, ...shapes].filter((shape) => !hiddenLayers.has(shape.style.layer));

function draw() {
  if (!setting?.stage) return;
  const { pen, width, height } = clear($('#picture'));
  const [x, y, radius] = shapes.find((shape) => shape.style.form === 'focus')?.values ?? [];
  camera.frame(radius ? { min: { X: x - radius, Y: y - radius }, max: { X: x + radius, Y: y + radius } } : setting.stage, width, height);
  const visible = shown();
  for (const shape of visible) drawShape(pen, camera, shape);
  drawTags(pen, camera, visible.filter((shape) => shape.style.form === 'tag').sort((a, b) => (b.sight.bot === session.bot) - (a.sight.bot === session.bot)));
}

function drawLayers() {
  const layers = new Map(setting.stage.styles?.filter((style) => style.layer).map((style) => [style.layer, style]));
  $('#layers').replaceChildren(...[...layers].map(([name, style]) => el('label', { '--colour': colourOf(style, session.bot) }, el('input', {
    type: 'checkbox',
    checked: !hiddenLayers.has(name),
    onchange: () => {
      if (!hiddenLayers.delete(name)) hiddenLayers.add(name);
      draw();
    },
  }), name)));
}

function show(frame) {
  const changed = setting !== frame.own.setting;
  setting = frame.own.setting;
  $('main').classList.toggle('plain', !setting.stage);
  if (!setting.stage) return;
  if (changed) {
    backdrop = unpack(setting.stage.backdrop ?? [], setting, frame.own);
    drawLayers();
  }
  shapes = gather(frame);
  update($('#figures'), shapes.filter((shape) => shape.style.form === 'figure').map(({ style, values: [x] }) => (
    el('div', {}, el('dt', {}, style.name), el('dd', {}, style.words?.[x] ?? number(Math.round(x * 10) / 10))))));
  update($('#chat'), frame.chat.map((line) => el('li', {}, el('span', { className: 'hint' }, time(line.time, frame.chart.clock, 0)), line.text)));
  draw();
}

function nameAt(x, y) {
  const hit = shown().findLast(({ style, values }) => {
    if (style.form !== 'glyph' || !style.name) return false;
    const [across, down] = camera.toScreen(values[0], values[1]);
    return Math.hypot(across - x, down - y) <= pixelSize(style, values[2], camera) + 3;
  });
  return hit?.style.name ?? '';
}

export function startPicture() {
  const canvas = $('#picture');
  const thenDraw = (change) => (...given) => {
    change(...given);
    draw();
  };
  on('frame', show);
  new ResizeObserver(draw).observe(canvas);
  onZoom(canvas, thenDraw((factor, event) => camera.zoomAt(factor, event.offsetX, event.offsetY)));
  onDrag(canvas, thenDraw((event) => camera.drag(event.movementX, event.movementY)));
  canvas.ondblclick = thenDraw(() => camera.reset());
  canvas.onmousemove = (event) => { canvas.title = nameAt(event.offsetX, event.offsetY); };
}
