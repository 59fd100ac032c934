description: An attacker that sends 16 decoys down a narrow lane, with 26 strikers behind them.
chart: colosseum-attacker
launch: {bearings: [39, 43, 47, 51]}
decoys: {opening: 4}
