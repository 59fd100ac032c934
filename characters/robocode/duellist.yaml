description: The champion. Plans paths through a mixture of danger models, and aims its shots to cast shadows.
chart: robocode

ram: {finisher_energy: 0, desperation_energy: 0, disabled: true}
shield.enabled: true
flee.enabled: true
lure.gap: 55
flatten: {hit_rate: 0.01, margin: 0.005}
power: {planned: true, close_range: 170, optimism: 1.1, exposure: 1.35}
drive: {distance: 680, span: 550, retreat: 30, approach: 0, wall_radius: 155}

surf:
  waves: 3
  later_weight: 0.8
  by_damage: true
  imaginary_weight: 0.9
  stride: 3
  later_stride: 5
  beam: 6
  replan: 20
  power_samples: 1
  trust_rate: 0.65
  risk: {inside: 1, near: 0, closeness: 0.2, exact_shadows: true}
  # The weights of the views and their features were fitted to logged waves; see tools/fitviews.
  views:
    hits: off
    # Simple guns are dodged before any bullet has been found.
    first_guess: {kind: head_on, weight: 0.18, smoothing: 0.03}
    linear: {kind: linear, weight: 0.018, smoothing: 0.03}
    circular: {kind: circular, weight: 0.018, smoothing: 0.03}
    lead: {kind: lead, weight: 0.059, smoothing: 0.03}
    averaged: {kind: averaged, weight: 0.024, smoothing: 0.05}
    flat: {kind: flat, weight: 0.08, smoothing: 0.05}
    # Where its bullets have flown: closely, and roughly.
    bullets_exact:
      learns: bullets
      weight: 0.21
      memory: 1000
      neighbours: 30
      sharpness: 1
      haste: 3
      smoothing: 0.02
      decay: 0.012
      features:
        flight_time: {weight: 27.5, curve: 0.35}
        speed: {weight: 3.14, curve: 2.1}
        lateral_speed: {weight: 1.2, curve: 0.53}
        acceleration: {weight: 3.01, curve: 1.2}
        orbit_ahead: {weight: 1.37, curve: 1.5}
        braking_flights: {weight: 0.61, curve: 0.37}
        shots_fired: {weight: 8.84, curve: 0.33}
    bullets_broad:
      learns: bullets
      weight: 0.17
      walls: true
      memory: 200
      neighbours: 20
      sharpness: 1
      haste: 3
      smoothing: 0.086
      decay: 0.0067
      features:
        flight_time: {weight: 1.85, curve: 1.1}
        bullet_power: {weight: 2.65, curve: 0.33}
        speed: {weight: 0.564, curve: 0.3}
        relative_heading: {weight: 7.83, curve: 2.9}
        lateral_speed: {weight: 2.69, curve: 0.64}
        wall_space_ahead: {weight: 2.36, curve: 0.39}
        orbit_ahead: {weight: 0.595, curve: 1.2}
        orbit_behind: {weight: 0.731, curve: 1.2}
        moved_10: {weight: 1.72, curve: 2.5}
        next_wave_factor: {weight: 3.03, curve: 2.7}
    # The flatteners stand in for its own gun: one against surfers, then two general ones.
    shot_visits:
      learns: visits
      weight: 0.12
      walls: true
      memory: 3000
      neighbours: 30
      sharpness: 1
      haste: 3
      contrast: 2
      smoothing: 0.03
      decay: 0.009
      features:
        flight_time: {weight: 12.5, curve: 0.75}
        bullet_power: {weight: 1.95, curve: 0.45}
        speed: {weight: 3.16, curve: 1.2}
        relative_heading: {weight: 9.53, curve: 0.87}
        lateral_speed: {weight: 2.67, curve: 1.6}
        acceleration: {weight: 1.99, curve: 1.1}
        orbit_ahead: {weight: 10, curve: 0.55}
        orbit_behind: {weight: 6.53, curve: 0.58}
        steady_flights: {weight: 8.41, curve: 0.54}
        shots_fired: {weight: 5.67, curve: 2.2}
        next_wave_time: {weight: 0.951, curve: 0.32}
        was_hit: {weight: 10.6, curve: 1}
    all_visits:
      learns: all_visits
      weight: 0.18
      memory: 20000
      neighbours: 40
      sharpness: 1
      haste: 3
      contrast: 3
      smoothing: 0.03
      decay: 0.00007
      features:
        flight_time: {weight: 12.7, curve: 0.86}
        speed: {weight: 2.32, curve: 2.8}
        lateral_speed: {weight: 7.38, curve: 2}
        acceleration: {weight: 1.95, curve: 0.67}
        wall_space_ahead: {weight: 0.843, curve: 0.9}
        wall_space_behind: {weight: 0.548, curve: 2.5}
        escape_ahead: {weight: 0.844, curve: 2.5}
        orbit_ahead: {weight: 3.04, curve: 0.82}
        orbit_behind: {weight: 1.35, curve: 0.68}
        since_speed_change: {weight: 1.88, curve: 0.3}
        steady_flights: {weight: 1.12, curve: 0.3}
        reversal_flights: {weight: 0.697, curve: 0.54}
        braking_flights: {weight: 1.48, curve: 0.3}
        moved_10: {weight: 1.54, curve: 0.48}
        moved_20: {weight: 1.15, curve: 2.9}
    wall_visits:
      learns: all_visits
      weight: 0.25
      walls: true
      memory: 30000
      neighbours: 60
      sharpness: 1
      haste: 3
      contrast: 2
      smoothing: 0.03
      decay: 0.00001
      features:
        flight_time: {weight: 14.4, curve: 0.66}
        relative_heading: {weight: 9.13, curve: 0.85}
        advancing_speed: {weight: 2.59, curve: 0.89}
        acceleration: {weight: 5.44, curve: 1.1}
        wall_space_ahead: {weight: 1.61, curve: 0.65}
        escape_ahead: {weight: 13.4, curve: 1.1}
        escape_behind: {weight: 8.87, curve: 1.1}
        reversal_flights: {weight: 1.14, curve: 0.39}
        braking_flights: {weight: 5.85, curve: 0.51}
        moved_10: {weight: 1.71, curve: 0.84}
        moved_20: {weight: 1.84, curve: 0.41}
        wave_type: {weight: 0.969, curve: 0.95}
        shot_phase: {weight: 2.87, curve: 1.7}
        was_shot_down: {weight: 3.66, curve: 1}

gun:
  blend: true
  trust_rate: 0.2
  shelter: 3.5
  views:
    general: off
    recent: off
    flat: {kind: flat, weight: 0.086, smoothing: 0.05}
    any_mover:
      learns: all_visits
      weight: 0.29
      walls: true
      memory: 22000
      neighbours: 100
      sharpness: 1
      haste: 3
      smoothing: 0.02
      features:
        flight_time: {weight: 3.04, curve: 0.89}
        speed: {weight: 0.603, curve: 0.32}
        relative_heading: {weight: 7.5, curve: 0.99}
        lateral_speed: {weight: 2.95, curve: 0.44}
        advancing_speed: {weight: 3.05, curve: 0.76}
        acceleration: {weight: 1.91, curve: 0.78}
        wall_space_ahead: {weight: 1.16, curve: 0.72}
        escape_ahead: {weight: 3.92, curve: 2}
        escape_behind: {weight: 2.3, curve: 1.2}
        orbit_ahead: {weight: 8.66, curve: 0.3}
        orbit_behind: {weight: 2.13, curve: 0.3}
        reversal_flights: {weight: 0.384, curve: 0.77}
        braking_flights: {weight: 2.06, curve: 0.3}
        wave_type: {weight: 0.806, curve: 0.86}
    # Recent real shots, away from those that hit.
    surfers:
      learns: visits
      weight: 0.29
      walls: true
      memory: 3000
      neighbours: 60
      sharpness: 1
      haste: 3
      smoothing: 0.02
      decay: 0.0001
      features:
        flight_time: {weight: 7.98, curve: 0.35}
        speed: {weight: 0.405, curve: 0.67}
        lateral_speed: {weight: 1.79, curve: 0.79}
        acceleration: {weight: 1.47, curve: 0.31}
        wall_space_ahead: {weight: 1.5, curve: 0.34}
        orbit_ahead: {weight: 0.967, curve: 0.3}
        orbit_behind: {weight: 1.99, curve: 0.3}
        reversal_flights: {weight: 0.386, curve: 2}
        braking_flights: {weight: 1.35, curve: 1.8}
        shots_fired: {weight: 2.23, curve: 0.39}
        next_wave_time: {weight: 2, curve: 0.33}
        next_wave_factor: {weight: 2.11, curve: 0.95}
        was_hit: {weight: 1.17, curve: 1.1}
    circular: {kind: circular, weight: 0.02, smoothing: 0.02}
    # Fixed patterns of movement.
    habits:
      learns: all_visits
      weight: 0.2
      memory: 8000
      neighbours: 30
      sharpness: 1
      haste: 3
      smoothing: 0.02
      features:
        flight_time: {weight: 13.6, curve: 1.2}
        speed: {weight: 3.15, curve: 1.2}
        heading_change: {weight: 9.21, curve: 0.94}
        relative_heading: {weight: 5.9, curve: 1.1}
        lateral_speed: {weight: 15, curve: 0.42}
        advancing_speed: {weight: 1.25, curve: 0.35}
        acceleration: {weight: 2.34, curve: 0.67}
        wall_space_ahead: {weight: 2.68, curve: 0.58}
        wall_space_behind: {weight: 2.38, curve: 0.41}
        orbit_ahead: {weight: 2.12, curve: 0.43}
        since_speed_change: {weight: 4.89, curve: 0.36}
        since_stop: {weight: 1.25, curve: 0.31}
        reversal_flights: {weight: 1.49, curve: 0.3}
        braking_flights: {weight: 2.91, curve: 0.39}
        moved_10: {weight: 2.92, curve: 0.68}
        moved_20: {weight: 7.73, curve: 1.6}
        shot_phase: {weight: 0.501, curve: 2.6}
