description: A sparring partner that circles the enemy and leads its shots in a straight line.
extends: sitting-duck

patrol: {speed: 8, orbit: true, reversals: 0.01}
drive.distance: 350
gun:
  enabled: true
  jitter: 0
  views:
    linear: {kind: linear}
