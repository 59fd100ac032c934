# The soldier has every remedy on; a case that switches one off shows the design's own behaviour.
character: tremulous/soldier
cases:
  # Life and death.
  - name: a rifleman spawns into camp, and dies there
    steps:
      - {by: [], expect: dead}
      - {events: [spawned], by: [spawned], expect: camp}
      - {events: [died], by: [died], expect: dead}
  - name: a builder spawns into repair
    steps:
      - {events: [spawned], facts: {has_ckit: true, damaged_buildables: 1}, by: [spawned_as_builder], expect: repair}
  - name: death outside the base
    state: rush
    steps:
      - {events: [died], by: [died], expect: dead}

  # Shop.
  - name: shopping goes on until it is done
    state: shop
    steps:
      - {facts: {has_ckit: true, damaged_buildables: 1, repair_duty: true}, by: []}
      - {facts: {shopping_done: true}, by: [equipped_to_repair], expect: repair}
  - {name: no repairs without a ckit, state: shop, facts: {shopping_done: true, damaged_buildables: 1}, expect: camp}
  - {name: no repairs without damage, state: shop, facts: {shopping_done: true, has_ckit: true}, expect: camp}
  - name: no repairs when an ally has a ckit
    state: shop
    facts: {shopping_done: true, has_ckit: true, damaged_buildables: 1, ally_has_ckit: true}
    expect: camp
  - name: no armoury, no shopping
    state: shop
    steps:
      - {facts: {armoury_usable: false, has_ckit: true, damaged_buildables: 1}, by: [no_armoury], expect: camp}
  - name: the bot on duty repairs without an armoury
    state: shop
    set: {errands.repair: 0.01}
    steps:
      - facts: {armoury_usable: false, has_ckit: true, damaged_buildables: 1, repair_duty: true}
        by: [repair_without_armoury]
        expect: repair
  - name: unless it has no ckit
    state: shop
    facts: {armoury_usable: false, damaged_buildables: 1, repair_duty: true}
    expect: camp
  - name: or runs no such errands
    state: shop
    set: {errands.repair: 0}
    facts: {armoury_usable: false, has_ckit: true, damaged_buildables: 1, repair_duty: true}
    expect: camp

  # Repair.
  - name: repairs end with the damage
    state: repair
    steps:
      - {facts: {damaged_buildables: 1}, by: []}
      - {facts: {damaged_buildables: 0}, by: [repaired], expect: heal}
  - name: repairs time out
    state: repair
    set: {repair.timeout: 0.5}
    steps:
      - {facts: {damaged_buildables: 1}, by: []}
      - {wait: 0.5, by: []}
      - {wait: 0.1, by: [repair_timed_out], expect: heal}
  - name: or never do
    state: repair
    set: {repair.timeout: 0}
    steps:
      - {facts: {damaged_buildables: 1}, by: []}
      - {wait: 1000, by: []}

  # Heal.
  - name: healing needs both health and stamina
    state: heal
    steps:
      - {facts: {health: 0.99}, by: []}
      - {facts: {health: 1, stamina: 0.99}, by: []}
      - {facts: {stamina: 1}, by: [healed], expect: shop}
  - name: without a medistation the bot passes through
    state: heal
    steps:
      - {facts: {health: 0.5, medistation_usable: false}, by: [no_medistation], expect: shop}
  - {name: or waits for one, state: heal, set: {heal.pass_through: no}, facts: {health: 0.5, medistation_usable: false}, expect: heal}

  # Camp to escort.
  - name: an escort waits its turn, leaves a guard and shops first
    state: camp
    steps:
      - {facts: {has_medkit: true}, by: []}
      - {facts: {escort_requested: true, my_turn: false}, by: []}
      - {facts: {my_turn: true, last_defender: true}, by: []}
      - {facts: {last_defender: false, needs_shopping: true, intruders: 1}, by: []}
      - {facts: {needs_shopping: false}, by: [escort_requested], expect: escort}
  - name: or goes at once
    state: camp
    set: {team.take_turns: no, team.keep_guard: no, errands.shop: no}
    facts: {escort_requested: true, my_turn: false, last_defender: true, needs_shopping: true}
    expect: escort
  - name: an escort comes before a rush
    state: camp
    facts: {escort_requested: true, wealth: 70, overmind_down: true, allies_in_base: 1}
    expect: escort

  # Camp to rush.
  - name: every term of rushability
    steps:
      - {expect_scores: {rushability: -10}}
      - {facts: {allies_in_base: 1}, expect_scores: {rushability: 0}}
      - {facts: {overmind_down: true}, expect_scores: {rushability: 10}}
      - {facts: {enemy_tyrants: 2}, expect_scores: {rushability: 6}}
      - {facts: {rich_allies: 3}, expect_scores: {rushability: 12}}
      - {facts: {enemy_dragoons: 1}, expect_scores: {rushability: 11}}
      - {facts: {enemy_free_build_points: 25}, expect_scores: {rushability: 13.5}}
      - {facts: {sudden_death: true}, expect_scores: {rushability: 17.5}}
      - {facts: {rifle_only_allies: 2}, expect_scores: {rushability: 15.5}}
      - {facts: {allies_outside_base: 3}, expect_scores: {rushability: 18.5}}
  - name: a rush needs money, good odds, a defender, its turn and a fit bot
    state: camp
    set: {rush.min_defenders: 2, errands.ammo: 0}
    steps:
      - {facts: {has_medkit: true, wealth: 69, enemy_free_build_points: 40, allies_in_base: 2}, by: []}
      - {facts: {wealth: 70, enemy_free_build_points: 39}, by: []}
      - {facts: {enemy_free_build_points: 40, allies_in_base: 1}, by: []}
      - {facts: {allies_in_base: 2, my_turn: false}, by: []}
      - {facts: {my_turn: true, health: 0.29}, by: []}
      - {facts: {health: 0.3, ammo: 0.04}, by: []}
      - {facts: {ammo: 0.05}, by: [rushable], expect: rush}
  - name: or sets out unfit
    state: camp
    set: {rush.only_when_fit: no}
    facts: {wealth: 70, overmind_down: true, allies_in_base: 1, health: 0.1}
    expect: rush
  - name: a rush comes before a chase
    state: camp
    facts: {wealth: 70, overmind_down: true, allies_in_base: 1, intruders: 1, weakest_intruder_health: 0.1}
    expect: rush

  # Camp to chase.
  - name: an intruder below half health is chased, if that is not hopeless
    state: camp
    steps:
      - {facts: {intruders: 1, weakest_intruder_health: 0.5}, by: []}
      - {facts: {weakest_intruder_health: 0.49, target_distance: 801}, by: []}
      - {facts: {target_distance: 800}, by: [weak_intruder], expect: chase}
  - name: or even if it is
    state: camp
    set: {chase.look_first: no}
    facts: {intruders: 1, weakest_intruder_health: 0.1, attacked_by_other: true}
    expect: chase
  - name: a chase comes before healing
    state: camp
    facts: {intruders: 1, weakest_intruder_health: 0.1, health: 0.5}
    expect: chase
  - name: a bot rests between chases
    state: chase
    steps:
      - {facts: {target_alive: false}, by: [chase_over]}
      - {by: [home]}
      - {by: [healed]}
      - {facts: {shopping_done: true}, by: [equipped]}
      - {wait: 5.5, facts: {intruders: 1, weakest_intruder_health: 0.1, target_alive: true}, by: []}
      - {wait: 0.5, by: [weak_intruder]}

  # Camp to heal.
  - name: a wounded camper heals once the medkit is gone and only dretches are left
    state: camp
    steps:
      - {by: []}
      - {facts: {health: 0.99, has_medkit: true}, by: []}
      - {facts: {has_medkit: false, intruders: 2, big_intruders: 1}, by: []}
      - {facts: {big_intruders: 0, medistation_usable: false}, by: []}
      - {facts: {medistation_usable: true}, by: [wounded], expect: heal}
  - name: by the book, even with no medistation
    state: camp
    set: {heal.pass_through: no}
    facts: {health: 0.5, medistation_usable: false}
    expect: heal
  - name: ammunition is fetched when the base is quiet
    state: camp
    steps:
      - {facts: {ammo: 0.4}, by: []}
      - {facts: {ammo: 0.39, armoury_usable: false}, by: []}
      - {facts: {armoury_usable: true, intruders: 1}, by: []}
      - {facts: {intruders: 0}, by: [ammo_errand], expect: heal}
  - {name: or when there is none left, state: camp, facts: {ammo: 0, intruders: 1}, expect: heal}
  - {name: or too little to rush with, state: camp, set: {errands.ammo: 0.01}, facts: {ammo: 0.04}, expect: heal}
  - {name: or never, state: camp, set: {errands.ammo: 0}, facts: {ammo: 0}, expect: camp}
  - name: a better kit is bought when the base is quiet
    state: camp
    steps:
      - {facts: {needs_shopping: true, intruders: 1}, by: []}
      - {facts: {intruders: 0}, by: [shop_errand], expect: heal}
  - {name: or only in passing, state: camp, set: {errands.shop: no}, facts: {needs_shopping: true}, expect: camp}
  - name: the ckit is fetched when the base is quiet
    state: camp
    set: {errands.repair: 0.01}
    steps:
      - {facts: {repair_duty: true, damaged_buildables: 1, intruders: 1}, by: []}
      - {facts: {intruders: 0}, by: [repair_errand], expect: heal}
  - {name: or bought only in passing, state: camp, set: {errands.repair: 0}, facts: {repair_duty: true, damaged_buildables: 1}, expect: camp}

  # Escort.
  - name: an escort ends with the subject's death
    state: escort
    steps:
      - {by: []}
      - {facts: {subject_alive: false}, by: [escort_over], expect: retreat}
  - {name: or return, state: escort, facts: {subject_home: true}, expect: retreat}
  - name: a subject who goes nowhere is left
    state: escort
    set: {escort.patience: 0.5}
    steps:
      - {by: []}
      - {wait: 0.5, by: []}
      - {wait: 0.1, facts: {subject_underway: true}, by: []}
      - {facts: {subject_underway: false}, by: [escort_timed_out], expect: retreat}
  - name: or waited for
    state: escort
    set: {escort.patience: 0}
    steps:
      - {by: []}
      - {wait: 1000, by: []}

  # Rush.
  - name: a hurt rusher turns back if there is a medistation
    state: rush
    steps:
      - {facts: {health: 0.3}, by: []}
      - {facts: {health: 0.29, medistation_lost: true}, by: []}
      - {facts: {medistation_lost: false}, by: [spent], expect: retreat}
  - name: a dry one if there is an armoury
    state: rush
    steps:
      - {facts: {ammo: 0.05}, by: []}
      - {facts: {ammo: 0.04, armoury_lost: true}, by: []}
      - {facts: {armoury_lost: false}, by: [spent], expect: retreat}
  - {name: or hurt regardless, state: rush, set: {retreat.only_if_useful: no}, facts: {health: 0.1, medistation_lost: true}, expect: retreat}
  - {name: or dry regardless, state: rush, set: {retreat.only_if_useful: no}, facts: {ammo: 0, armoury_lost: true}, expect: retreat}
  - {name: thresholds of 0 mean never, state: rush, set: {retreat.health: 0, retreat.ammo: 0}, facts: {health: 0, ammo: 0}, expect: rush}
  - {name: survivors are hunted, state: rush, facts: {overmind_down: true, enemy_eggs: 0}, expect: rush}
  - name: or the rush ends with the overmind and the last egg
    state: rush
    set: {rush.hunt_survivors: no}
    steps:
      - {facts: {enemy_eggs: 0}, by: []}
      - {facts: {overmind_down: true, enemy_eggs: 1}, by: []}
      - {facts: {enemy_eggs: 0}, by: [base_razed], expect: retreat}

  # Chase.
  - name: a chase ends when the target gets away
    state: chase
    steps:
      - {facts: {target_distance: 800, base_distance: 500}, by: []}
      - {facts: {target_distance: 801}, by: [chase_over], expect: retreat}
  - {name: or the base is far, state: chase, facts: {base_distance: 501}, expect: retreat}
  - {name: or another alien attacks, state: chase, facts: {attacked_by_other: true}, expect: retreat}

  # Retreat.
  - name: a retreat ends in a quiet base
    state: retreat
    steps:
      - {facts: {at_base: false}, by: []}
      - {facts: {at_base: true, intruders: 1, health: 0.3, ammo: 0.1}, by: []}
      - {facts: {intruders: 0}, by: [home], expect: heal}
  - {name: or in urgent need of health, state: retreat, facts: {intruders: 1, health: 0.29}, expect: heal}
  - {name: or of ammunition, state: retreat, facts: {intruders: 1, ammo: 0.095}, expect: heal}
  - name: likewise without a medistation
    state: retreat
    steps:
      - {facts: {medistation_usable: false, at_base: false}, by: []}
      - {facts: {at_base: true, intruders: 1}, by: []}
      - {facts: {intruders: 0}, by: [home_without_medistation], expect: heal}
  - {name: by the book it never ends there, state: retreat, set: {heal.pass_through: no}, facts: {medistation_usable: false}, expect: retreat}

  # Where two rows hold at once, the design's own comes before a remedy.
  - name: a lost armoury ends even a finished visit
    state: shop
    steps: [{facts: {armoury_usable: false, shopping_done: true, has_ckit: true, damaged_buildables: 1}, by: [no_armoury]}]
  - name: repairs finished late count as finished
    state: repair
    steps: [{facts: {damaged_buildables: 1}}, {wait: 100, facts: {damaged_buildables: 0}, by: [repaired]}]
  - name: a healthy bot does not miss the medistation
    state: heal
    steps: [{facts: {medistation_usable: false}, by: [healed]}]
  - name: wounds come before ammunition
    state: camp
    steps: [{facts: {health: 0.5, ammo: 0}, by: [wounded]}]
  - name: ammunition before a better kit
    state: camp
    steps: [{facts: {ammo: 0, needs_shopping: true}, by: [ammo_errand]}]
  - name: a better kit before the ckit
    state: camp
    steps: [{facts: {needs_shopping: true, repair_duty: true, damaged_buildables: 1}, by: [shop_errand]}]
  - name: a dead subject is not merely slow
    state: escort
    steps: [{by: []}, {wait: 100, facts: {subject_alive: false}, by: [escort_over]}]
  - name: a spent rusher turns back for that reason
    state: rush
    set: {rush.hunt_survivors: no}
    steps: [{facts: {health: 0.1, overmind_down: true, enemy_eggs: 0}, by: [spent]}]
