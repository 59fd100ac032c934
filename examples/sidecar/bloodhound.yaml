description: Quick to suspect and slow to forget.
extends: watchman.yaml
meter: {rise: 1, fall: 0.125}
patience: 3
