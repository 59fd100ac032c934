description: Nene's true surfing, a nearest-neighbour gun and the five ram triggers, all at the chart's defaults.
chart: robocode
