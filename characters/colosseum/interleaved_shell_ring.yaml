description: An attacker that stages on three slowly turning shells. As published, it launches all on nearly one bearing.
chart: colosseum-attacker
launch: {aim: slots, radians_bug: yes}
formation: {slots: 30, radii: [300, 324, 348], seeded: yes, spin: 0.004}
lead: {within: 42, ticks: 10}
ready: {tolerance: 14, deadline: 170}
