# A guard in a stealth game. The suspicion meter lives in the game, which reads
# how fast it moves from the meter.* parameters and reports where it stands.
chart: stealth
clock: seconds

facts:
  suspicion: {type: fraction, doc: The game's meter}
  sees_player: bool
events: [noise]

params:
  meter.rise: {type: number, default: 0.5, min: 0, max: 10, game: true, doc: Suspicion gained in a second of seeing the player}
  meter.fall: {type: number, default: 0.2, min: 0, max: 10, game: true, doc: Suspicion lost in a second of not}
  curious_at: {type: fraction, default: 0.3, doc: Go and look from this suspicion on}
  alarmed_at: {type: fraction, default: 0.9, doc: Give chase from this suspicion on}
  patience: {type: number, default: 2, min: 0, doc: Seconds for which to keep at a cold trail}

states:
  patrol:
  wary:
    states:
      investigate:
      chase:

transitions:
  - {name: heard_something, from: patrol, to: investigate, event: noise}
  - {name: saw_something, from: patrol, to: investigate, when: suspicion >= curious_at}
  - {name: intruder, from: investigate, to: chase, when: sees_player and suspicion >= alarmed_at}
  - {name: lost_them, from: chase, to: investigate, when: not sees_player, for: patience}
  - {name: only_the_wind, from: investigate, to: patrol, when: suspicion < curious_at, for: patience}
