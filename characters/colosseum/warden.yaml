description: Flies every shot ahead of time, parks interceptors to beat the launch cap, and strikes where the swarm is densest.
chart: colosseum
doctrine: ambush
