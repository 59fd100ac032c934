description: The league's convergence defender. Holds fire until the swarm has crowded together, then fires two layers.
chart: colosseum
