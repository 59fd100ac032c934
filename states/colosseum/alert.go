package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// alert is the tier that works the gun.
type alert struct{ plan *plan.Plan }

func (s alert) Act(_ *game.Observation, intent *game.Intent) { intent.Gun = s.plan.Gun }
