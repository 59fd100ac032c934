description: An attacker that stages 30 strikers on a ring and releases them together.
chart: colosseum-attacker
launch: {aim: slots, first_tick: 1}
formation: {slots: 30, radii: [190], bearing: 3}
ready: {tolerance: 12, deadline: 420}
