// The explanation of a tick: what the bot did, and how each row out of its states fared.

import { el, update } from './dom.js';
import { number, states } from './format.js';
import { emit, stopAt } from './session.js';

const unfolded = new Set(); // rows whose conditions are shown part by part
const rank = { fires: 0, outranked: 1, waiting: 1, blocked: 2, needs_event: 3 };

// withValues puts each name's value after it.
function withValues({ text, values = {} }) {
  const names = Object.keys(values).sort((a, b) => b.length - a.length).map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (!names.length) return [text];
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}_."])(${names.join('|')})(?![\\p{L}\\p{N}_.])`, 'u'))
    .flatMap((piece, i) => (i % 2 ? [piece, el('span', { className: 'value' }, number(values[piece]))] : [piece]));
}

// Folded, only the parts of a named condition that keep the row from firing are shown, one level down.
function clauses(list, everything, depth = 0) {
  return el('ul', {}, list.map((clause) => {
    const opaque = Object.keys(clause.values ?? {}).length === 1 && !clause.holds && depth === 0;
    return el('li', { className: clause.holds ? 'clause holds' : 'clause' }, el('code', {}, withValues(clause)),
      Boolean(clause.parts) && (everything || opaque) && clauses(clause.parts, everything, depth + 1));
  }));
}

function rowAccount(row, chart, redraw) {
  const doc = chart.rows.find((declared) => declared.name === row.name)?.doc ?? '';
  return el('li', {
    className: `row ${row.verdict}`,
    onpointerenter: () => emit('offer', row),
    onpointerleave: () => emit('offer', null),
  },
  el('button', {
    title: [doc, row.at?.line && `${row.at.file}:${row.at.line}`, 'Click to open or close its conditions.'].filter(Boolean).join('\n'),
    'aria-expanded': unfolded.has(row.name),
    onclick: () => {
      if (!unfolded.delete(row.name)) unfolded.add(row.name);
      redraw();
    },
  }, el('span', {}, el('b', {}, row.name), ' ', el('span', { className: 'hint' }, `${row.from} → ${states(row.to)}`)),
  el('span', { className: 'badge' }, [row.events?.length && `on ${row.events.join(' or ')}`, row.verdict !== 'needs_event' && row.verdict].filter(Boolean).join(' · '))),
  Boolean(row.clauses) && clauses(row.clauses, unfolded.has(row.name)),
  ['waiting', 'outranked'].includes(row.verdict) && el('p', { className: 'hint' }, row.why));
}

function verdict({ state, after, taken, events, moves: [last] }) {
  return el('div', { className: 'verdict' },
    el('strong', {}, taken.length ? `${states(state)} → ${states(after)}` : `Stays in ${states(after)}`),
    taken.length > 0 && el('p', {}, `by ${taken.map((move) => move.row).join(', ')}`),
    !taken.length && Boolean(last) && el('p', {}, el('button', { title: 'Go to that tick', onclick: () => stopAt(last.tick) }, `since tick ${last.tick}, by ${last.rows.join(', ')}`)),
    events.length > 0 && el('p', {}, `Events: ${events.join(', ')}`));
}

export function drawWhy(panel, frame) {
  const rows = frame.rows.toSorted((a, b) => rank[a.verdict] - rank[b.verdict]);
  update(panel, [verdict(frame), el('ol', {}, rows.map((row) => rowAccount(row, frame.chart, () => drawWhy(panel, frame))))]);
}
