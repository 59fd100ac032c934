description: A sparring partner that drives in circles and fires heavy shots head-on.
extends: sitting-duck

patrol: {speed: 5, turn: 6}
gun: {enabled: true, jitter: 0}
power.usual: 3
