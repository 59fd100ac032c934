package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// secondLayer spends spare interceptors, close in, on threats that may outlive the first layer.
type secondLayer struct{ plan *plan.Plan }

func (s secondLayer) Act(obs *game.Observation, intent *game.Intent) {
	send(s.plan.Second, s.plan, obs, intent)
}
