description: An attacker that sends all 30 strikers down one bearing.
chart: colosseum-attacker
