description: Joins every escort, keeps at the subject's shoulder, and seldom rushes alone.
extends: soldier

escort: {party: 3, distance: 100, patience: 18}
rush.threshold: 10
chase: {enemy_health: 0.3, leash: 200}
shop.weapons: [chaingun, prifle, shotgun, lgun]
errands.repair: 0.4
