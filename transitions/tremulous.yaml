# The Tremulous human bot, after "Human bots" on TremFusion's wiki.
#
# Twelve edges join the eight living states. The rows and clauses marked "remedy"
# free a bot where that design would leave it stuck. They keep to the same edges,
# and each has a parameter that tremulous/by-the-book switches off.
chart: tremulous
clock: seconds

facts:
  # The bot itself.
  health: {type: fraction, default: 1, doc: Health}
  stamina: {type: fraction, default: 1, doc: Stamina}
  ammo: {type: fraction, default: 1, doc: Share of a full load that is left}
  has_medkit: {type: bool, doc: Carries a medkit}
  has_ckit: {type: bool, doc: Holds a construction kit}
  wealth: {type: number, doc: Cash plus the price of the kit}
  full_armour_price: {type: number, default: 70, doc: Price of the best armour of this stage}
  needs_shopping: {type: bool, doc: Can afford a better kit for the coming role}
  shopping_done: {type: bool, doc: This visit to the armoury has nothing left to trade}

  # The base.
  at_base: {type: bool, default: true, doc: Stands within a base}
  base_distance: {type: number, doc: Distance to the edge of the nearest base}
  armoury_usable: {type: bool, default: true, doc: An armoury is powered and can be reached}
  medistation_usable: {type: bool, default: true, doc: A medistation is powered and can be reached}
  armoury_lost: {type: bool, doc: The team has no powered armoury at all}
  medistation_lost: {type: bool, doc: The team has no powered medistation at all}
  damaged_buildables: {type: integer, doc: Damaged structures in this power grid}
  repair_duty: {type: bool, doc: The team has left the repairs to this bot}
  intruders: {type: integer, doc: Aliens in the base}
  big_intruders: {type: integer, doc: Aliens in the base other than dretches}
  weakest_intruder_health: {type: fraction, default: 1, doc: "Estimated health of the weakest intruder, or 1 with none"}

  # The team. Allies never include the bot itself.
  allies_in_base: {type: integer, doc: Living allies who are in a base and not setting out}
  allies_outside_base: {type: integer, doc: The other living allies}
  rich_allies: {type: integer, doc: Allies whose wealth is at least rush.rich_ally_wealth}
  rifle_only_allies: {type: integer, doc: Living allies with nothing but a rifle}
  ally_has_ckit: {type: bool, doc: An ally in this base holds a construction kit}
  last_defender: {type: bool, doc: "Other bots are out, and none would be left in a base"}
  my_turn: {type: bool, default: true, doc: No other bot of the team is deciding at this instant}

  # The enemy, as far as the team knows.
  overmind_down: {type: bool, doc: The overmind is believed dead}
  enemy_eggs: {type: integer, default: 2, doc: Eggs believed to stand}
  enemy_tyrants: {type: integer, doc: Tyrants seen and not known dead}
  enemy_dragoons: {type: integer, doc: Dragoons seen and not known dead}
  enemy_free_build_points: {type: number, doc: Estimate of the aliens' unspent build points}
  sudden_death: {type: bool, doc: Nothing can be built any more}

  # Escorting and chasing.
  escort_requested: {type: bool, doc: "A player asked for an escort, and this bot answered"}
  subject_alive: {type: bool, default: true, doc: The escorted player lives}
  subject_home: {type: bool, doc: The escorted player left the base and came back}
  subject_underway: {type: bool, doc: The escorted player was lately seen moving outside the base}
  target_alive: {type: bool, default: true, doc: The chased alien lives and its trail is fresh}
  target_distance: {type: number, doc: "Distance to the chased alien, or else to the weakest intruder"}
  attacked_by_other: {type: bool, doc: Another alien has just hurt the bot}

events: [died, spawned]

params:
  aim.error: {type: number, default: 2, min: 0, max: 30, doc: Typical miss in degrees}
  aim.reaction: {type: number, default: 0.25, min: 0, max: 3, doc: Seconds from seeing an alien to firing at it}

  base.margin: {type: number, default: 400, min: 150, max: 1000, doc: How far a base extends beyond its structures}
  camp.pause: {type: number, default: 3, min: 0, max: 10, doc: Seconds of watching at each stop of a patrol}

  errands.shop: {type: bool, default: true, doc: "Leave camp to buy a better kit, and shop before setting out"}
  errands.ammo: {type: fraction, default: 0.4, min: 0, max: 1, doc: Leave camp to refill below this; 0 never}
  errands.repair: {type: fraction, default: 0.6, min: 0, max: 1, doc: Leave camp to repair once a structure is below this; 0 never}

  team.take_turns: {type: bool, default: true, doc: "Decide one at a time, so that the bots do not all leave or all buy a ckit"}
  team.keep_guard: {type: bool, default: true, doc: The last defender does not leave as an escort}

  heal.medkit_health: {type: fraction, default: 0.5, min: 0, max: 1, doc: Use the medkit below this; 0 never}
  heal.urgent_health: {type: fraction, default: 0.3, min: 0, max: 1, doc: "Back at base, heal despite intruders below this health"}
  heal.urgent_ammo: {type: fraction, default: 0.1, min: 0, max: 1, doc: "Back at base, go on despite intruders below this ammo"}
  heal.pass_through: {type: bool, default: true, doc: Carry on unhealed when no medistation is usable}

  shop.weapons:
    type: ranking
    of: [lcannon, prifle, chaingun, lgun, mdriver, shotgun, flamer, rifle, psaw]
    default: [lcannon, prifle, chaingun, lgun, mdriver, shotgun, flamer, rifle, psaw]
    doc: Weapons from the most liked; those after the free rifle are seldom bought
  shop.variety: {type: number, default: 1.5, min: 0, max: 9, doc: Places that a weapon falls for each ally who holds one}
  shop.role_fit: {type: number, default: 2, min: 0, max: 9, doc: Places that a weapon rises or falls by suiting the coming role}
  shop.jetpack_chance: {type: fraction, default: 0.25, min: 0, max: 1, doc: Chance in each life of wanting a jetpack for camping}

  repair.order:
    type: ranking
    of: [reactor, telenode, armoury, medistation, repeater, defence_computer, turret, tesla]
    default: [reactor, telenode, armoury, medistation, repeater, defence_computer, turret, tesla]
    doc: What to repair first
  repair.timeout: {type: number, default: 90, min: 0, max: 600, doc: Seconds after which to leave repairs unfinished; 0 never}

  escort.party: {type: integer, default: 1, min: 0, max: 8, doc: Answer a request unless this many bots already have; 0 never answers}
  escort.distance: {type: number, default: 150, min: 60, max: 600, doc: How close to keep}
  escort.patience: {type: number, default: 15, min: 0, max: 300, doc: Seconds to wait for a subject who goes nowhere; 0 for ever}

  rush.threshold: {type: number, default: 4, min: -30, max: 100, doc: Least rushability at which to rush}
  rush.min_defenders: {type: integer, default: 1, min: 0, max: 32, doc: Allies who must stay in the base}
  rush.rich_ally_wealth: {type: number, default: 1000, min: 0, max: 4000, doc: Wealth at which an ally counts as rich}
  rush.targets:
    type: ranking
    of: [defence, egg, overmind, support]
    default: [defence, egg, overmind, support]
    doc: Structures to attack first; support is boosters and barricades
  rush.engage_range: {type: number, default: 700, min: 0, max: 3000, doc: "Stop for aliens this close; at 0, only shoot back"}
  rush.only_when_fit: {type: bool, default: true, doc: Do not set out in a condition that calls for retreat}
  rush.hunt_survivors: {type: bool, default: true, doc: Keep searching once the overmind and the eggs are down}

  chase.enemy_health: {type: fraction, default: 0.5, min: 0, max: 1, doc: Chase an intruder below this health; 0 never}
  chase.max_distance: {type: number, default: 800, min: 0, max: 5000, doc: Give up when the target is further than this}
  chase.leash: {type: number, default: 500, min: 0, max: 10000, doc: Give up this far from the base}
  chase.look_first: {type: bool, default: true, doc: Do not start a chase that would be given up at once}
  chase.rest: {type: number, default: 6, min: 0, max: 60, doc: Seconds from the end of one chase to the next}

  retreat.health: {type: fraction, default: 0.3, min: 0, max: 1, doc: Break off a rush below this health; 0 never}
  retreat.ammo: {type: fraction, default: 0.05, min: 0, max: 1, doc: Break off a rush below this ammo; 0 never}
  retreat.only_if_useful: {type: bool, default: true, doc: Fight on when the base has nothing to heal or refill with}
  retreat.suppress: {type: number, default: 1.5, min: 0, max: 5, doc: Seconds to keep firing at where a pursuer was last seen}

scores:
  rushability:
    overmind_down: {per: overmind_down, points: 10}
    tyrants: {per: enemy_tyrants, points: -2}
    rich_allies: {per: rich_allies, points: 2}
    dragoons: {per: enemy_dragoons, points: -1}
    free_build_points: {per: enemy_free_build_points, points: 0.1}
    sudden_death: {per: sudden_death, points: 4}
    rifle_only_allies: {per: rifle_only_allies, points: -1}
    allies_outside: {per: allies_outside_base, points: 1}
    empty_base: {per: allies_in_base == 0, points: -10}

conditions:
  repairs_waiting: has_ckit and damaged_buildables > 0 and not ally_has_ckit
  rush_wanted: wealth >= full_armour_price and rushability >= rush.threshold and allies_in_base >= rush.min_defenders
  chase_hopeless: target_distance > chase.max_distance or base_distance > chase.leash or attacked_by_other
  may_stand_down: intruders == 0 or health < heal.urgent_health or ammo < heal.urgent_ammo
  # With every remedy off, these two are the bare comparisons, and ready_to_leave is true.
  too_hurt: health < retreat.health and not (retreat.only_if_useful and medistation_lost)
  too_dry: ammo < retreat.ammo and not (retreat.only_if_useful and armoury_lost)
  ready_to_leave: (my_turn or not team.take_turns) and not (errands.shop and needs_shopping)

# What the game guarantees, for the analysis of cycles.
assume:
  requests_are_open: not escort_requested or subject_alive and not subject_home
  errands_need_an_armoury: armoury_usable or not needs_shopping and (has_ckit or not repair_duty)
  duty_needs_damage: not repair_duty or damaged_buildables > 0 and not ally_has_ckit
  shopping_is_thorough: not shopping_done or ammo >= max(errands.ammo, retreat.ammo) and not needs_shopping and (has_ckit or not repair_duty)

states:
  dead: {doc: Choose a spawn weapon and wait}
  in_base:
    doc: Look after the base and the bot's own needs
    states:
      camp: {doc: Patrol the base and fire on aliens}
      heal: {doc: Take a turn on the nearest medistation}
      shop: {doc: Trade at the armoury for the coming role}
      repair: {doc: Mend the structures of this power grid}
  out_base:
    doc: Take the fight outside
    states:
      escort: {doc: Keep close to a player and fire on threats}
      rush: {doc: Find the alien base and attack it}
      chase: {doc: Run down one wounded alien}
      retreat: {doc: Return to base under covering fire}

transitions:
  - {name: died, from: [in_base, out_base], to: dead, event: died, doc: Killed}
  - {name: spawned_as_builder, from: dead, to: repair, event: spawned, when: has_ckit, doc: Spawned with a ckit}
  - {name: spawned, from: dead, to: camp, event: spawned, doc: Spawned with a rifle}

  - name: repair_without_armoury
    doc: "Remedy: a bot that has its ckit needs no armoury"
    from: shop
    to: repair
    when: errands.repair > 0 and repair_duty and repairs_waiting and not armoury_usable
  - name: no_armoury
    doc: Nowhere to shop
    from: shop
    to: camp
    when: not armoury_usable
  - name: equipped_to_repair
    doc: Has the only ckit in a damaged base
    from: shop
    to: repair
    when: shopping_done and repairs_waiting
  - name: equipped
    doc: Nothing left to trade
    from: shop
    to: camp
    when: shopping_done

  - name: repaired
    doc: Nothing left to mend
    from: repair
    to: heal
    when: damaged_buildables == 0
  - name: repair_timed_out
    doc: "Remedy: the repairs cannot be reached or finished"
    from: repair
    to: heal
    when: repair.timeout > 0 and time_in_state > repair.timeout

  - name: healed
    doc: Health and stamina are full
    from: heal
    to: shop
    when: health >= 1 and stamina >= 1
  - name: no_medistation
    doc: "Remedy: nowhere to heal"
    from: heal
    to: shop
    when: heal.pass_through and not medistation_usable

  - name: escort_requested
    doc: "A player asked. Remedies: shop first, and leave a guard"
    from: camp
    to: escort
    when: escort_requested and ready_to_leave and not (team.keep_guard and last_defender)
  - name: rushable
    doc: "Can afford armour, the enemy is weak and the base is held. Remedies: shop first, and be fit"
    from: camp
    to: rush
    when: rush_wanted and ready_to_leave and not (rush.only_when_fit and (too_hurt or too_dry))
  - name: weak_intruder
    doc: "A wounded alien is in the base. Remedies: not if the chase is hopeless, nor straight after another"
    from: camp
    to: chase
    when: weakest_intruder_health < chase.enemy_health and not (chase.look_first and chase_hopeless) and time_since("chase") >= chase.rest
  - name: wounded
    doc: "Hurt, with no medkit and only dretches about. Remedy: not without a medistation"
    from: camp
    to: heal
    when: not has_medkit and health < 1 and big_intruders == 0 and (medistation_usable or not heal.pass_through)
  - name: ammo_errand
    doc: "Remedy: refill, by way of heal"
    from: camp
    to: heal
    when: errands.ammo > 0 and armoury_usable and ammo < max(errands.ammo, retreat.ammo) and (intruders == 0 or ammo == 0)
  - name: shop_errand
    doc: "Remedy: buy a better kit, by way of heal"
    from: camp
    to: heal
    when: errands.shop and needs_shopping and intruders == 0
  - name: repair_errand
    doc: "Remedy: fetch a ckit, by way of heal"
    from: camp
    to: heal
    when: errands.repair > 0 and repair_duty and intruders == 0

  - name: escort_over
    doc: The subject died or came home
    from: escort
    to: retreat
    when: not subject_alive or subject_home
  - name: escort_timed_out
    doc: "Remedy: the subject goes nowhere"
    from: escort
    to: retreat
    when: escort.patience > 0 and time_in_state > escort.patience and not subject_underway

  - name: spent
    doc: "Low on health or ammo. Remedy: not if the base cannot help"
    from: rush
    to: retreat
    when: too_hurt or too_dry
  - name: base_razed
    doc: "The overmind and the eggs are down. Remedy: hunt the survivors"
    from: rush
    to: retreat
    when: overmind_down and enemy_eggs == 0 and not rush.hunt_survivors

  - name: chase_over
    doc: "The target is dead or away, the base is far, or another alien attacks"
    from: chase
    to: retreat
    when: not target_alive or chase_hopeless

  - name: home
    doc: Back in a base that is quiet, or in urgent need
    from: retreat
    to: heal
    when: at_base and medistation_usable and may_stand_down
  - name: home_without_medistation
    doc: "Remedy: the same with nowhere to heal"
    from: retreat
    to: heal
    when: heal.pass_through and at_base and not medistation_usable and may_stand_down
