description: Needs a good look before he stirs.
chart: stealth.yaml
meter: {rise: 0.25, fall: 0.25}
