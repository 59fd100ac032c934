description: TremFusion's design to the letter, with none of the remedies for where it gets stuck.
chart: tremulous

# The design leaves these numbers to each character.
rush.threshold: 5
retreat.health: 0.3
retreat.ammo: 0.1

errands: {shop: false, ammo: 0, repair: 0}
team: {take_turns: false, keep_guard: false}
heal.pass_through: false
repair.timeout: 0
escort.patience: 0
rush.only_when_fit: false
rush.hunt_survivors: false
chase: {look_first: false, rest: 0}
retreat.only_if_useful: false
