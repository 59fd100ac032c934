#!/usr/bin/env python3
"""A thief walks past two guards. Starts `botd serve` and talks to it through pipes."""

import json
import pathlib
import subprocess

TICK = 0.25  # seconds

botd = subprocess.Popen(
    ["botd", "serve", "--characters", pathlib.Path(__file__).parent],
    stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8",
)


def ask(op, **request):
    print(json.dumps({"op": op, **request}), file=botd.stdin, flush=True)
    reply = json.loads(botd.stdout.readline())
    if not reply["ok"]:
        raise RuntimeError(reply["error"])
    return reply


suspicion = {"watchman": 0.0, "bloodhound": 0.0}
for guard in suspicion:
    ask("spawn", bot=guard, character=guard)

for tick in range(80):
    now = tick * TICK
    if tick % 4 == 0:  # asking again now and then picks up a saved file
        params = {guard: ask("params", bot=guard)["params"] for guard in suspicion}

    in_sight = 1 <= now < 3
    bots = []
    for guard, level in suspicion.items():
        rate = params[guard]["meter.rise"] if in_sight else -params[guard]["meter.fall"]
        suspicion[guard] = min(1, max(0, level + rate * TICK))
        bots.append({
            "bot": guard,
            "facts": {"suspicion": suspicion[guard], "sees_player": in_sight},
            "events": ["noise"] if now == 14 else [],
        })

    for bot in ask("step", time=now, bots=bots)["bots"]:
        if "taken" in bot:  # here a game would change the guard's animation and route
            print(f"{now:5.2f} {bot['bot']}: {bot['state'][0]} ({bot['taken'][0]})")

botd.stdin.close()
botd.wait()
