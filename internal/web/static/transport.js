// Playing, stepping and following a live bot, by button and by key.

import { $ } from './dom.js';
import { time } from './format.js';
import { emit, goTo, on, refresh, session, setMode, stopAt, stopAtMove } from './session.js';

const followEvery = 50; // milliseconds
let live = false;
let lastBeat = 0;
let lastFollowed = 0;
let owed = 0; // the part of a tick that has passed

function beat(now) {
  requestAnimationFrame(beat);
  const elapsed = Math.min(now - lastBeat, 500) / 1000; // a hidden tab gets no beats
  const { frame, playing, following, tick } = session;
  lastBeat = now;
  if (!frame || frame.bot !== session.bot) return;
  if (following && now - lastFollowed >= followEvery) {
    lastFollowed = now;
    refresh();
  } else if (playing && tick >= frame.end - 1) {
    setMode({ following: live });
  } else if (playing && (owed += elapsed * frame.pace * $('#speed').value) >= 1) {
    goTo(tick + Math.floor(owed));
    owed %= 1;
  }
}

function toggle() {
  const running = session.playing || session.following;
  if (!running && !live && session.tick >= session.frame.end - 1) goTo(0);
  setMode({ playing: !running });
}

const actions = {
  play: toggle,
  back: () => stopAt(session.tick - 1),
  forward: () => stopAt(session.tick + 1),
  'last-move': () => stopAtMove({ back: 1 }),
  'next-move': () => stopAtMove({}),
  follow: () => (live ? setMode({ following: true }) : stopAt(Infinity)),
  'zoom-in': () => emit('zoom', 2),
  'zoom-out': () => emit('zoom', 0.5),
};

const keys = {
  ' ': actions.play,
  ArrowLeft: (event) => actions[event.shiftKey ? 'last-move' : 'back'](),
  ArrowRight: (event) => actions[event.shiftKey ? 'next-move' : 'forward'](),
  Home: () => stopAt(0),
  End: actions.follow,
  '+': actions['zoom-in'],
  '=': actions['zoom-in'],
  '-': actions['zoom-out'],
};

function press(event) {
  const typing = event.target.matches('input:not([type=checkbox]), select');
  const activating = event.key === ' ' && event.target.matches(':focus-visible');
  if (!session.frame || !keys[event.key] || typing || activating || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key](event);
}

export function startTransport() {
  for (const [id, action] of Object.entries(actions)) $(`#${id}`).onclick = action;
  $('#tick').onchange = () => stopAt(Number($('#tick').value));
  addEventListener('keydown', press);
  // A clicked button would keep the focus, and with it the space bar.
  addEventListener('pointerup', (event) => event.target.closest('button')?.blur());
  on('overview', (overview) => {
    const ended = live && !overview.live;
    live = overview.live;
    $('#follow').hidden = !live;
    if (ended && session.following) setMode({});
    if (session.frame && (live || ended)) refresh();
  });
  on('mode', () => {
    $('#play').setAttribute('aria-pressed', session.playing || session.following);
    $('#follow').setAttribute('aria-pressed', session.following);
  });
  on('frame', ({ tick, end, time: now, chart: { clock = '' } }) => {
    if (document.activeElement !== $('#tick')) $('#tick').value = tick;
    $('#clock').textContent = `of ${end - 1} · time ${time(now, clock)}`;
  });
  requestAnimationFrame(beat);
}
