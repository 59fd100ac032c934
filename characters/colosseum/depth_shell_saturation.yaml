description: An attacker that paces on three shells just beyond the gun. As published, it launches all on nearly one bearing.
chart: colosseum-attacker
launch: {aim: slots, radians_bug: yes}
formation: {slots: 30, radii: [118, 130, 142]}
pace: {within: 10, reach: 5, turn: 4.5}
ready: {tolerance: 10, deadline: 260}
