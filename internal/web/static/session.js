// Which bot and tick are chosen, and the frame that shows them. The panels listen here.

import { get, oneAtATime } from './api.js';
import { clamp } from './format.js';

export const session = {
  bot: null,
  tick: 0, // the one asked for; the frame may lag
  playing: false,
  following: false, // a live bot's latest tick
  frame: null,
};

const bus = new EventTarget();
export const on = (topic, listener) => bus.addEventListener(topic, (event) => listener(event.detail));
export const emit = (topic, detail) => bus.dispatchEvent(new CustomEvent(topic, { detail }));

// Each bot's chart and stage, kept until a reload or a new map changes them.
const settings = new Map();

async function attachSetting(sight) {
  if (settings.get(sight.bot)?.since !== sight.since) {
    settings.set(sight.bot, { since: sight.since, ...await get('setting', { bot: sight.bot, tick: sight.tick }) });
  }
  sight.setting = settings.get(sight.bot);
}

export const refresh = oneAtATime('frame', async () => {
  const { bot, tick, following } = session;
  const frame = await get('frame', { bot, tick: following ? null : tick });
  frame.own = frame.company.find((sight) => sight.bot === bot);
  await Promise.all(frame.company.filter((sight) => sight === frame.own || sight.shapes.length).map(attachSetting));
  if (bot !== session.bot) return;
  frame.chart = frame.own.setting.chart;
  if (session.tick === tick) session.tick = frame.tick;
  session.frame = frame;
  emit('frame', frame);
});

export function setMode({ playing = false, following = false }) {
  Object.assign(session, { playing, following });
  emit('mode');
}

// goTo shows a tick, and leaves playback as it is.
export function goTo(tick) {
  session.tick = clamp(Math.round(tick), session.frame.first, session.frame.end - 1);
  refresh();
}

// stopAt pauses at a tick.
export function stopAt(tick) {
  setMode({});
  goTo(tick);
}

export async function stopAtMove(query) {
  setMode({});
  const from = (tick) => get('move', { bot: session.bot, tick, ...query });
  const tick = await from(session.tick);
  goTo(tick === session.tick && query.state ? await from(0) : tick); // a search for a state wraps round
}

// choose shows another bot, at the same moment if it is there.
export function choose(bot, tick) {
  session.tick = tick ?? session.frame?.company.find((sight) => sight.bot === bot)?.tick ?? 0;
  session.bot = bot;
  emit('bot');
  refresh();
}
