description: Slow to react, a poor shot and quick to run; an easy team for new alien players.
extends: soldier

aim: {error: 7, reaction: 0.8}
camp.pause: 6
heal.medkit_health: 0.8
rush: {threshold: 6, engage_range: 1500}
retreat: {health: 0.6, ammo: 0.3, suppress: 3}
chase: {enemy_health: 0.8, leash: 1000}
shop:
  weapons: [shotgun, flamer, chaingun, rifle]
  role_fit: 0
errands.repair: 0.3
