description: The champion. Plans paths through a mixture of danger models, and aims its shots to cast shadows.
chart: robocode

ram: {finisher_energy: 0, desperation_energy: 0, disabled: true}
shield.enabled: true
flee.enabled: true
flatten.hit_rate: 0.05
power: {planned: true, close_range: 120, exposure: 1.3}
drive: {distance: 650, span: 550, retreat: 40, approach: 0}

surf:
  waves: 3
  later_weight: 0.8
  by_damage: true
  stride: 2
  later_stride: 4
  beam: 5
  replan: 20
  power_samples: 1
  trust_rate: 0.3
  risk: {inside: 1, near: 0, closeness: 0.15, exact_shadows: true}
  views:
    hits: {smoothing: 0.05, decay: 0.01}
    first_guess: {weight: 0.2}
    linear: {kind: linear, weight: 0.1, smoothing: 0.05}
    circular: {kind: circular, weight: 0.1, smoothing: 0.05}
    flat: {kind: flat, weight: 0.3, smoothing: 0.1}
    visits:
      learns: visits
      neighbours: 20
      sharpness: 1
      smoothing: 0.04
      weight: 0.5
      features:
        flight_time: {weight: 3}
        lateral_speed: {weight: 3}
        advancing_speed: {weight: 2}
        acceleration: {weight: 2}
        orbit_ahead: {weight: 3}
        orbit_behind: {weight: 1}
        steady_flights: {weight: 2, curve: 0.5}

gun:
  blend: true
  trust_rate: 0.2
  shelter: 2
