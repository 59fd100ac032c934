// Where the bot would have decided otherwise with other values.

import { get } from './api.js';
import { $, el } from './dom.js';
import { states, time } from './format.js';
import { on, session, stopAt } from './session.js';

const guardTypes = ['bool', 'number', 'integer', 'fraction', 'choice'];

// suggest offers the values that the chart's rows can depend on.
function suggest() {
  const { params = [], scores = [], conditions = [], rows = [] } = session.frame.chart;
  const terms = scores.flatMap((score) => (score.terms ?? []).map((term) => ({ ...term, name: `${score.name}.${term.name}` })));
  const read = [...rows.flatMap((row) => [row.when, row.for]), ...conditions.map((condition) => condition.is), ...terms.map((term) => term.per)].join(' ');
  const text = ({ type, value: { number = 0, text: choice } = {} }) => choice ?? (type === 'bool' ? number !== 0 : number);
  $('#settings').replaceChildren(
    ...params.filter((param) => guardTypes.includes(param.type) && read.includes(param.name))
      .map((param) => el('option', { value: `${param.name}=${text(param)}` }, param.doc)),
    ...terms.map((term) => el('option', { value: `${term.name}=${term.points}` })),
  );
}

function entry({ tick, through, time: at, from, recorded, other, why }) {
  const act = (to, stays, goes) => (states(to) === states(from) ? `${stays} in ${states(to)}` : `${goes} to ${states(to)}`);
  return el('li', {}, el('button', { className: 'entry', onclick: () => stopAt(tick) },
    el('span', { className: 'hint' }, time(at, session.frame.chart.clock)),
    el('span', {}, `Would ${act(other, 'stay', 'go')}; ${act(recorded, 'stayed', 'went')}${through > tick ? ` (${through - tick + 1} ticks)` : ''}`, el('p', {}, why))));
}

async function compare(event) {
  event.preventDefault();
  const { bot } = session;
  const say = (text) => [el('li', {}, text)];
  const set = $('#what-if input').value.trim().replace(/\s*=\s*/g, '=').split(/[\s,;]+(?=[^\s=]+=)/).filter(Boolean);
  const entries = await get('what-if', { bot, set })
    .then((found) => (found.length ? found.map(entry) : say('It would have decided the same at every tick.')), (error) => say(error.message));
  if (bot === session.bot) $('#differences').replaceChildren(...entries);
}

export function startWhatIf() {
  $('#what-if form').onsubmit = compare;
  $('#what-if input').onfocus = suggest;
  on('bot', () => $('#differences').replaceChildren());
}
