// Which stretch of ticks the timeline shows, its needle, and scrubbing.

import { get, oneAtATime } from './api.js';
import { onDrag, onZoom } from './canvas.js';
import { $ } from './dom.js';
import { clamp } from './format.js';
import { drawLanes, drawRuler } from './lanes.js';
import { drawPlots, drawTerms } from './plots.js';
import { on, session, stopAt } from './session.js';

const fewestTicks = 20;
const shortestRest = 400; // milliseconds

let view = { from: 0, length: Infinity };
let shown = null;
let live = false;
let restUntil = 0; // a live timeline grows all the time, and must leave the bots their processor

const track = () => $('#needle-track').getBoundingClientRect();
const shareAt = (event) => (event.clientX - track().left) / track().width;

function stretch() {
  const { first, end } = session.frame;
  const length = Math.min(view.length, end - first);
  const from = clamp(view.from, first, end - length);
  return { from, to: from + length };
}

function drawCursor() {
  const share = (session.frame.tick + 0.5 - shown.from) / (shown.to - shown.from);
  $('#needle').style.left = `${100 * (session.following ? Math.min(share, 1) : share)}%`;
  drawTerms(session.frame);
}

const load = oneAtATime('timeline', async () => {
  if (!session.frame) return;
  const askedAt = performance.now();
  restUntil = Infinity;
  shown = await get('timeline', { bot: session.frame.bot, ...stretch(), columns: Math.max(200, Math.round(track().width)) })
    .finally(() => { restUntil = askedAt + Math.max(shortestRest, 20 * (performance.now() - askedAt)); });
  drawLanes(shown);
  drawPlots(shown);
  drawRuler(shown, session.frame.chart.clock);
  drawCursor();
});

function keepUp({ bot, tick }) {
  if (tick < stretch().from || tick >= stretch().to) view.from = session.following ? tick : Math.round(tick - view.length / 4);
  const { from, to } = stretch();
  const stale = shown?.from !== from || shown.to !== to;
  const resting = live && (session.following || from === shown?.from) && performance.now() < restUntil;
  if (shown?.bot !== bot || (stale && !resting)) load();
  if (shown) drawCursor();
}

// zoom keeps the tick at a share of the width where it is.
function zoom(factor, share) {
  const { from, to } = stretch();
  const length = Math.max(fewestTicks, Math.round((to - from) / factor));
  const whole = length >= session.frame.end - session.frame.first;
  view = { from: Math.round(from + (to - from - length) * share), length: whole ? Infinity : length };
  load();
}

export function startTimeline() {
  on('frame', keepUp);
  on('overview', (overview) => { live = overview.live; });
  on('theme', load);
  on('zoom', (factor) => zoom(factor, clamp((session.tick + 0.5 - stretch().from) / (stretch().to - stretch().from), 0, 1)));
  onZoom($('#time'), (factor, event) => zoom(factor, shareAt(event)));
  onDrag($('#time'), (event) => shown && stopAt(Math.min(shown.to - 1, shown.from + Math.floor(clamp(shareAt(event), 0, 1) * (shown.to - shown.from)))));
  new ResizeObserver(load).observe($('#ruler'));
}
