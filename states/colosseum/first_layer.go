package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// firstLayer gives each group of closing threats its first blast.
type firstLayer struct{ plan *plan.Plan }

func (s firstLayer) Act(obs *game.Observation, intent *game.Intent) {
	send(s.plan.First, s.plan, obs, intent)
}
