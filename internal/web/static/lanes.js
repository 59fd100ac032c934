// The timeline's strips of states, one for each bot, and the ruler under them.

import { clear } from './canvas.js';
import { botColour, stateColour, tone } from './colours.js';
import { $, el, swatch } from './dom.js';
import { states, time } from './format.js';
import { choose } from './session.js';

function paint(canvas, lane, columns) {
  const { pen, width, height } = clear(canvas);
  const edge = (column) => Math.round((column * width) / columns);
  pen.textBaseline = 'middle';
  lane.runs.forEach(([column, place], i) => {
    const leaves = lane.states[place];
    if (!leaves) return;
    const [left, right] = [edge(column), edge(lane.runs[i + 1]?.[0] ?? columns)];
    leaves.forEach((leaf, stripe) => {
      pen.fillStyle = stateColour(leaf.shade);
      pen.fillRect(left, (stripe * height) / leaves.length, right - left, height / leaves.length);
    });
    const text = states(leaves.map((leaf) => leaf.name));
    if (right - left > 20 && pen.measureText(text).width + 8 < right - left) {
      pen.fillStyle = '#0c0f15';
      pen.fillText(text, left + 4, height / 2 + 0.5);
    }
  });
  canvas.onmousemove = (event) => {
    const [, place] = lane.runs.findLast(([column]) => edge(column) <= Math.max(0, event.offsetX));
    canvas.title = states((lane.states[place] ?? []).map((leaf) => leaf.name));
  };
}

let built;

export function drawLanes({ bot, lanes, columns }) {
  const wanted = JSON.stringify([bot, tone('ink'), lanes.map((lane) => lane.bot)]);
  if (built !== wanted) {
    built = wanted;
    $('#lanes').replaceChildren(...lanes.map((lane) => el('div', { className: lane.bot === bot ? 'strip lane chosen' : 'strip lane' },
      el('button', { title: lane.name, onclick: () => choose(lane.bot) }, swatch(botColour(lane.bot)), lane.name), el('canvas'))));
  }
  $('#lanes').querySelectorAll('canvas').forEach((canvas, i) => paint(canvas, lanes[i], columns));
}

const secondSteps = [0.1, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];

function roundStep(least, unit) {
  const power = 10 ** Math.floor(Math.log10(least));
  return (unit === 'seconds' && secondSteps.find((step) => step >= least)) || [1, 2, 5, 10].find((digit) => digit * power >= least) * power;
}

export function drawRuler({ times, columns }, unit) {
  const { pen, width } = clear($('#ruler canvas'));
  const elapsed = Math.max(...times) - Math.min(...times);
  if (!(elapsed > 0)) return;
  const step = roundStep((elapsed * 80) / width, unit);
  let free = 0;
  pen.fillStyle = tone('muted');
  times.forEach((now, column) => {
    const [mark, x] = [Math.floor(now / step + 1e-9), (column * width) / columns];
    if (column === 0 || mark === Math.floor(times[column - 1] / step + 1e-9) || x < free) return;
    const text = time(mark * step, unit, step < 1 ? 1 : 0);
    free = x + pen.measureText(text).width + 8;
    pen.fillRect(Math.round(x), 2, 1, 5);
    if (free < width) pen.fillText(text, x + 4, 15);
  });
}
