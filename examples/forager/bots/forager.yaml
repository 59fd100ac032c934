# A mouse gathers crumbs along a corridor and carries them home, while a cat prowls.
chart: forager
clock: ticks

facts:
  load: {type: integer, min: 0, doc: Crumbs in its cheeks}
  home_distance: {type: number, min: 0, doc: Steps to the hole}
  cat_distance: {type: number, default: 99, min: 0, doc: Steps to the cat}

events: [caught]

params:
  greed: {type: integer, default: 3, min: 1, max: 10, doc: Crumbs to gather before going home}
  flee.fear: {type: number, default: 0, min: -40, max: 40, doc: Least fear at which to flee}
  flee.calm: {type: number, default: 3, min: 0, max: 20, doc: Ticks without fear before coming out}
  sprint: {type: number, default: 1.5, min: 1, max: 2, game: true, doc: Steps a tick when fleeing; crumbs may drop}

scores:
  fear:
    far_from_home: {per: home_distance, points: 1}
    far_from_cat: {per: cat_distance, points: -1}
    laden: {per: load, points: 1}

conditions:
  afraid: fear >= flee.fear

states:
  working:
    states:
      gather: {doc: Walk to the nearest crumb}
      carry: {doc: Walk home}
  flee: {doc: Run home and stay there}

transitions:
  - {name: caught, from: [working, flee], to: gather, event: caught}
  - {name: scared, from: working, to: flee, when: afraid, interrupt: true}
  - {name: full, from: gather, to: carry, when: load >= greed}
  - {name: delivered, from: carry, to: gather, when: load == 0}
  - {name: calm, from: flee, to: working, when: not afraid, for: flee.calm}
