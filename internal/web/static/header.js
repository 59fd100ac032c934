// The title, the list of bots, and whether they still play.

import { get, oneAtATime } from './api.js';
import { botColour } from './colours.js';
import { $, el, notify, swatch, update } from './dom.js';
import { choose, emit, on, session } from './session.js';

const pollEvery = 1000;
let overview;

function draw() {
  document.title = `${overview.title} · botd`;
  $('#title').textContent = overview.title;
  $('#status').textContent = $('#status').title = overview.live ? 'live' : overview.outcome;
  $('#status').className = overview.live ? 'live' : '';
  $('#find').hidden = overview.total <= 12;
  const grouped = overview.bots.some((bot) => bot.group !== overview.bots[0].group);
  update($('#bots'), overview.bots.flatMap((bot, i) => [
    ...grouped && bot.group !== overview.bots[i - 1]?.group ? [el('span', { className: 'hint' }, bot.group)] : [],
    el('button', {
      className: bot.gone ? 'gone' : '',
      title: bot.character,
      'aria-pressed': bot.id === session.bot,
      '--colour': botColour(bot.id),
      onclick: () => choose(bot.id),
    }, swatch(botColour(bot.id)), bot.name),
  ]));
}

const load = oneAtATime('overview', async () => {
  overview = await get('overview', { find: $('#find').value });
  notify('flaw', overview.flaw && `Shown as far as it goes: ${overview.flaw}.`);
  emit('overview', overview);
  draw();
});

export function startHeader() {
  $('#find').oninput = load;
  on('bot', draw);
  on('theme', draw);
  load();
  setInterval(() => overview?.live !== false && load(), pollEvery);
}
