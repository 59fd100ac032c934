description: Keeps far away, fires light shots, holds a reserve and never rams.
extends: by-the-book

drive: {distance: 700, retreat: 55}
flee.enabled: true
power: {usual: 0.95, most: 2, low_energy: 50}
ram: {finisher_energy: 0, desperation_energy: 0, floor_energy: 5}
