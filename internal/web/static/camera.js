// Where the picture looks: at what the game asks for, until the user zooms or drags.

import { clamp } from './format.js';

const margin = 14; // pixels

export class Camera {
  zoom = 1;
  centre = null; // in the game's units

  frame(wanted, width, height) {
    if (!this.centre) this.bounds = wanted;
    const { min, max } = this.bounds;
    const fit = Math.min((width - 2 * margin) / (max.X - min.X), (height - 2 * margin) / (max.Y - min.Y));
    Object.assign(this, { width, height, scale: Math.max(fit, 0) * this.zoom });
    this.at = this.centre ?? [(min.X + max.X) / 2, (min.Y + max.Y) / 2];
  }

  toScreen(x, y) {
    return [this.width / 2 + (x - this.at[0]) * this.scale, this.height / 2 - (y - this.at[1]) * this.scale];
  }

  drag(right, down) {
    this.centre = this.at = [this.at[0] - right / this.scale, this.at[1] + down / this.scale];
  }

  // zoomAt keeps what is under a pixel there.
  zoomAt(factor, x, y) {
    const zoom = clamp(this.zoom * factor, 0.2, 40);
    const shift = this.zoom / zoom - 1;
    this.drag((x - this.width / 2) * shift, (y - this.height / 2) * shift);
    this.zoom = zoom;
  }

  reset() {
    Object.assign(this, { zoom: 1, centre: null });
  }
}
