# The attacker of Swarm Colosseum: launch the swarm, stage it in a formation, release it.
# The defaults are a rush: every striker on one bearing, with no formation.
chart: colosseum-attacker
clock: ticks

facts:
  tick: {type: integer, default: 1, min: 0, doc: The tick of this match}
  can_launch: {type: bool, default: true, doc: The budget will buy another drone of the pattern}
  straggle: {type: number, min: 0, doc: The greatest distance of any drone from its slot}

events: [new_match]

params:
  launch.per_tick: {type: integer, default: 4, min: 1, max: 4, doc: Drones on each tick of a burst}
  launch.first_tick: {type: integer, default: 4, min: 0, max: 4, doc: Most drones on the first tick of the match}
  launch.period: {type: integer, default: 1, min: 1, max: 100, doc: Ticks from the start of one burst to the next}
  launch.burst: {type: integer, default: 1, min: 1, max: 100, doc: Ticks in a burst}
  launch.aim: {type: choice, of: [bearings, slots, random], default: bearings, doc: Where launch bearings come from}
  launch.bearings: {type: numbers, default: [0], min: -360, max: 360, doc: "Bearings taken in turn, in degrees"}
  launch.turn: {type: number, default: 0, min: -180, max: 180, doc: Degrees added to the bearings with each burst}
  launch.radians_bug: {type: bool, default: false, doc: "Give bearings in radians, which the game reads as degrees"}
  decoys.opening: {type: integer, default: 0, min: 0, max: 600, doc: Up to this tick every drone is a decoy}
  decoys.every: {type: integer, default: 0, min: 0, max: 4, doc: "On a burst's first tick one drone in so many is a decoy, from the first on; 0 for none"}
  formation.slots: {type: integer, default: 0, min: 0, max: 120, doc: "Slots, evenly spaced around the asset; with 0 drones fly straight in"}
  formation.radii: {type: numbers, default: [190], min: 0, max: 1000, doc: Radii taken by the slots in turn}
  formation.bearing: {type: number, default: 0, min: -360, max: 360, doc: "Bearing of the first slot, in degrees"}
  formation.seeded: {type: bool, default: false, doc: Turn the pattern by as many degrees as the match's seed}
  formation.spin: {type: number, default: 0, min: -0.05, max: 0.05, doc: Radians that the pattern turns each tick}
  lead.within: {type: number, default: 0, min: 0, max: 200, doc: A drone this near its slot flies at where the slot will be}
  lead.ticks: {type: number, default: 10, min: 0, max: 50, doc: How far ahead it looks}
  pace.within: {type: number, default: 0, min: 0, max: 100, doc: A drone this near its slot paces along the circle}
  pace.reach: {type: number, default: 5, min: 0, max: 50, doc: How far to either side it paces}
  pace.turn: {type: number, default: 4.5, min: 0, max: 50, doc: How near the end of its beat it turns round}
  ready.tolerance: {type: number, default: 12, min: 0, max: 200, doc: Release when every drone is this near its slot}
  ready.deadline: {type: integer, default: 420, min: 1, max: 600, doc: Release on this tick in any case}

conditions:
  go: straggle <= ready.tolerance or tick >= ready.deadline

states:
  attacking:
    doc: Playing a match
    states:
      gather:
        doc: Send each drone to its slot and hold it there
        states:
          launch: {doc: Spend the budget}
          stage: {doc: Wait for the formation to fill}
      release: {doc: Send every drone at the asset}

transitions:
  - name: next_match
    doc: Each match starts afresh
    from: attacking
    to: launch
    event: new_match
  - name: released
    doc: "All are launched, and in place or out of time"
    from: [launch, stage]
    to: release
    when: not can_launch and go
  - name: all_launched
    doc: Some drones have yet to reach their slots
    from: launch
    to: stage
    when: not can_launch
