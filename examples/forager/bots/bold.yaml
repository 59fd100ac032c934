description: Fills its cheeks, and runs at the last moment.
chart: forager.yaml

greed: 6
flee.fear: 10
fear:
  laden: 0
  whiskers_touch: {per: cat_distance < 4, points: 40}
