servers:
  - url: ws://127.0.0.1:7654
    secret_env: TANK_ROYALE_SECRET
    bots:
      - by-the-book
      - {character: rammer, count: 2, name: Goat}

  - url: tremulous://127.0.0.1:30720
    maps: . # the folder with the server's .pk3 files
    bots:
      - {character: soldier, count: 3}
      - character: engineer
        name: Spanner
        set: {rush.threshold: 20}
