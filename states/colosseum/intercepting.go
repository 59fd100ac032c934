package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// intercepting is the tier that guides the interceptors already in flight.
type intercepting struct{ plan *plan.Plan }

func (s intercepting) Act(_ *game.Observation, intent *game.Intent) {
	intent.Retarget = append(intent.Retarget, s.plan.Guidance...)
}
