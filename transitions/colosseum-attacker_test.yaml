character: colosseum/synchronized_ring
cases:
  - name: launch, stage until the ring is full, release
    steps:
      - {facts: {straggle: 300}, by: [], expect: launch}
      - {wait: 9, facts: {tick: 10, can_launch: false}, by: [all_launched], expect: stage}
      - {wait: 70, facts: {tick: 80, straggle: 12.01}, by: []}
      - {wait: 1, facts: {tick: 81, straggle: 12}, by: [released], expect: release}
  - name: the deadline releases a ring that is still out of shape
    state: stage
    steps:
      - {facts: {tick: 419, can_launch: false, straggle: 100}, by: []}
      - {wait: 1, facts: {tick: 420}, by: [released], expect: release}
  - name: nothing is released while there is more to launch
    facts: {tick: 500}
    expect: launch
  - name: a swarm with no formation skips the stage
    facts: {can_launch: false}
    by: [released]
    expect: release
  - name: the next match starts afresh
    state: release
    events: [new_match]
    by: [next_match]
    expect: launch
