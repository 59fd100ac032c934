description: Rushes early, goes straight for the overmind and never turns back.
extends: soldier

rush:
  threshold: -2
  targets: [overmind, egg, defence]
  engage_range: 0
rushability: {tyrants: -0.5, dragoons: 0}
retreat: {health: 0, ammo: 0}
chase: {enemy_health: 0.9, max_distance: 1500, leash: 2000}
shop:
  weapons: [lcannon, chaingun, flamer, shotgun]
  variety: 0
  jetpack_chance: 0
errands.repair: 0
escort.party: 0
