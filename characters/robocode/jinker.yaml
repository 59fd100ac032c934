description: A sparring partner that reverses at random and aims with a segmented visit-count buffer.
extends: sitting-duck

patrol: {speed: 8, orbit: true, reversals: 0.06}
drive.distance: 450
gun:
  enabled: true
  views:
    segments:
      kind: buffer
      learns: all_visits
      smoothing: 0.03
      decay: 0.002
      features:
        distance: {slices: [250, 400, 550]}
        lateral_speed: {slices: [1, 4, 7]}
        acceleration: {slices: [-0.5, 0.5]}
        wall_space_ahead: {slices: [0.25, 0.6]}
