package colosseum

import (
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// canLaunch reports whether the cap and the stock allow one more launch on this tick.
func canLaunch(obs *game.Observation, intent *game.Intent) bool {
	return len(intent.Launch) < min(game.InterceptorsPerTick, obs.Stock)
}

// send sets an interceptor off at each target, for as long as there are any to be had.
// Parked ones go first, unless later shots are counting on them.
func send(targets []game.ID, p *plan.Plan, obs *game.Observation, intent *game.Intent) {
	for _, target := range targets {
		switch {
		case canLaunch(obs, intent) && (len(p.Parked) == 0 || len(intent.Launch) < p.Short):
			intent.Launch = append(intent.Launch, target)
		case len(p.Parked) > 0:
			intent.Retarget = append(intent.Retarget, game.Retarget{Interceptor: p.Parked[0], Target: target})
			p.Parked = slices.Delete(p.Parked, 0, 1)
		}
	}
}
