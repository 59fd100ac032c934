// Canvases that are sharp on any screen, and what they do alike with the pointer.

// clear empties a canvas, and returns its context with the size in CSS pixels.
export function clear(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext('2d');
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '11px system-ui, sans-serif';
  pen.lineJoin = 'round';
  return { pen, width, height };
}

// label writes text with a halo, to be legible on anything.
export function label(pen, text, x, y, colour, halo) {
  Object.assign(pen, { globalAlpha: 1, lineWidth: 3, strokeStyle: halo, fillStyle: colour });
  pen.setLineDash([]);
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

// onZoom calls back with a factor when the wheel turns over a canvas. Where the page itself scrolls, that takes Ctrl.
export function onZoom(element, zoom) {
  element.addEventListener('wheel', (event) => {
    const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
    if (event.target.nodeName !== 'CANVAS' || (pageScrolls && !event.ctrlKey)) return;
    event.preventDefault();
    zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 60) / 200), event);
  }, { passive: false });
}

// onDrag calls back when the pointer goes down on a canvas, and as it moves until released.
export function onDrag(element, drag) {
  element.addEventListener('pointerdown', (event) => {
    if (event.target.nodeName !== 'CANVAS' || event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    drag(event);
  });
  element.addEventListener('pointermove', (event) => element.hasPointerCapture(event.pointerId) && drag(event));
}
