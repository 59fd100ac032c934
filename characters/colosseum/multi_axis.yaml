description: An attacker that sends waves of strikers and decoys from four sides, turning a little with each wave.
chart: colosseum-attacker
launch: {period: 12, burst: 2, bearings: [0, 90, 180, 270], turn: 7}
decoys: {every: 2}
