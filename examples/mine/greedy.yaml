description: Digs until the roof falls.
extends: timid.yaml
haul.load: 90
dig.effort: 1
