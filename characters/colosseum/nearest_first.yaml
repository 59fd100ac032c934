description: A defender that launches at the nearest tracks at once, at any range, and never thinks again.
chart: colosseum
doctrine: chase
