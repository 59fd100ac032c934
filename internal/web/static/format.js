// Numbers and times as people read them.

export const clamp = (x, low, high) => Math.max(low, Math.min(x, high));

export function number(x) {
  if (typeof x !== 'number') return String(x);
  return String(Math.abs(x) >= 1000 ? Math.round(x * 10) / 10 : Number(x.toPrecision(4)));
}

// time prints seconds as on a clock, and any other unit as a number.
export function time(x, unit, decimals = 2) {
  if (unit !== 'seconds' || x < 0) return number(x);
  const scale = 10 ** decimals;
  const total = Math.round(x * scale) / scale;
  const minutes = Math.floor(total / 60);
  const seconds = (total - 60 * minutes).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, '0');
  return minutes < 60 ? `${minutes}:${seconds}` : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds}`;
}

export const states = (names) => names.join(' + ');
