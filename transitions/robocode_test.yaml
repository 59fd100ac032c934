character: robocode/by-the-book
cases:
  # Finding the enemy.
  - name: the sweep goes on until a scan, and a near one needs no correction
    steps:
      - {facts: {radar_overshoot: 60}, by: []}
      - {facts: {enemy_seen: true, radar_overshoot: 45}, by: [found]}
  - name: a scan that the radar cannot return to alone is corrected first
    steps:
      - {facts: {enemy_seen: true, radar_overshoot: 45.1}, by: [overshot]}
      - {by: [corrected]}
  - name: a duellist who loses the enemy sweeps again
    state: waveless
    steps:
      - {facts: {enemy_seen: true}, by: []}
      - {wait: 20, by: []}
      - {facts: {enemy_seen: false}, by: []}
      - {wait: 11, by: []}
      - {wait: 1, by: [lost]}
  - name: but not once the enemy is dead
    state: surf
    steps:
      - {facts: {enemy_alive: false, waves: 1}, by: []}
      - {wait: 20, by: []}
  - name: nor in a melee
    state: melee
    steps:
      - {facts: {others: 2}, by: []}
      - {wait: 20, by: []}
  - name: a new round ends correct
    state: correct
    steps: [{events: [round_began], by: [new_round]}]
  - name: a new round ends surf
    state: surf
    steps: [{events: [round_began], by: [new_round]}]
  - name: a new round ends victory_dance
    state: victory_dance
    steps: [{events: [round_began], by: [new_round]}]

  # The end of a round.
  - name: the dance waits for the last wave
    state: surf
    steps:
      - {facts: {enemy_alive: false, waves: 1}, by: []}
      - {facts: {waves: 0}, by: [won]}
  - name: a round can be won unseen
    steps: [{facts: {enemy_alive: false}, by: [won]}]

  # Waves.
  - name: waves come and go
    state: waveless
    steps:
      - {by: []}
      - {facts: {waves: 1, enemy_hit_rate: 1}, by: [wave_coming]}
      - {by: []}
      - {facts: {waves: 0}, by: [waves_gone]}
  - name: an enemy that hits often is flattened against, until it clearly stops
    state: surf
    set: {flatten.hit_rate: 0.5, flatten.margin: 0.25}
    steps:
      - {facts: {waves: 1, enemy_hit_rate: 0.5}, by: []}
      - {facts: {enemy_hit_rate: 0.51}, by: [read]}
      - {facts: {enemy_hit_rate: 0.25}, by: []}
      - {facts: {enemy_hit_rate: 0.24}, by: [unread]}
  - name: flattening needs a wave
    state: waveless
    set: {flatten.hit_rate: 0.5, flatten.margin: 0.25}
    steps:
      - {facts: {enemy_hit_rate: 0.6}, by: []}
      - {facts: {waves: 1}, by: [read]}
      - {facts: {waves: 0, enemy_hit_rate: 0}, by: [waves_gone]}

  # Mirrors.
  - name: a mirror is lured while there are waves
    state: waveless
    set: {lure.gap: 50}
    steps:
      - {facts: {mirror_gap: 49.999}, by: []}
      - {facts: {waves: 1}, by: [mirrored]}
      - {by: []}
      - {facts: {waves: 0}, by: [lure_over]}
      - {facts: {waves: 1, mirror_gap: 50}, by: [wave_coming]}
      - {facts: {mirror_gap: 49.999}, by: [mirrored]}
      - {facts: {mirror_gap: 50}, by: [lure_over]}
  - name: luring outranks flattening
    state: surf
    set: {lure.gap: 50, flatten.hit_rate: 0.1}
    steps: [{facts: {waves: 1, enemy_hit_rate: 0.2, mirror_gap: 10}, by: [mirrored]}]
  - {name: and replaces it, state: flatten, set: {lure.gap: 50}, facts: {waves: 1, mirror_gap: 10}, expect: lure}
  - name: but not fleeing
    state: surf
    set: {lure.gap: 50, flee.enabled: true}
    facts: {waves: 1, mirror_gap: 10, enemy_charge: 1, enemy_distance: 100}
    expect: flee
  - name: nor the shield
    state: waveless
    set: {lure.gap: 50, shield.enabled: true}
    facts: {waves: 1, mirror_gap: 10}
    expect: shield
  - {name: a crowd ends a lure, state: lure, facts: {others: 2}, expect: melee}

  # Reasons to ram. Each is tried on the wrong side of every limit first.
  - name: an exhausted enemy
    state: waveless
    set: {ram.exhausted_energy: 30}
    steps:
      - {facts: {enemy_distance: 300, energy: 30.1, enemy_energy: 30, waves: 0, enemy_seen: true}, by: []}
      - {facts: {enemy_distance: 299.9, energy: 30}, by: []}
      - {facts: {energy: 50, enemy_energy: 30.1}, by: []}
      - {facts: {energy: 30.1, enemy_energy: 0}, by: []}
      - {facts: {enemy_energy: 30}, by: [ram_exhausted]}
      - {facts: {stuck_turns: 15}, by: [stuck]}
      - {wait: 29, facts: {stuck_turns: 0}, by: []}
      - {wait: 1, by: [ram_exhausted]}
      - {by: []}
  - name: an exhausted enemy, from surf
    state: surf
    set: {ram.exhausted_energy: 30}
    steps: [{facts: {enemy_distance: 299.9, energy: 30.1, enemy_energy: 30, waves: 1}, by: [ram_exhausted]}]
  - name: an exhausted enemy, from flatten
    state: flatten
    set: {ram.exhausted_energy: 30, flatten.margin: 1}
    steps: [{facts: {enemy_distance: 299.9, energy: 30.1, enemy_energy: 30, waves: 1}, by: [ram_exhausted]}]
  - name: a finisher
    state: waveless
    steps:
      - {facts: {enemy_distance: 300, energy: 20, enemy_energy: 19.9, waves: 0, enemy_seen: true}, by: []}
      - {facts: {enemy_distance: 299.9, energy: 19.9}, by: []}
      - {facts: {energy: 50, enemy_energy: 20}, by: []}
      - {facts: {energy: 20, enemy_energy: 0}, by: []}
      - {facts: {enemy_energy: 19.9}, by: [ram_finisher]}
      - {facts: {stuck_turns: 15}, by: [stuck]}
      - {wait: 29, facts: {stuck_turns: 0}, by: []}
      - {wait: 1, by: [ram_finisher]}
      - {by: []}
  - name: a finisher, from surf
    state: surf
    steps: [{facts: {enemy_distance: 299.9, energy: 20, enemy_energy: 19.9, waves: 1}, by: [ram_finisher]}]
  - name: a finisher, from flatten
    state: flatten
    set: {flatten.margin: 1}
    steps: [{facts: {enemy_distance: 299.9, energy: 20, enemy_energy: 19.9, waves: 1}, by: [ram_finisher]}]
  - name: an opportunity
    state: waveless
    set: {ram.opportunity: true}
    steps:
      - {facts: {enemy_distance: 200, energy: 65.1, enemy_energy: 50, waves: 0, enemy_seen: true}, by: []}
      - {facts: {enemy_distance: 199.9, energy: 65}, by: []}
      - {facts: {energy: 65.1, enemy_energy: 0}, by: []}
      - {facts: {enemy_energy: 50}, by: [ram_opportunity]}
      - {facts: {stuck_turns: 15}, by: [stuck]}
      - {wait: 29, facts: {stuck_turns: 0}, by: []}
      - {wait: 1, by: [ram_opportunity]}
      - {by: []}
  - name: an opportunity, from surf
    state: surf
    set: {ram.opportunity: true}
    steps: [{facts: {enemy_distance: 199.9, energy: 65.1, enemy_energy: 50, waves: 1}, by: [ram_opportunity]}]
  - name: an opportunity, from flatten
    state: flatten
    set: {ram.opportunity: true, flatten.margin: 1}
    steps: [{facts: {enemy_distance: 199.9, energy: 65.1, enemy_energy: 50, waves: 1}, by: [ram_opportunity]}]
  - name: desperation
    state: waveless
    steps:
      - {facts: {enemy_distance: 150, energy: 4.9, enemy_energy: 4.9, waves: 0, enemy_seen: true}, by: []}
      - {facts: {enemy_distance: 149.9, enemy_energy: 5}, by: []}
      - {facts: {enemy_energy: 0}, by: []}
      - {facts: {enemy_energy: 4.9}, by: [ram_desperation]}
      - {facts: {stuck_turns: 15}, by: [stuck]}
      - {wait: 29, facts: {stuck_turns: 0}, by: []}
      - {wait: 1, by: [ram_desperation]}
      - {by: []}
  - name: desperation, from surf
    state: surf
    steps: [{facts: {enemy_distance: 149.9, energy: 4.9, enemy_energy: 4.9, waves: 1}, by: [ram_desperation]}]
  - name: desperation, from flatten
    state: flatten
    set: {flatten.margin: 1}
    steps: [{facts: {enemy_distance: 149.9, energy: 4.9, enemy_energy: 4.9, waves: 1}, by: [ram_desperation]}]
  - name: desperation needs us nearly dead too
    state: waveless
    set: {ram.finisher_energy: 0}
    steps: [{facts: {enemy_distance: 100, energy: 5, enemy_energy: 4}, by: []}]
  - name: a change of plan
    state: waveless
    set: {ram.plan: true}
    steps:
      - {facts: {enemy_distance: 250, energy: 70.1, enemy_energy: 50, gun_hit_rate: 0.049, waves: 0, enemy_seen: true}, by: []}
      - {facts: {enemy_distance: 249.9, energy: 70}, by: []}
      - {facts: {energy: 70.1, gun_hit_rate: 0.05}, by: []}
      - {facts: {enemy_energy: 0, gun_hit_rate: 0.049}, by: []}
      - {facts: {enemy_energy: 50}, by: [ram_plan]}
      - {facts: {stuck_turns: 15}, by: [stuck]}
      - {wait: 29, facts: {stuck_turns: 0}, by: []}
      - {wait: 1, by: [ram_plan]}
      - {by: []}
  - name: a change of plan, from surf
    state: surf
    set: {ram.plan: true}
    steps: [{facts: {enemy_distance: 249.9, energy: 70.1, enemy_energy: 50, gun_hit_rate: 0.049, waves: 1}, by: [ram_plan]}]
  - name: a change of plan, from flatten
    state: flatten
    set: {ram.plan: true, flatten.margin: 1}
    steps: [{facts: {enemy_distance: 249.9, energy: 70.1, enemy_energy: 50, gun_hit_rate: 0.049, waves: 1}, by: [ram_plan]}]
  - name: opportunity and plan are off by default
    state: waveless
    steps: [{facts: {enemy_distance: 100, enemy_energy: 50, gun_hit_rate: 0}, by: []}]
  - name: a dead enemy is not rammed
    state: surf
    steps: [{facts: {enemy_alive: false, waves: 1, enemy_distance: 100, enemy_energy: 10}, by: []}]
  - name: the least energy still counts
    state: waveless
    steps: [{facts: {enemy_distance: 100, enemy_energy: 0.001}, by: [ram_finisher]}]
  - name: exhaustion comes first of all five
    state: waveless
    set: {ram.exhausted_energy: 3, ram.opportunity: true, ram.plan: true, ram.opportunity_margin: 1, ram.plan_margin: 1}
    steps: [{facts: {enemy_distance: 100, energy: 4, enemy_energy: 2, gun_hit_rate: 0, waves: 1}, by: [ram_exhausted]}]
  - name: then the finisher
    state: waveless
    set: {ram.opportunity: true, ram.plan: true, ram.opportunity_margin: 1, ram.plan_margin: 1}
    steps: [{facts: {enemy_distance: 100, energy: 4, enemy_energy: 2, gun_hit_rate: 0, waves: 1}, by: [ram_finisher]}]
  - name: then opportunity
    state: waveless
    set: {ram.opportunity: true, ram.plan: true, ram.opportunity_margin: 1, ram.plan_margin: 1, ram.finisher_energy: 0}
    steps: [{facts: {enemy_distance: 100, energy: 4, enemy_energy: 2, gun_hit_rate: 0, waves: 1}, by: [ram_opportunity]}]
  - name: then desperation
    state: waveless
    set: {ram.plan: true, ram.opportunity_margin: 1, ram.plan_margin: 1, ram.finisher_energy: 0}
    steps: [{facts: {enemy_distance: 100, energy: 4, enemy_energy: 2, gun_hit_rate: 0, waves: 1}, by: [ram_desperation]}]
  - name: an enemy without energy is rammed once its waves have passed
    state: surf
    set: {ram.disabled: true, ram.finisher_energy: 0}
    steps:
      - {facts: {enemy_seen: true, enemy_energy: 0, waves: 1}, by: []}
      - {facts: {waves: 0}, by: [ram_disabled]}
      - {by: []}
      - {facts: {enemy_energy: 0.01}, by: [trigger_gone]}
      - {wait: 29, facts: {enemy_energy: 0}, by: []}
      - {wait: 1, by: [ram_disabled]}
  - name: likewise from flatten
    state: flatten
    set: {ram.disabled: true}
    steps: [{facts: {enemy_energy: 0}, by: [ram_disabled]}]

  # The ends of a ram.
  - name: the trigger goes
    state: ram
    steps:
      - {facts: {enemy_seen: true, enemy_distance: 100, enemy_energy: 10}, by: []}
      - {facts: {enemy_distance: 300}, by: [trigger_gone]}
  - name: heavy fire
    state: ram
    steps:
      - {facts: {enemy_seen: true, enemy_distance: 100, enemy_energy: 10, damage_rate: 2}, by: []}
      - {facts: {damage_rate: 2.01}, by: [under_fire]}
  - name: fire does not keep a ram from starting
    state: waveless
    steps: [{facts: {enemy_seen: true, enemy_distance: 100, enemy_energy: 10, damage_rate: 9}, by: [ram_finisher]}]
  - name: sixty turns
    state: ram
    steps:
      - {facts: {enemy_seen: true, enemy_distance: 100, enemy_energy: 10}, by: []}
      - {wait: 59, by: []}
      - {wait: 1, by: [out_of_time]}
  - name: being stuck
    state: ram
    steps:
      - {facts: {enemy_seen: true, enemy_distance: 100, enemy_energy: 10, stuck_turns: 14}, by: []}
      - {facts: {stuck_turns: 15}, by: [stuck]}
  - name: a lost trigger is named before heavy fire
    state: ram
    steps: [{facts: {damage_rate: 3}, by: [trigger_gone]}]
  - name: heavy fire before the time
    state: ram
    steps:
      - {facts: {enemy_distance: 100, enemy_energy: 10, enemy_seen: true}, by: []}
      - {wait: 60, facts: {damage_rate: 3}, by: [under_fire]}
  - name: and the time before being stuck
    state: ram
    steps:
      - {facts: {enemy_distance: 100, enemy_energy: 10, enemy_seen: true}, by: []}
      - {wait: 60, facts: {stuck_turns: 15}, by: [out_of_time]}

  # More than two tanks.
  - name: a crowd outranks a charge
    state: surf
    set: {flee.enabled: true}
    steps: [{facts: {others: 2, enemy_charge: 1, enemy_distance: 100}, by: [crowd]}]
  - name: a crowd ends waveless
    state: waveless
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a crowd ends surf
    state: surf
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a crowd ends flatten
    state: flatten
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a crowd ends ram
    state: ram
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a crowd ends flee
    state: flee
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a crowd ends shield
    state: shield
    steps: [{facts: {others: 2}, by: [crowd]}]
  - name: a melee ends as a duel
    state: melee
    steps:
      - {facts: {others: 2}, by: []}
      - {facts: {others: 1}, by: [duel]}
  - name: team-mates alone are no crowd
    state: melee
    steps: [{facts: {others: 2, enemy_alive: false, waves: 1}, by: [duel]}]

  # Sparring.
  - name: a patrol replaces waveless, even in a crowd
    state: waveless
    set: {patrol.enabled: true}
    steps:
      - {facts: {others: 2, waves: 1}, by: [spar]}
      - {by: []}
  - name: a patrol replaces surf, even in a crowd
    state: surf
    set: {patrol.enabled: true}
    steps:
      - {facts: {others: 2, waves: 1}, by: [spar]}
      - {by: []}
  - name: a patrol replaces flatten, even in a crowd
    state: flatten
    set: {patrol.enabled: true}
    steps:
      - {facts: {others: 2, waves: 1}, by: [spar]}
      - {by: []}
  - name: a patrol that is switched off ends
    state: patrol
    steps: [{by: [stop_sparring]}]

  # Rammers.
  - name: a charge is fled while it is near
    state: waveless
    set: {flee.enabled: true, flee.charge: 0.5, flee.distance: 300}
    steps:
      - {facts: {enemy_charge: 0.5, enemy_distance: 299}, by: []}
      - {facts: {enemy_charge: 0.51, enemy_distance: 300}, by: []}
      - {facts: {enemy_distance: 299.9}, by: [charged]}
      - {by: []}
      - {facts: {enemy_alive: false, waves: 1}, by: [got_away]}
  - name: a charge ends surf
    state: surf
    set: {flee.enabled: true, flee.charge: 0.5, flee.distance: 300}
    steps: [{facts: {enemy_charge: 0.6, enemy_distance: 200, waves: 1}, by: [charged]}]
  - name: a charge ends flatten
    state: flatten
    set: {flee.enabled: true, flee.charge: 0.5, flee.distance: 300}
    steps: [{facts: {enemy_charge: 0.6, enemy_distance: 200, waves: 1}, by: [charged]}]
  - name: a charge ends shield
    state: shield
    set: {flee.enabled: true, flee.charge: 0.5, flee.distance: 300}
    steps: [{facts: {enemy_charge: 0.6, enemy_distance: 200, waves: 1}, by: [charged]}]
  - name: fleeing is off by default
    state: waveless
    steps: [{facts: {enemy_charge: 1, enemy_distance: 100}, by: []}]

  # The shield.
  - name: it is raised as soon as there is room
    state: waveless
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {round_turn: 19, enemy_distance: 300}, by: []}
      - {facts: {enemy_distance: 300.1}, by: [raise_shield]}
  - name: or at the last moment, and never later
    state: waveless
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {round_turn: 21, enemy_distance: 400}, by: []}
      - {facts: {round_turn: 20, enemy_distance: 200}, by: [raise_shield]}
  - name: damage lowers it, less so after many blocks
    state: shield
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {shield_blocks: 10, shield_damage: 34.9}, by: []}
      - {facts: {shield_damage: 35}, by: [lower_shield]}
  - name: more hits than blocks lower it
    state: shield
    set: {shield.enabled: true, shield.tries: 3}
    steps:
      - {facts: {shield_blocks: 2, shield_hits: 4}, by: []}
      - {facts: {shield_hits: 5}, by: [lower_shield]}
  - name: a near enemy lowers it
    state: shield
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {enemy_distance: 100.1}, by: []}
      - {facts: {enemy_distance: 100}, by: [lower_shield]}
  - name: a silent enemy lowers it
    state: shield
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {enemy_silence: 69}, by: []}
      - {facts: {enemy_silence: 70}, by: [lower_shield]}
  - name: bullets as light as ours lower it
    state: shield
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps:
      - {facts: {shield_profit: 0.11}, by: []}
      - {facts: {shield_profit: 0.1}, by: [lower_shield]}
  - name: the enemy's death lowers it
    state: shield
    set: {shield.enabled: true, shield.stake: 30, shield.allowance: 0.5, shield.distance: 100, shield.patience: 70, shield.profit: 0.1, shield.room: 300, shield.opening: 20}
    steps: [{facts: {enemy_alive: false, waves: 1}, by: [lower_shield]}]
