character: colosseum/by-the-book
cases:
  - name: an empty sky keeps it watching
    expect: watching
  - name: an empty sky keeps it watching, even with nothing left to launch
    facts: {stock: 0}
    expect: watching
  - name: it holds fire while the ring loiters
    steps:
      - {facts: {threats: 1}, by: [nothing_due], expect: holding_fire}
      - {wait: 60, facts: {threats: 30, inbound: 30}, by: []}
  - name: a ring is met by the first layer, then both, then the second, then the gun
    state: holding_fire
    steps:
      - {facts: {threats: 30, first_due: 1}, by: [first_is_due], expect: first_layer}
      - {wait: 1, facts: {first_due: 2}, by: []}
      - {wait: 1, facts: {second_due: 1}, by: [both_due], expect: both_layers}
      - {wait: 1, by: []}
      - {wait: 1, facts: {first_due: 0}, by: [second_is_due], expect: second_layer}
      - {wait: 1, by: []}
      - {wait: 1, facts: {second_due: 0, stock: 0, aloft: 1}, by: [nothing_due], expect: holding_fire}
      - {wait: 1, facts: {threats: 1, aloft: 0}, by: [last_interceptor_gone], expect: gun_only}
      - {wait: 1, by: []}
      - {wait: 1, facts: {threats: 0}, by: [all_clear], expect: watching}
  - name: no shot is fired without an interceptor
    state: holding_fire
    facts: {threats: 1, first_due: 1, stock: 0}
    expect: gun_only
  - name: one interceptor in stock is not yet gun only
    state: holding_fire
    facts: {threats: 1, stock: 1}
    expect: holding_fire
  - name: a personality may forgo the second layer
    state: holding_fire
    set: {allow.second_layer: no}
    steps:
      - {facts: {threats: 5, second_due: 1}, by: []}
      - {facts: {first_due: 1}, by: [first_is_due]}

  - name: the warden banks until a shot is due
    state: holding_fire
    set: {doctrine: ambush}
    steps:
      - {facts: {threats: 30, bank_short: 1}, by: [launcher_too_slow], expect: banking}
      - {wait: 1, by: []}
      - {wait: 1, facts: {first_due: 1}, by: [first_is_due]}
      - {wait: 1, by: []}
      - {wait: 1, facts: {first_due: 0, second_due: 1}, by: [second_is_due]}
      - {wait: 1, by: []}
      - {wait: 1, facts: {second_due: 0}, by: [launcher_too_slow]}
      - {wait: 1, facts: {bank_short: 0}, by: [nothing_due]}
  - name: a personality may forgo banking
    state: holding_fire
    set: {allow.banking: no}
    facts: {threats: 30, bank_short: 2}
    expect: holding_fire

  - name: a chaser waits only for a threat
    set: {doctrine: chase}
    steps:
      - {by: [], expect: watching}
      - {facts: {threats: 1}, by: [give_chase], expect: chasing}
      - {wait: 1, by: []}
      - {wait: 1, facts: {stock: 0}, by: [last_interceptor_gone]}
  - name: a chaser that is given another doctrine stops chasing
    state: chasing
    facts: {threats: 3}
    by: [doctrine_changed]
    expect: holding_fire

  - name: a chaser chases whatever else is due
    set: {doctrine: chase}
    facts: {threats: 1, first_due: 1, second_due: 1}
    by: [give_chase]
  - name: a chaser with nothing to launch goes straight to the gun
    set: {doctrine: chase}
    facts: {threats: 1, stock: 0}
    by: [last_interceptor_gone]
  - name: so does one that is given another doctrine
    state: chasing
    facts: {threats: 1, stock: 0}
    by: [last_interceptor_gone]

  - name: an empty sky ends any alert
    state: first_layer
    by: [all_clear]
    expect: watching
  - name: the next match starts afresh
    state: gun_only
    events: [new_match]
    by: [next_match]
    expect: watching
