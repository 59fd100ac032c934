package ambush

import (
	"math"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/states/colosseum/internal/plan"
)

// guide gives every interceptor in flight its best target afresh, and lists the parked ones.
func (p *Planner) guide(obs *game.Observation, out *plan.Plan) {
	p.clearShots()
	for _, it := range obs.Interceptors {
		if parked(it) && !p.expiring(it) {
			out.Parked = append(out.Parked, it.ID)
			continue
		}
		p.addRoutes(it.ID, it.Pos)
	}
	price := p.price * p.Settings.Price.Aloft
	for s := p.best(price); s != nil; s = p.best(price) {
		p.choose(s)
		order := game.Retarget{Interceptor: s.interceptor, Target: s.via.track.ID}
		out.Guidance = append(out.Guidance, order)
		p.shots = slices.DeleteFunc(p.shots, func(other shot) bool { return other.interceptor == order.Interceptor })
	}
	for _, it := range obs.Interceptors {
		guided := slices.ContainsFunc(out.Guidance, func(order game.Retarget) bool { return order.Interceptor == it.ID })
		if !guided && !parked(it) {
			out.Guidance = append(out.Guidance, game.Retarget{Interceptor: it.ID, Target: homeward(it.Pos, obs.Tracks)})
		}
	}
}

// parked reports whether an interceptor has never had a target, and so has never moved.
func parked(it game.Interceptor) bool { return it.Target == game.None && it.Pos == geom.Vec{} }

// expiring reports whether an interceptor should take any shot rather than wait for a good one.
func (p *Planner) expiring(it game.Interceptor) bool { return it.Age >= p.Settings.Bank.Patience }

// homeward returns the track to steer at so as to end this move nearest the origin.
// An interceptor that has moved cannot stop, so this is how one with nothing to do waits.
func homeward(from geom.Vec, tracks []game.Track) game.ID {
	best, nearest := game.None, math.Inf(1)
	for _, track := range tracks {
		if distance := from.Add(game.Pursue(from, track.Pos, track.Vel)).Len(); distance < nearest {
			best, nearest = track.ID, distance
		}
	}
	return best
}
