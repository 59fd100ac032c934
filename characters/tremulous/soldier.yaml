description: An all-rounder who holds the base, keeps it mended, and rushes when the odds are good.
chart: tremulous

aim: {error: 2, reaction: 0.25}
rush:
  threshold: 4
  targets: [defence, egg, overmind]
retreat: {health: 0.3, ammo: 0.05}
