package colosseum

import (
	"slices"

	game "example.com/botd/games/colosseum"
)

// chasing gives each threat one interceptor as soon as it can, nearest first.
type chasing struct{ chase *chase }

func (s chasing) Act(obs *game.Observation, intent *game.Intent) {
	waiting := s.chase.unchased
	for _, it := range obs.Interceptors {
		orphan := !slices.ContainsFunc(obs.Tracks, func(t game.Track) bool { return t.ID == it.Target })
		if orphan && s.chase.settings.Chase.Retarget && len(waiting) > 0 {
			intent.Retarget = append(intent.Retarget, game.Retarget{Interceptor: it.ID, Target: waiting[0].ID})
			waiting = waiting[1:]
		}
	}
	for ; len(waiting) > 0 && canLaunch(obs, intent); waiting = waiting[1:] {
		intent.Launch = append(intent.Launch, waiting[0].ID)
	}
}
