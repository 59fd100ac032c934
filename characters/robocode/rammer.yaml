description: Drives straight at the enemy, firing heavy shots, and never breaks off.
extends: by-the-book

ram:
  opportunity: true
  opportunity_distance: 2000
  opportunity_margin: -200
  disabled: true
  abort_damage: 100
  duration: 100000
  cooldown: 2
power: {usual: 2, close_range: 250}
gun.views: {general: off, recent: off}
