description: An attacker that sends a decoy and a striker every nine ticks, from anywhere.
chart: colosseum-attacker
launch: {per_tick: 2, period: 9, aim: random}
decoys: {every: 2}
