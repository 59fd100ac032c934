// Arrows between the boxes of the chart.

const lift = 22; // how far an arrow between neighbours arches, in pixels
const headLength = 6;

// arrow returns an SVG path from one element to another, in the coordinates of a third.
export function arrow(from, to, within, className) {
  const [origin, a, b] = [within, from, to].map((element) => element.getBoundingClientRect());
  const downwards = b.top >= a.bottom;
  const upwards = b.bottom <= a.top;
  const aside = Math.sign(b.x + b.width / 2 - a.x - a.width / 2) || 1;
  // Between boxes above one another it goes straight, since there is little room to bend.
  const [left, right] = [Math.max(a.left, b.left), Math.min(a.right, b.right)];
  const straight = (downwards || upwards) && right - left > 16 ? (left + right) / 2 : null;
  const start = [straight ?? a.x + a.width / 2 + (from === to ? -12 : aside * 8), downwards ? a.bottom : a.top];
  const end = [straight ?? b.x + b.width / 2 + (from === to ? 12 : -aside * 8), upwards ? b.bottom + 2 : b.top - 2];
  const reach = downwards || upwards ? Math.max(6, Math.abs(end[1] - start[1]) * 0.6) : lift;
  const [leave, arrive] = [downwards ? 1 : -1, upwards ? 1 : -1];
  const point = ([x, y], across = 0, down = 0) => `${x - origin.x + across} ${y - origin.y + down}`;
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  path.setAttribute('class', className);
  path.setAttribute('d', `M${point(start)} C${point(start, 0, leave * reach)} ${point(end, 0, arrive * reach)} ${point(end)}`
    + ` M${point(end, -4, arrive * headLength)} L${point(end)} L${point(end, 4, arrive * headLength)}`);
  return path;
}
