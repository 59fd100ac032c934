package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// banking launches interceptors ahead of need and parks them, so that more can set off on one
// tick than the launcher could fire. One that loses its target before its first move stays put.
type banking struct{ plan *plan.Plan }

func (s banking) Act(obs *game.Observation, intent *game.Intent) {
	if len(obs.Tracks) == 0 {
		return // a launch has to name a live drone
	}
	for len(intent.Launch) < s.plan.Short && canLaunch(obs, intent) {
		id := obs.NextInterceptor() + game.ID(len(intent.Launch))
		intent.Launch = append(intent.Launch, obs.Tracks[0].ID)
		intent.Retarget = append(intent.Retarget, game.Retarget{Interceptor: id, Target: game.None})
	}
}
