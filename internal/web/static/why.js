// The explanation of a tick: what the bot did, and how each row out of its states fared.

import { el, update } from './dom.js';
import { number, states } from './format.js';
import { emit, stopAt } from './session.js';

const unfolded = new Set(); // rows whose conditions are shown part by part
const rank = { fires: 0, outranked: 1, waiting: 1, blocked: 2, needs_event: 3 };

const word = /("[^"]*"|[\p{L}\p{N}_.]+(?:\("[^"]*"\))?)/u; // quoted text, a name, or a name with a state in brackets

// withValues puts each name's value after it.
function withValues({ text, values = {} }) {
  return text.split(word).flatMap((piece) => (Object.hasOwn(values, piece) ? [piece, el('span', { className: 'value' }, number(values[piece]))] : [piece]));
}

function clauses(list, opens, depth = 0) {
  return el('ul', {}, list.map((clause) => el('li', { className: clause.holds ? 'clause holds' : 'clause' },
    el('code', {}, withValues(clause)),
    Boolean(clause.parts) && opens(clause, depth) && clauses(clause.parts, opens, depth + 1))));
}

// Until it is clicked, a row shows the parts of a clause only where they say what made it fire, or what a named condition lacks.
function opener(row) {
  if (unfolded.has(row.name)) return () => true;
  if (row.verdict === 'fires') return (clause) => clause.holds && !clause.text.startsWith('not ');
  return (clause, depth) => !clause.holds && depth === 0 && Object.keys(clause.values ?? {}).length === 1;
}

function rowAccount(row, chart, redraw) {
  const { doc, for: hold } = chart.rows.find((declared) => declared.name === row.name);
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
  }, el('span', {}, el('b', {}, row.name), ' ', el('span', { className: 'hint' }, `${row.from} → ${states(row.to)}${hold ? `, for ${hold}` : ''}`)),
  el('span', { className: 'badge' }, [row.events?.length && `on ${row.events.join(' or ')}`, row.verdict !== 'needs_event' && row.verdict].filter(Boolean).join(' · '))),
  Boolean(row.clauses) && clauses(row.clauses, opener(row)),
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
