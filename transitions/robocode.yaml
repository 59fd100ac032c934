# A Robocode tank, for Tank Royale and classic rules alike.
#
# The defaults are Nene's design, as the RoboWiki's "Nene/Understanding" describes
# it, with rules for when to ram. The states flatten, lure, flee, shield and patrol
# are switched off until a personality asks for them.
chart: robocode
clock: turns

facts:
  energy: {type: number, default: 100, doc: Own energy}
  round_turn: {type: integer, doc: Turns since the round began}
  others: {type: integer, default: 1, doc: "Other living tanks, team-mates included"}
  damage_rate: {type: number, doc: "Bullet damage taken a turn, over the last ram.window turns"}
  stuck_turns: {type: integer, doc: Turns without moving or touching a tank}
  gun_hit_rate: {type: fraction, default: 0.15, doc: Virtual hit rate of the best gun}

  # The enemy is the one that the gun follows.
  enemy_alive: {type: bool, default: true, doc: Some enemy lives}
  enemy_seen: {type: bool, doc: The radar swept the enemy this turn}
  enemy_distance: {type: number, default: 9999, doc: Pixels to the enemy}
  enemy_energy: {type: number, default: 100, doc: Its energy when last seen}
  enemy_hit_rate: {type: fraction, doc: "Its hit rate in this game, less a standard error"}
  enemy_charge: {type: number, doc: "Its mean speed towards us, as a part of full speed"}
  enemy_silence: {type: integer, doc: Turns since its last shot or the round's start}
  mirror_gap: {type: number, default: 9999, doc: Its mean distance from our reflection through the middle of the field}
  radar_overshoot: {type: number, doc: Degrees between the radar and the enemy}
  waves: {type: integer, doc: "Enemy waves in the air, gun-heat waves included"}

  shield_blocks: {type: integer, doc: Bullets that the shield has stopped in this game}
  shield_hits: {type: integer, doc: Bullets that have passed it}
  shield_profit: {type: number, default: 1, doc: Mean energy by which a stopped bullet outweighed the one that stopped it}
  shield_damage: {type: number, doc: Damage taken in the rounds of this game in which it was raised}

events: [round_began]

params:
  radar.reach: {type: number, default: 45, min: 0, max: 180, doc: Degrees that the radar can turn back without the gun and hull}
  radar.margin: {type: number, default: 30, min: 5, max: 200, doc: Pixels by which the beam passes the enemy}
  radar.patience: {type: integer, default: 12, min: 1, max: 1000, doc: Turns without a scan before a duellist sweeps again}

  waveless.wall: {type: number, default: 10, min: 0, max: 100, doc: Distance at which a wall is as bad as an enemy at 100}
  waveless.corner: {type: number, default: 25, min: 0, max: 200, doc: Likewise for a corner}
  waveless.head_on: {type: number, default: 0.05, min: 0, max: 10, doc: Extra risk of driving in line with the enemy}
  waveless.step: {type: number, default: 70, min: 10, max: 300, doc: Distance of the nearer points considered}

  melee.wall: {type: number, default: 4, min: 0, max: 100, doc: Distance at which a wall is as bad as an enemy at 100}
  melee.corner: {type: number, default: 0, min: 0, max: 200, doc: Likewise for a corner}
  melee.head_on: {type: number, default: 1, min: 0, max: 10, doc: Extra risk of driving in line with a tank}
  melee.step: {type: number, default: 130, min: 60, max: 400, doc: Mean length of a move}
  melee.restless: {type: number, default: 0.05, min: 0, max: 5, doc: "Push of the place last left; an equal enemy pushes with 1"}
  melee.loyalty: {type: fraction, default: 0.15, doc: How much nearer another enemy must be to become the target}
  melee.forget: {type: integer, default: 30, min: 9, max: 60, doc: Turns after which an unseen tank is taken to be gone}

  patrol.enabled: {type: bool, default: false, doc: Drive a fixed pattern and ignore waves}
  patrol.orbit: {type: bool, default: false, doc: Circle the enemy rather than turn at a fixed rate}
  patrol.speed: {type: number, default: 8, min: 0, max: 8, doc: Pixels a turn}
  patrol.turn: {type: number, default: 0, min: -10, max: 10, doc: Degrees a turn}
  patrol.reversals: {type: fraction, default: 0, doc: Chance in each turn of reversing}

  drive.distance: {type: number, default: 500, min: 50, max: 1500, doc: Distance to keep from the enemy}
  drive.span: {type: number, default: 400, min: 10, max: 1500, doc: Pixels off that distance at which the turn is greatest}
  drive.retreat: {type: number, default: 45, min: 0, max: 85, doc: Most degrees to turn away when too near}
  drive.approach: {type: number, default: 15, min: 0, max: 85, doc: Most degrees to turn in when too far}
  drive.wall_radius: {type: number, default: 120, min: 20, max: 250, doc: Radius of the curve that joins a wall; full speed needs 115}

  surf.waves: {type: integer, default: 2, min: 1, max: 4, doc: Waves to plan for}
  surf.later_weight: {type: fraction, default: 0.5, doc: Weight of each wave against the one before}
  surf.by_damage: {type: bool, default: false, doc: Weigh a wave by the energy at stake}
  surf.stride: {type: integer, default: 0, min: 0, max: 20, doc: "Turns between the changes of throttle tried on the first wave; 0 tries only forward, back and stop"}
  surf.later_stride: {type: integer, default: 6, min: 0, max: 20, doc: Likewise on later waves}
  surf.beam: {type: integer, default: 3, min: 1, max: 32, doc: Plans carried on to the next wave}
  surf.horizon: {type: integer, default: 80, min: 1, max: 200, doc: Most turns simulated for one wave}
  surf.replan: {type: integer, default: 1, min: 1, max: 100, doc: Most turns for which a route is followed when nothing changes}
  surf.risk.inside: {type: number, default: 0.8, min: 0, max: 1, doc: Weight of the bullet's being where the hull will be}
  surf.risk.near: {type: number, default: 0.15, min: 0, max: 1, doc: Weight of its being near there}
  surf.risk.closeness: {type: number, default: 0.05, min: 0, max: 2, doc: Weight of being near the enemy}
  surf.risk.exact_shadows: {type: bool, default: false, doc: "Take out the chance that the bullet is in a shadow, not the shadow's part of the hull"}
  surf.shadows: {type: bool, default: true, doc: Count the places that own bullets clear as safe}
  surf.heat_waves: {type: bool, default: true, doc: Surf an imaginary wave from two turns before a shot can show}
  surf.imaginary_weight: {type: fraction, default: 0.5, doc: Weight of such a wave}
  surf.power_samples: {type: integer, default: 4, min: 1, max: 16, doc: Latest shots whose mean power it is given}
  surf.match_power: {type: number, default: 0.11, min: 0, max: 3, doc: How far a bullet's power may be from its wave's}
  surf.match_distance: {type: number, default: 50, min: 25, max: 200, doc: Pixels that a bullet may be from its wave}
  surf.trust_rate: {type: number, default: 0, min: 0, max: 2, doc: How fast weight moves to the views that foresee bullets}
  surf.views:
    type: group
    doc: Ways to guess where the enemy's bullet is; they are mixed by weight
    fields: &view
      kind:
        type: choice
        of: [neighbours, buffer, flat, head_on, lead, linear, circular, averaged]
        default: neighbours
        doc: "A nearest-neighbour memory, a segmented visit-count buffer, or a formula"
      weight: {type: number, default: 1, min: 0, max: 1000, doc: Share of the mixture}
      smoothing: {type: number, default: 0, min: 0, max: 2, doc: Blur in guess factors}
      contrast: {type: integer, default: 1, min: 1, max: 4, doc: Power to which the blurred counts are raised}
      learns: {type: choice, of: [bullets, visits, all_visits], default: bullets, doc: "Bullets that hit or were shot down; where the target was as a shot passed; or that for every turn"}
      walls: {type: bool, default: false, doc: Scale guess factors by the room that the walls leave}
      decay: {type: fraction, default: 0, max: 0.99, doc: Weight that a sample loses with each later one}
      neighbours: {type: integer, default: 32, min: 1, max: 500, doc: Samples consulted}
      memory: {type: integer, default: 2000, min: 1, max: 65536, doc: Samples kept}
      sharpness: {type: number, default: 0, min: 0, max: 100, doc: How fast a neighbour's weight falls with its distance}
      haste: {type: number, default: 1, min: 1, max: 10, doc: "Above 1, the search for neighbours is faster and less exact"}
      features:
        type: group
        doc: What makes two shots alike
        of: [distance, flight_time, bullet_power, speed, heading_change, relative_heading, lateral_speed, advancing_speed,
          acceleration, near_wall, wall_space_ahead, wall_space_behind, escape_ahead, escape_behind, orbit_ahead, orbit_behind,
          since_stop, since_speed_change, since_full_speed, steady_flights, reversal_flights, braking_flights, moved_10, moved_20,
          wave_type, shot_phase, shots_fired, next_wave_time, next_wave_factor, was_hit, was_shot_down,
          antigravity, robots_remaining, teammates]
        fields:
          weight: {type: number, default: 1, min: 0, max: 500, doc: Length of its axis among neighbours}
          curve: {type: number, default: 1, min: 0.1, max: 10, doc: Power to which its scaled value is raised}
          slices: {type: numbers, default: [], doc: Where a buffer cuts it}
        default: {}
    default:
      hits:
        neighbours: 64
        sharpness: 2
        decay: 0.03
        smoothing: 0.02
        features:
          flight_time: {weight: 3}
          lateral_speed: {weight: 2}
          advancing_speed: {weight: 1}
          acceleration: {weight: 1}
          orbit_ahead: {weight: 1.5}
          orbit_behind: {weight: 0.5}
          steady_flights: {weight: 1}
          moved_10: {weight: 1}
      first_guess: {kind: head_on, weight: 0.03, smoothing: 0.05}

  flatten.hit_rate: {type: fraction, default: 1, doc: Add the views that learn from visits above this enemy hit rate; 1 never}
  flatten.margin: {type: fraction, default: 0.01, doc: Stop once the rate is this far below that}

  lure.gap: {type: number, default: 0, min: 0, max: 200, doc: An enemy mirrors us below this mirror_gap; 0 never}
  lure.worth: {type: number, default: 0.5, min: 0, max: 20, doc: Energy to risk on leading it into one bullet}

  flee.enabled: {type: bool, default: false, doc: Run from an enemy that keeps driving at us}
  flee.charge: {type: fraction, default: 0.25, doc: Least enemy_charge of a rammer}
  flee.distance: {type: number, default: 230, min: 0, max: 2000, doc: Flee within this distance}
  flee.horizon: {type: integer, default: 24, min: 1, max: 100, doc: Turns for which the chase is simulated}
  flee.tries: {type: integer, default: 36, min: 2, max: 200, doc: Courses simulated each turn}
  flee.closeness: {type: number, default: 0.12, min: 0, max: 10, doc: "Energy at risk, for each turn, from a pursuer 100 pixels away"}
  flee.foresight: {type: fraction, default: 0.4, doc: Weight of a hit by a shot that it has yet to fire}

  shield.enabled: {type: bool, default: false, doc: Stand still and shoot bullets down for as long as that pays}
  shield.step: {type: number, default: 0.4, min: 0.01, max: 1, doc: Pixels to step off a bullet's line; a pattern matcher rounds a small step away}
  shield.tries: {type: integer, default: 3, min: 1, max: 100, doc: Give up once this many more bullets have hit than were stopped}
  shield.stake: {type: number, default: 40, min: 0, max: 1000, doc: Damage to risk in a game on finding the enemy's aim}
  shield.allowance: {type: number, default: 0.15, min: 0, max: 16, doc: More damage accepted for each bullet stopped}
  shield.distance: {type: number, default: 75, min: 0, max: 1000, doc: Least distance at which to shield}
  shield.patience: {type: integer, default: 70, min: 1, max: 1000, doc: Turns to wait for a shot before attacking}
  shield.profit: {type: number, default: 0.4, min: -3, max: 3, doc: Least energy that a block must gain on the enemy}
  shield.room: {type: number, default: 300, min: 0, max: 2000, doc: Distance to gain at the start of a round before raising the shield}
  shield.opening: {type: integer, default: 22, min: 0, max: 1000, doc: Turn of a round at which to raise it at the latest}

  gun.enabled: {type: bool, default: true, doc: Fire at all}
  gun.blend: {type: bool, default: false, doc: "Aim by the mixture of the views, rather than by the one with the best virtual hit rate"}
  gun.rating_decay: {type: fraction, default: 0.005, doc: Weight that a shot loses in those rates with each later one}
  gun.trust_rate: {type: number, default: 0, min: 0, max: 2, doc: How fast weight moves to the views that foresee the enemy}
  gun.jitter: {type: number, default: 8, min: 0, max: 17, doc: "Most pixels by which to vary the aim at a still tank, to foil a shield"}
  gun.shelter: {type: number, default: 0, min: 0, max: 100, doc: "Worth of the danger that a shot's shadows remove, against its chance to hit; 0 aims only to hit"}
  gun.views:
    type: group
    doc: Ways to guess where the enemy will be
    fields: *view
    default:
      general:
        learns: all_visits
        memory: 10000
        neighbours: 50
        sharpness: 1
        smoothing: 0.02
        features:
          flight_time: {weight: 4}
          lateral_speed: {weight: 3}
          advancing_speed: {weight: 2}
          acceleration: {weight: 3}
          wall_space_ahead: {weight: 3}
          wall_space_behind: {weight: 1}
          since_speed_change: {weight: 2, curve: 0.5}
          wave_type: {weight: 0.5}
      recent:
        learns: visits
        memory: 400
        neighbours: 12
        sharpness: 1
        decay: 0.005
        smoothing: 0.04
        features:
          flight_time: {weight: 3}
          lateral_speed: {weight: 3}
          acceleration: {weight: 2}
          wall_space_ahead: {weight: 3}
          wall_space_behind: {weight: 1}
          since_speed_change: {weight: 1, curve: 0.5}
      circular: {kind: circular, weight: 0.1}

  power.usual: {type: number, default: 1.95, min: 0.1, max: 3, doc: Power of a shot}
  power.low_energy: {type: number, default: 40, min: 0, max: 200, doc: Energy below which the power falls in step}
  power.least: {type: number, default: 0.1, min: 0.1, max: 3, doc: Least power}
  power.most: {type: number, default: 3, min: 0.1, max: 3, doc: Most power}
  power.close_range: {type: number, default: 150, min: 0, max: 2000, doc: Fire the most within this distance}
  power.planned: {type: bool, default: false, doc: Choose the power with the best expected score instead of the usual one}
  power.optimism: {type: number, default: 1, min: 0.25, max: 4, doc: Factor on own hit rate in that plan}
  power.exposure: {type: number, default: 0, min: 0, max: 4, doc: "Factor on the enemy's hit rate while we hold fire and cast no shadows; 0 never holds fire"}

  ram.finisher_distance: {type: number, default: 300, min: 0, max: 2000, doc: Finish a weak enemy within this distance}
  ram.finisher_energy: {type: number, default: 20, min: 0, max: 200, doc: An enemy is weak below this energy; 0 never}
  ram.exhausted_energy: {type: number, default: 0, min: 0, max: 200, doc: An enemy is exhausted at or below this energy; 0 never}
  ram.opportunity: {type: bool, default: false, doc: Ram when near and well ahead}
  ram.opportunity_distance: {type: number, default: 200, min: 0, max: 2000, doc: How near}
  ram.opportunity_margin: {type: number, default: 15, min: -200, max: 200, doc: How far ahead in energy}
  ram.desperation_distance: {type: number, default: 150, min: 0, max: 2000, doc: Ram within this distance when both are nearly dead}
  ram.desperation_energy: {type: number, default: 5, min: 0, max: 200, doc: Nearly dead is below this energy; 0 never}
  ram.plan: {type: bool, default: false, doc: Ram when ahead and the gun is failing}
  ram.plan_distance: {type: number, default: 250, min: 0, max: 2000, doc: How near}
  ram.plan_margin: {type: number, default: 20, min: -200, max: 200, doc: How far ahead in energy}
  ram.plan_hit_rate: {type: fraction, default: 0.05, doc: The gun is failing below this virtual hit rate}
  ram.disabled: {type: bool, default: false, doc: "Hold fire and ram an enemy that has no energy, for the larger bonus"}
  ram.abort_damage: {type: number, default: 2, min: 0, max: 100, doc: Break off above this damage a turn}
  ram.window: {type: integer, default: 15, min: 1, max: 120, doc: Turns over which that damage is averaged}
  ram.duration: {type: integer, default: 60, min: 1, max: 100000, doc: Most turns of one ram}
  ram.stuck: {type: integer, default: 15, min: 1, max: 1000, doc: Break off after this many turns stuck}
  ram.cooldown: {type: integer, default: 30, min: 0, max: 1000, doc: Turns between rams}
  ram.floor_energy: {type: number, default: 0, min: 0, max: 200, doc: "Hold fire at or below this energy, unless ramming; 0 never"}

conditions:
  # The five reasons to ram, in their order.
  can_ram: enemy_alive and enemy_energy > 0
  ahead_and_near: enemy_distance < ram.finisher_distance and energy > enemy_energy
  exhausted: can_ram and enemy_energy <= ram.exhausted_energy and ahead_and_near
  finisher: can_ram and enemy_energy < ram.finisher_energy and ahead_and_near
  opportunity: >-
    can_ram and ram.opportunity and enemy_distance < ram.opportunity_distance
    and energy > enemy_energy + ram.opportunity_margin
  desperation: >-
    can_ram and energy < ram.desperation_energy and enemy_energy < ram.desperation_energy
    and enemy_distance < ram.desperation_distance
  change_of_plan: >-
    can_ram and ram.plan and enemy_distance < ram.plan_distance
    and energy > enemy_energy + ram.plan_margin and gun_hit_rate < ram.plan_hit_rate
  helpless: ram.disabled and enemy_alive and enemy_energy <= 0 and waves == 0
  rested: time_since("ram") >= ram.cooldown

  crowded: enemy_alive and others > 1 and not patrol.enabled
  being_read: enemy_hit_rate > flatten.hit_rate
  pursued: flee.enabled and enemy_alive and enemy_charge > flee.charge and enemy_distance < flee.distance
  shield_pays: >-
    shield.enabled and enemy_alive and shield_hits - shield_blocks < shield.tries
    and shield_damage < shield.stake + shield.allowance * shield_blocks
    and enemy_distance > shield.distance and enemy_silence < shield.patience and shield_profit > shield.profit
  room_to_shield: round_turn == shield.opening or (round_turn < shield.opening and enemy_distance > shield.room)

states:
  searching:
    states:
      sweep: {doc: "Spin hull, gun and radar towards the middle of the field"}
      correct: {doc: Turn them all back to the enemy that the sweep overshot}
  fighting:
    doc: Lock the radar and work the gun
    states:
      waveless: {doc: Find room by minimum risk}
      surf: {doc: Dodge where bullets have been found}
      flatten: {doc: "Surf, and also avoid where we have been"}
      lure: {doc: "Flatten, and lead an enemy that mirrors us into our bullets"}
      ram: {doc: Drive into the enemy}
      flee: {doc: Run from a rammer}
      shield: {doc: Stand still and shoot bullets down}
      melee: {doc: Keep moving among several tanks}
      patrol: {doc: Drive a fixed pattern}
  victory_dance: {doc: Spin and change colours}

transitions:
  - {name: new_round, from: [searching, fighting, victory_dance], to: sweep, event: round_began}
  - {name: won, from: [searching, fighting], to: victory_dance, when: not enemy_alive and waves == 0, interrupt: true}

  - {name: overshot, from: sweep, to: correct, when: enemy_seen and radar_overshoot > radar.reach}
  - {name: found, from: sweep, to: fighting, when: enemy_seen}
  - {name: corrected, from: correct, to: fighting}
  - {name: lost, from: fighting, to: sweep, when: enemy_alive and others == 1 and not enemy_seen, for: radar.patience}

  - {name: crowd, from: [waveless, surf, flatten, lure, ram, flee, shield], to: melee, when: crowded}
  - {name: duel, from: melee, to: waveless, when: not crowded}
  - {name: spar, from: [waveless, surf, flatten], to: patrol, when: patrol.enabled}
  - {name: stop_sparring, from: patrol, to: waveless, when: not patrol.enabled}

  - {name: ram_exhausted, from: [waveless, surf, flatten], to: ram, when: exhausted and rested}
  - {name: ram_finisher, from: [waveless, surf, flatten], to: ram, when: finisher and rested}
  - {name: ram_opportunity, from: [waveless, surf, flatten], to: ram, when: opportunity and rested}
  - {name: ram_desperation, from: [waveless, surf, flatten], to: ram, when: desperation and rested}
  - {name: ram_plan, from: [waveless, surf, flatten], to: ram, when: change_of_plan and rested}
  - {name: ram_disabled, from: [waveless, surf, flatten], to: ram, when: helpless and rested}
  - name: trigger_gone
    from: ram
    to: waveless
    when: not (exhausted or finisher or opportunity or desperation or change_of_plan or helpless)
  - {name: under_fire, from: ram, to: waveless, when: damage_rate > ram.abort_damage}
  - {name: out_of_time, from: ram, to: waveless, when: time_in_state >= ram.duration}
  - {name: stuck, from: ram, to: waveless, when: stuck_turns >= ram.stuck}

  - {name: charged, from: [waveless, surf, flatten, shield], to: flee, when: pursued}
  - {name: got_away, from: flee, to: waveless, when: not pursued}
  - {name: raise_shield, from: waveless, to: shield, when: shield_pays and room_to_shield}
  - {name: lower_shield, from: shield, to: waveless, when: not shield_pays}

  - {name: mirrored, from: [waveless, surf, flatten], to: lure, when: waves > 0 and mirror_gap < lure.gap}
  - {name: lure_over, from: lure, to: waveless, when: waves == 0 or mirror_gap >= lure.gap}
  - {name: read, from: [waveless, surf], to: flatten, when: waves > 0 and being_read}
  - {name: unread, from: flatten, to: surf, when: waves > 0 and enemy_hit_rate < flatten.hit_rate - flatten.margin}
  - {name: wave_coming, from: waveless, to: surf, when: waves > 0}
  - {name: waves_gone, from: [surf, flatten], to: waveless, when: waves == 0}
