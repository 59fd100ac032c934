// The tabs beside the chart, and saving a moment as a test.

import { get } from './api.js';
import { $, el, notify, update } from './dom.js';
import { number, states, time } from './format.js';
import { on, session, setMode, stopAt } from './session.js';
import { drawWhy } from './why.js';

const panels = {
  why: drawWhy,
  facts(panel, { chart, facts }) {
    update(panel, (chart.facts ?? []).map(({ name, doc = '' }) => (
      el('div', { title: doc }, el('dt', {}, name), el('dd', { className: facts[name] === true ? 'true' : '' }, number(facts[name]))))));
  },
  moves(panel, { chart, moves }) {
    update(panel, moves.length ? moves.map((move) => el('li', {}, el('button', { className: 'entry', onclick: () => stopAt(move.tick) },
      el('span', { className: 'hint' }, time(move.time, chart.clock)),
      el('span', {}, `→ ${states(move.state)} `, el('span', { className: 'hint' }, `by ${move.rows.join(', ')}`)))))
      : [el('li', { className: 'hint' }, 'No move yet.')]);
  },
};

function draw(frame) {
  const panel = $('[role=tabpanel]:not([hidden])');
  panels[panel.id]?.(panel, frame);
}

async function save() {
  setMode({});
  const { bot, tick, own } = session.frame;
  const text = await get('case', { bot, tick }).catch((error) => notify('save', error.message));
  if (!text) return;
  const href = URL.createObjectURL(new Blob([text], { type: 'application/yaml' }));
  el('a', { href, download: `${own.name.replace(/[^\p{L}\p{N}]+/gu, '_')}_${tick}_test.yaml` }).click();
  URL.revokeObjectURL(href);
}

export function startDetail() {
  const tabs = document.querySelectorAll('[role=tab]');
  for (const chosen of tabs) {
    chosen.onclick = () => {
      for (const tab of tabs) {
        tab.setAttribute('aria-selected', tab === chosen);
        $(`#${tab.getAttribute('aria-controls')}`).hidden = tab !== chosen;
      }
      draw(session.frame);
    };
  }
  $('#save').onclick = save;
  on('frame', draw);
  on('mode', () => notify('save'));
}
