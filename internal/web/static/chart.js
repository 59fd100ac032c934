// The chart: tiers as nested boxes, the active states lit, and an arrow for the last move.

import { arrow } from './arrows.js';
import { stateColour } from './colours.js';
import { $, el, swatch } from './dom.js';
import { on, session, stopAtMove } from './session.js';

let chart;
let boxes = new Map(); // by state
let offered = null; // the row that the pointer rests on

function build() {
  let shade = 0;
  const box = (state) => {
    const title = state.doc ?? '';
    let element;
    if (state.history) {
      element = el('span', { className: 'marker', title: `${state.history} history` }, state.name);
    } else if (state.states) {
      element = el('div', { className: state.parallel ? 'tier parallel' : 'tier' }, el('span', { title }, state.name), el('div', {}, state.states.map(box)));
    } else {
      const colour = stateColour(shade++);
      element = el('button', {
        className: 'leaf',
        title: `${title}\nClick for the next move into it.`.trim(),
        '--colour': colour,
        onclick: () => stopAtMove({ state: state.name }),
      }, swatch(colour), state.name);
    }
    boxes.set(state.name, element);
    return element;
  };
  boxes = new Map();
  $('#states').replaceChildren(...chart.states.map(box));
}

// inParallel reports whether two boxes lie in different regions, so that neither led to the other.
function inParallel(a, b) {
  let tier = a.closest('.tier');
  while (tier && !tier.contains(b)) tier = tier.parentElement.closest('.tier');
  return Boolean(tier) && tier !== a && tier !== b && tier.classList.contains('parallel');
}

function drawArrows() {
  if (!session.frame) return;
  const { moves: [last, before], tick, state } = session.frame;
  const between = (sources, targets, className) => sources.flatMap((from) => targets
    .filter((to) => boxes.has(from) && boxes.has(to) && !inParallel(boxes.get(from), boxes.get(to)))
    .map((to) => arrow(boxes.get(from), boxes.get(to), $('#chart'), className)));
  let arrows = [];
  if (offered) {
    arrows = between([offered.from], offered.to, 'offered');
  } else if (last) {
    const left = last.tick === tick ? state : before?.state ?? [];
    const only = (these, those) => these.filter((name) => !those.includes(name));
    arrows = between(only(left, last.state), only(last.state, left), last.tick === tick ? '' : 'past');
  }
  $('#arrows').replaceChildren(...arrows);
}

function show(frame) {
  if (chart !== frame.chart) {
    chart = frame.chart;
    build();
  }
  $('#character').textContent = frame.character;
  const leaves = frame.after.map((name) => boxes.get(name));
  for (const element of boxes.values()) element.classList.toggle('active', leaves.some((leaf) => element.contains(leaf)));
  drawArrows();
}

export function startChart() {
  on('frame', show);
  on('theme', () => { chart = null; });
  on('offer', (row) => {
    offered = row;
    drawArrows();
  });
  new ResizeObserver(drawArrows).observe($('#chart'));
}
