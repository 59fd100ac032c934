// Making elements. Strings only ever become text nodes, so a name or a line of chat cannot become markup.

export const $ = (selector) => document.querySelector(selector);

// el makes an element. Keys that start with "--" are CSS variables, those with another "-" attributes, and the rest properties.
export function el(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith('--')) element.style.setProperty(key, value);
    else if (key.includes('-')) element.setAttribute(key, value);
    else element[key] = value;
  }
  element.append(...children.flat().filter((child) => child !== null && child !== undefined && child !== false));
  return element;
}

export const swatch = (colour) => el('i', { className: 'swatch', '--colour': colour });

// update makes the children of an element look like the given ones, but keeps the nodes that are
// there. A button that was replaced between press and release, as in playback, would lose the click.
export function update(parent, children) {
  children.forEach((fresh, i) => {
    const old = parent.childNodes[i];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName) old.replaceWith(fresh);
    else if (old.nodeType !== Node.TEXT_NODE) mend(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
}

function mend(old, fresh) {
  for (const handler of ['onclick', 'onpointerenter', 'onpointerleave']) old[handler] = fresh[handler];
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === 'style') old.style.cssText = value; // the content policy forbids the attribute
    else old.setAttribute(name, value);
  }
  update(old, [...fresh.childNodes]);
}

// notify shows a problem above the panels until it is called with nothing for the same topic.
const notices = new Map();
export function notify(topic, text) {
  if (!text && !notices.has(topic)) return;
  if (text) notices.set(topic, text);
  else notices.delete(topic);
  $('#notice').textContent = [...new Set(notices.values())].join('\n');
  $('#notice').hidden = notices.size === 0;
}
