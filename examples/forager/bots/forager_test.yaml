character: forager.yaml
cases:
  - name: goes home with full cheeks, and out again with empty ones
    steps:
      - {facts: {load: 2}, by: []}
      - {facts: {load: 3}, expect: carry}
      - {facts: {load: 1}, by: []}
      - {facts: {load: 0}, expect: gather}

  - name: flees when the cat is as near as home
    steps:
      - {facts: {home_distance: 10, cat_distance: 10.005}, by: []}
      - {facts: {cat_distance: 10}, expect_scores: {fear: 0}, expect: flee}

  - name: fear comes before greed
    facts: {load: 3, home_distance: 10, cat_distance: 5}
    by: scared

  - name: comes out after three quiet ticks
    state: flee
    steps:
      - {by: []}
      - {wait: 2.9, by: []}
      - {wait: 0.1, by: calm}

  - name: starts again when caught
    state: flee
    events: [caught]
    expect: gather

  - name: the bold one fears only a cat that is upon it
    character: bold.yaml
    steps:
      - {facts: {home_distance: 10, cat_distance: 4}, by: []}
      - {facts: {cat_distance: 3.9}, expect: flee}
