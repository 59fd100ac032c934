# A chart with everything that depends on the past: timers, time in a tier, time since, history and regions.
chart: sentry
clock: seconds
facts:
  enemy_seen: bool
  health: {type: fraction, default: 1}
  distance: {type: number, default: 9999}
  weapon: {type: choice, of: [fists, rifle]}
events: [died, spawned]
params:
  courage: {type: number, default: 3}
  reaction: {type: number, default: 0.3}
  shift: {type: number, default: 6}
scores:
  nerve:
    armed: {per: weapon == "rifle", points: 2}
    fit: {per: health, points: 4}
states:
  alive:
    parallel: true
    states:
      legs:
        states:
          duty:
            states:
              patrol:
              chase:
              search:
              resume: {history: shallow, default: patrol}
          rest:
      voice:
        states:
          quiet:
          shouting:
  dead:
transitions:
  - {name: spotted, from: [patrol, search], to: chase, when: enemy_seen and nerve >= courage, for: reaction}
  - {name: lost, from: chase, to: search, when: not enemy_seen}
  - {name: gave_up, from: search, to: patrol, when: time_in_state > 1}
  - {name: tired, from: duty, to: rest, when: time_in_state > shift}
  - {name: rested, from: rest, to: resume, when: time_in_state >= 0.5}
  - {name: alarm, from: quiet, to: shouting, when: distance < 100 and time_since("shouting") > 2}
  - {name: hush, from: shouting, to: quiet, when: distance >= 100, for: 0.2}
  - {name: died, from: alive, to: dead, event: died}
  - {name: spawned, from: dead, to: alive, event: spawned}
