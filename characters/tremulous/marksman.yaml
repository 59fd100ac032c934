description: A steady shot who hovers over the base with a mass driver and picks off eggs from afar.
extends: soldier

aim: {error: 0.8, reaction: 0.2}
camp.pause: 8
shop:
  weapons: [mdriver, lgun, rifle]
  variety: 0.3
  role_fit: 0
  jetpack_chance: 1
rush: {threshold: 8, targets: [egg, defence, overmind], engage_range: 2000}
retreat.health: 0.45
chase.enemy_health: 0
