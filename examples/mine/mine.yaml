# A miner digs, and hauls the ore home. The longer it digs, the likelier the roof is to fall.
chart: mine
clock: ticks

facts:
  load: {type: number, doc: Ore in the cart}

events: [cave_in]

params:
  haul.load: {type: number, default: 5, min: 1, max: 100, doc: Go home with this much ore}
  dig.effort: {type: fraction, default: 0.5, doc: More brings more ore and more risk}

states:
  dig:
  haul:
  buried:

transitions:
  - {name: cart_full, from: dig, to: haul, when: load >= haul.load}
  - {name: delivered, from: haul, to: dig, when: load == 0}
  - {name: roof_fell, from: dig, to: buried, event: cave_in}
  - {name: dug_out, from: buried, to: dig, when: time_in_state >= 20}
