description: Mends every scratch, and leaves the base only for a sure thing.
extends: soldier

errands.repair: 1
repair:
  order: [reactor, armoury, turret, telenode]
  timeout: 180
rush: {threshold: 9, min_defenders: 2}
retreat: {health: 0.5, ammo: 0.2}
chase.enemy_health: 0
escort.party: 0
