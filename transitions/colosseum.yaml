# The defender of Swarm Colosseum. Each tick the doctrine's planner works out which shots
# could be taken; this chart decides which of them are. The defaults are by the book.
chart: colosseum
clock: ticks

facts:
  threats: {type: integer, min: 0, doc: Tracks worth shooting at}
  inbound: {type: integer, min: 0, doc: Threats that are coming in}
  first_due: {type: integer, min: 0, doc: Shots of the first layer that must leave on this tick}
  second_due: {type: integer, min: 0, doc: Shots of the second layer that must leave on this tick}
  bank_short: {type: integer, min: 0, doc: Launches needed now for later shots to leave on time}
  stock: {type: integer, default: 20, min: 0, doc: Interceptors not yet launched}
  aloft: {type: integer, min: 0, doc: Interceptors in flight or parked}

events: [new_match]

params:
  doctrine: {type: choice, of: [layers, ambush, chase], default: layers, doc: The planner that proposes shots}
  allow.second_layer: {type: bool, default: true, doc: Spend spare interceptors on a second layer}
  allow.banking: {type: bool, default: true, doc: Launch early and park when the planner is short}

  # Doctrine layers.
  filter.range_gain: {type: number, default: 0.5, min: 0.01, max: 1, doc: Share of a range error taken into the range}
  filter.speed_gain: {type: number, default: 0.2, min: 0, max: 1, doc: Share of a range error taken into the closing speed}
  filter.velocity_gain: {type: number, default: 0.3, min: 0, max: 1, doc: Weight of the reported closing speed}
  filter.bearing_gain: {type: number, default: 0.4, min: 0.01, max: 1, doc: Weight of the reported bearing}
  filter.memory: {type: integer, default: 5, min: 0, max: 100, doc: Ticks for which an unseen track is remembered}
  closing.speed: {type: number, default: 1, min: 0, max: 4, doc: A track that comes in faster than this is closing}
  closing.range: {type: number, default: 100, min: 0, max: 450, doc: A track nearer than this is closing whatever its speed}
  closing.slowest: {type: number, default: 0.75, min: 0.1, max: 1, doc: "Least speed believed of a closing track, in drone speeds"}
  closing.fastest: {type: number, default: 1.5, min: 1, max: 3, doc: "Greatest speed believed of a closing track, in drone speeds"}
  layers.first_margin: {type: number, default: 15, min: 0, max: 150, doc: How far outside the asset the first layer meets its targets}
  layers.second_margin: {type: number, default: 6, min: 0, max: 150, doc: How far outside the asset the second layer meets its targets}
  layers.lead: {type: number, default: 1, min: 0, max: 10, doc: Ticks by which every launch is brought forward}
  layers.cover: {type: number, default: 0.9, min: 0, max: 2, doc: "How near its target a blast counts as covering a track, in blast radii"}
  layers.urgent_bonus: {type: number, default: 0.5, min: 0, max: 5, doc: "Preference for aiming at a group's most urgent track, in tracks covered"}
  layers.depth: {type: integer, default: 2, min: 1, max: 5, doc: The second layer fires at tracks that fewer blasts than this cover}
  gun.range: {type: number, default: 100, min: 0, max: 150, doc: "Greatest reported range to shoot at; also for doctrine chase"}
  gun.covered_delay: {type: number, default: 4, min: 0, max: 30, doc: Ticks by which a covered track counts as less urgent}
  gun.striker_bonus: {type: number, default: 0.5, min: 0, max: 30, doc: Ticks by which a known striker counts as more urgent}
  gun.slowest: {type: number, default: 1, min: 0.1, max: 4, doc: Least closing speed used for the time to impact}

  # Doctrine ambush.
  reckoning.gain: {type: number, default: 0.15, min: 0.01, max: 1, doc: Weight of the reported move in a drone's mean move}
  reckoning.turn: {type: number, default: 2.2, min: 0.5, max: 8, doc: A move this far from the mean is a sharp turn}
  reckoning.settle: {type: integer, default: 3, min: 1, max: 10, doc: Ticks on one course before a drone is expected to keep it}
  reckoning.dive: {type: number, default: 0.8, min: 0, max: 3, doc: A mean move this near to a dive at the asset is taken for one}
  reckoning.drift: {type: number, default: 0.2, min: 0, max: 1, doc: Standard error that each move of a dive adds to a position}
  shot.track_error: {type: number, default: 0.7, min: 0.1, max: 10, doc: Standard error of a blast's place after an interceptor's first move}
  shot.steering_error: {type: number, default: 2, min: 0.1, max: 10, doc: Standard error of a blast's place after a later move}
  shot.wander: {type: number, default: 0.45, min: 0, max: 4, doc: Error that each move adds for a drone that is not diving}
  shot.window: {type: number, default: 68, min: 30, max: 150, doc: Shots leave only once a threat is this near}
  shot.detour: {type: number, default: 28, min: 0, max: 60, doc: "How near another threat a first move must end for a change of target to be weighed"}
  shot.moves: {type: integer, default: 4, min: 2, max: 12, doc: Most moves for which a shot is flown ahead}
  timing.retry: {type: fraction, default: 0.75, doc: Chance that another try stops a survivor}
  timing.caution: {type: number, default: 1.1, min: 0, max: 10, doc: Weight of the harm that a blast's survivors may do}
  timing.early: {type: number, default: 0.025, min: 0, max: 1, doc: "Cost of striking one move early, in interceptors"}
  timing.lone: {type: number, default: 0.2, min: 0, max: 2, doc: "A further such cost, shared among the threats that the gun could take"}
  timing.sunk: {type: fraction, default: 0.65, doc: Share of a threat's unavoidable cost that is not held against its shots}
  timing.haste: {type: number, default: 2.5, min: 0, max: 20, doc: Extra weight of a threat that is about to land}
  timing.soon: {type: number, default: 2.3, min: 0.1, max: 20, doc: Moves from landing at which half of that weight is left}
  price.lowest: {type: number, default: 0.15, min: 0.01, max: 0.8, doc: "Price of an interceptor when there are plenty, in hits on the asset"}
  price.highest: {type: number, default: 0.42, min: 0.01, max: 0.8, doc: Its price when they are scarce}
  price.step: {type: number, default: 0.3, min: 0, max: 0.9, doc: Greatest share by which the price changes in a tick}
  price.need: {type: number, default: 0.7, min: 0, max: 3, doc: Interceptors to keep for each threat that no planned blast covers}
  price.gun_share: {type: fraction, default: 0.11, doc: Interceptors that the gun is expected to save for each threat}
  price.aloft: {type: fraction, default: 0.7, doc: Share of the price that a shot by an interceptor in flight must be worth}
  bank.margin: {type: number, default: 1.1, min: 0, max: 3, doc: Interceptors to have ready for each planned shot}
  bank.patience: {type: integer, default: 60, min: 1, max: 90, doc: Age at which a waiting interceptor goes after a threat at any range}
  rationing.plenty: {type: number, default: 80, min: 1, max: 240, doc: Ammunition with which the gun shoots out to its full range}
  rationing.near: {type: number, default: 45, min: 0, max: 100, doc: The range to which the gun draws in as its ammunition runs out}
  rationing.crowding: {type: number, default: 0.7, min: 0, max: 4, doc: How strongly the gun leaves crowds to the interceptors}
  rationing.urgency: {type: number, default: 0.5, min: 0, max: 10, doc: How strongly the gun prefers threats that no planned blast covers}

  # Doctrine chase.
  chase.identify: {type: bool, default: false, doc: "Chase only known strikers, and shoot at decoys last"}
  chase.retarget: {type: bool, default: false, doc: Give an interceptor whose target is gone another}

conditions:
  spent: stock == 0 and aloft == 0
  patient: doctrine != "chase"
  first: first_due > 0
  second: second_due > 0 and allow.second_layer
  short: bank_short > 0 and allow.banking

assume:
  shots_need_a_threat_and_an_interceptor: threats > 0 and not spent or first_due + second_due + bank_short == 0

states:
  on_duty:
    doc: Playing a match
    states:
      watching: {doc: Nothing on radar is worth a shot}
      alert:
        doc: Work the gun
        states:
          intercepting:
            doc: Guide the interceptors in flight
            states:
              holding_fire: {doc: Launch nothing while the drones loiter or have yet to crowd together}
              banking: {doc: Launch ahead of need and park at the origin}
              first_layer: {doc: Give each group of closing threats its first blast}
              second_layer: {doc: Spend spare interceptors close in}
              both_layers: {doc: Fire the first layer and then the second}
          chasing: {doc: Give each threat an interceptor at once}
          gun_only: {doc: Every interceptor is gone}

transitions:
  - name: next_match
    doc: Each match starts afresh
    from: on_duty
    to: watching
    event: new_match
  - name: all_clear
    doc: No threat is left
    from: alert
    to: watching
    when: threats == 0
    interrupt: true
  - name: last_interceptor_gone
    doc: Only the gun is left
    from: [watching, holding_fire, banking, first_layer, second_layer, both_layers, chasing]
    to: gun_only
    when: threats > 0 and spent
  - name: give_chase
    doc: This doctrine waits for nothing
    from: [watching, holding_fire, banking, first_layer, second_layer, both_layers]
    to: chasing
    when: threats > 0 and not patient
  - name: both_due
    doc: Neither layer can wait
    from: [watching, holding_fire, banking, first_layer, second_layer]
    to: both_layers
    when: patient and first and second
  - name: first_is_due
    doc: Waiting longer would make a first blast late
    from: [watching, holding_fire, banking, second_layer, both_layers]
    to: first_layer
    when: patient and first and not second
  - name: second_is_due
    doc: This is the last chance of another blast
    from: [watching, holding_fire, banking, first_layer, both_layers]
    to: second_layer
    when: patient and second and not first
  - name: launcher_too_slow
    doc: More shots are coming than the launcher can fire in time
    from: [watching, holding_fire, first_layer, second_layer, both_layers]
    to: banking
    when: patient and short and not (first or second)
  - name: nothing_due
    doc: Every shot gains by waiting
    from: [watching, banking, first_layer, second_layer, both_layers]
    to: holding_fire
    when: patient and threats > 0 and not (first or second or short)
  - name: doctrine_changed
    doc: A reload has given the bot another doctrine
    from: chasing
    to: holding_fire
    when: patient
