# A chart says which states exist and when to move between them.
chart: sentry
clock: seconds                     # the unit of the game's time

facts:                             # what the game reports at each step
  enemy_seen: bool
  enemy_distance: {type: number, default: 9999, min: 0, doc: Distance to the nearest enemy}
  health: {type: fraction, default: 1}
  weapon: {type: choice, of: [fists, rifle]}

events: [died, spawned]            # what happens at an instant

params:                            # what a personality may set
  chase.max_distance: {type: number, default: 600, min: 0, max: 5000, doc: Give up beyond this}
  chase.courage: {type: number, default: 3, min: 0, max: 10, doc: Least nerve at which to chase}
  chase.reaction: {type: number, default: 0.3, min: 0, max: 5, doc: Seconds before reacting}

scores:                            # sums of per x points; true counts as 1
  nerve:
    armed: {per: weapon == "rifle", points: 2}
    fit: {per: health, points: 4}

conditions:                        # named expressions
  in_reach: enemy_seen and enemy_distance < chase.max_distance

states:                            # each tier starts in its first state
  alive:
    states:
      patrol: {doc: Walk the route}
      chase: {doc: Run at the enemy}
  dead:

transitions:                       # the innermost state's rows are tried first, in this order
  - name: spotted
    from: patrol
    to: chase
    when: in_reach and nerve >= chase.courage
    for: chase.reaction            # the guard must have held for this long
  - name: lost_it
    from: chase
    to: patrol
    when: not in_reach
  - {name: killed, from: alive, to: dead, event: died}
  - {name: respawned, from: dead, to: alive, event: spawned}
