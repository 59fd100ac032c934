// Each score over time: its terms stacked above and below zero, its total, and what guards compare it with.

import { clear } from './canvas.js';
import { termColour, tone } from './colours.js';
import { $, el, swatch, update } from './dom.js';
import { clamp, number } from './format.js';

const finite = (x) => typeof x === 'number'; // an infinity comes as a string

// stack returns, for each term and column, where its bar starts and ends.
function stack({ total, terms }) {
  const reached = total.values.map(() => ({ up: 0, down: 0 }));
  return terms.map((term) => term.values.map((worth, column) => {
    if (!finite(worth)) return [0, 0];
    const side = worth > 0 ? 'up' : 'down';
    return [reached[column][side], reached[column][side] += worth];
  }));
}

function paint(canvas, plot) {
  const { pen, width, height } = clear(canvas);
  const bars = stack(plot);
  const all = [0, bars, plot.total.values, plot.thresholds.map((series) => series.values)].flat(3).filter(finite);
  const [low, high] = [all.reduce((a, b) => Math.min(a, b)), all.reduce((a, b) => Math.max(a, b))];
  const x = (column) => Math.round((column * width) / plot.total.values.length);
  const y = (value) => height - 3 - ((height - 6) * (value - low)) / (high - low || 1);
  const trace = ({ values }, colour, dashes) => {
    pen.beginPath();
    values.forEach((value, column) => {
      if (!finite(value)) return;
      pen[finite(values[column - 1]) ? 'lineTo' : 'moveTo'](x(column), y(value));
      pen.lineTo(x(column + 1), y(value));
    });
    Object.assign(pen, { globalAlpha: 1, strokeStyle: colour, lineWidth: 1.5 });
    pen.setLineDash(dashes);
    pen.stroke();
  };
  pen.fillStyle = tone('inset');
  pen.fillRect(0, 0, width, height);
  pen.globalAlpha = 0.45;
  bars.forEach((columns, term) => {
    pen.fillStyle = termColour(term);
    columns.forEach(([from, to], column) => from !== to && pen.fillRect(x(column), y(from), x(column + 1) - x(column), y(to) - y(from)));
  });
  pen.fillStyle = tone('muted');
  pen.fillRect(0, Math.round(y(0)), width, 1);
  trace(plot.total, tone('ink'), []);
  let edge = width; // the labels stand side by side
  for (const threshold of plot.thresholds) {
    const value = threshold.values.findLast(finite);
    if (value === undefined) continue;
    trace(threshold, tone('foe'), [5, 3]);
    const text = threshold.name === number(value) ? threshold.name : `${threshold.name} ${number(value)}`;
    const [room, top] = [pen.measureText(text).width + 8, clamp(y(value) - 7, 0, height - 14)];
    pen.fillStyle = tone('foe');
    pen.beginPath();
    pen.roundRect(edge -= room + 2, top, room, 14, 4);
    pen.fill();
    pen.fillStyle = tone('panel');
    pen.fillText(text, edge + 4, top + 11);
  }
}

let plots = [];

export function drawPlots(timeline) {
  plots = timeline.plots;
  if ($('#plots').children.length !== plots.length) {
    $('#plots').replaceChildren(...plots.map(() => el('div', {}, el('div', { className: 'strip plot' }, el('span'), el('canvas')), el('div', { className: 'terms' }))));
  }
  $('#plots').querySelectorAll('canvas').forEach((canvas, i) => paint(canvas, plots[i]));
}

// drawTerms writes the values of the chosen tick beside the plots.
export function drawTerms({ scores }) {
  plots.forEach((plot, i) => {
    const [box, score] = [$('#plots').children[i], scores[plot.name]];
    update(box.querySelector('span'), [el('span', { title: plot.name }, plot.name), el('b', {}, number(score?.total ?? ''))]);
    update(box.querySelector('.terms'), plot.terms.map(({ name }, term) => (
      el('span', { className: score?.terms?.[name] ? '' : 'idle' }, swatch(termColour(term)), `${name} `, el('b', {}, number(score?.terms?.[name] ?? ''))))));
  });
}
