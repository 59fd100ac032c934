chart: sentry
facts:
  seen: bool
  health: {type: fraction, default: 1}
  shots: integer
  weapon: {type: choice, of: [fists, rifle]}
events: [died, spawned]
params:
  chase.courage: {type: number, default: 3}
  chase.reaction: {type: number, default: 0}
  motto: {type: text, default: halt}
scores:
  nerve:
    armed: {per: weapon == "rifle", points: 2}
    fit: {per: health, points: 4}
states:
  alive:
    states:
      patrol:
      chase:
      again: {history: shallow, default: patrol}
  dead:
transitions:
  - {name: spotted, from: patrol, to: chase, when: seen and nerve >= chase.courage, for: chase.reaction}
  - {name: lost, from: chase, to: patrol, when: not seen and time_in_state > 1}
  - {name: killed, from: alive, to: dead, event: died}
  - {name: revived, from: dead, to: again, event: spawned}
