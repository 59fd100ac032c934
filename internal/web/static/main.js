// Starts the panels, and keeps the address pointing at the moment that is shown.

import { startChart } from './chart.js';
import { onThemeChange } from './colours.js';
import { startDetail } from './detail.js';
import { $ } from './dom.js';
import { startHeader } from './header.js';
import { startPicture } from './picture.js';
import { choose, emit, on, refresh, session, setMode } from './session.js';
import { startTimeline } from './timeline.js';
import { startTransport } from './transport.js';
import { startWhatIf } from './what-if.js';

function openLink() {
  const [, bot, tick] = location.hash.match(/^#bot=(\d+)&tick=(\d+)$/) ?? [];
  if (!bot) return;
  setMode({});
  choose(Number(bot), Number(tick));
}

on('overview', ({ bots, live, follow }) => {
  if (!bots.length && !live) $('#waiting').textContent = 'No bot played a tick in this recording.';
  if (session.bot === null) openLink();
  if (!bots.length || session.frame || bots.some((bot) => bot.id === session.bot)) return;
  setMode({ following: live && follow, playing: !(live && follow) });
  choose((bots.find((bot) => !bot.gone) ?? bots[0]).id);
});

on('frame', () => {
  $('#waiting').hidden = true;
  $('main').hidden = $('footer').hidden = false;
});

// Browsers limit how often the address may change, so it is not set at every frame.
setInterval(() => {
  const paused = session.frame && !session.playing && !session.following;
  const hash = paused ? `#bot=${session.frame.bot}&tick=${session.frame.tick}` : '';
  if (session.frame && hash !== location.hash) history.replaceState(null, '', location.pathname + hash);
}, 500);
addEventListener('hashchange', openLink);

onThemeChange(() => {
  emit('theme');
  if (session.frame) refresh();
});

for (const start of [startPicture, startChart, startDetail, startWhatIf, startTransport, startTimeline, startHeader]) start();
