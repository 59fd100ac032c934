package colosseum

import (
	"cmp"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// chase is the planner of the simplest doctrine. It believes each report and remembers nothing.
type chase struct {
	settings struct {
		Chase struct{ Identify, Retarget bool }
		Gun   struct{ Range float64 }
	}
	unchased []game.Track // nearest first
}

// Plan implements plan.Planner. Every track is a threat, since the gun will take any.
func (c *chase) Plan(obs *game.Observation, out *plan.Plan) {
	out.Threats = len(obs.Tracks)
	c.unchased = c.unchased[:0]
	for _, track := range obs.Tracks {
		chased := slices.ContainsFunc(obs.Interceptors, func(it game.Interceptor) bool { return it.Target == track.ID })
		if !chased && (track.Class == game.Striker || !c.settings.Chase.Identify) {
			c.unchased = append(c.unchased, track)
		}
	}
	slices.SortFunc(c.unchased, byRange)
	if obs.Ammo > 0 {
		out.Gun = c.gunTarget(obs.Tracks)
	}
}

// gunTarget returns the nearest track in range. A defender that identifies leaves decoys for last.
func (c *chase) gunTarget(tracks []game.Track) game.ID {
	var best game.Track
	for _, track := range tracks {
		if track.Pos.Len() <= c.settings.Gun.Range && (best.ID == game.None || c.before(track, best)) {
			best = track
		}
	}
	return best.ID
}

func (c *chase) before(a, b game.Track) bool {
	if c.settings.Chase.Identify && (a.Class == game.Decoy) != (b.Class == game.Decoy) {
		return b.Class == game.Decoy
	}
	return byRange(a, b) < 0
}

func byRange(a, b game.Track) int { return cmp.Compare(a.Pos.Dot(a.Pos), b.Pos.Dot(b.Pos)) }
