description: Takes one crumb at a time, and runs early.
chart: forager.yaml

greed: 1
flee: {fear: -10, calm: 8}
