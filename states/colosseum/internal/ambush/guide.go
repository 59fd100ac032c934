package ambush

import (
	"cmp"
	"math"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/states/colosseum/internal/plan"
)

// guide gives every interceptor in flight its best route afresh, and lists the parked ones.
func (p *Planner) guide(obs *game.Observation, out *plan.Plan) {
	p.clearShots()
	for _, it := range obs.Interceptors {
		if p.parked(it) {
			out.Parked = append(out.Parked, it.ID)
		} else {
			p.addRoutes(it.ID, it.Pos)
		}
	}
	price := p.price * p.Settings.Price.Aloft
	for s := p.best(price); s != nil; s = p.best(price) {
		s.choose()
		order := game.Retarget{Interceptor: s.interceptor, Target: s.via.track.ID}
		out.Guidance = append(out.Guidance, order)
		p.shots = slices.DeleteFunc(p.shots, func(other shot) bool { return other.interceptor == order.Interceptor })
	}
	for _, it := range obs.Interceptors {
		guided := slices.ContainsFunc(out.Guidance, func(order game.Retarget) bool { return order.Interceptor == it.ID })
		if guided || p.parked(it) {
			continue
		}
		target := homeward(it.Pos, obs.Tracks)
		if p.expiring(it) {
			target = cmp.Or(quarry(it, obs.Tracks, out.Guidance), target)
		}
		out.Guidance = append(out.Guidance, game.Retarget{Interceptor: it.ID, Target: target})
	}
}

// parked reports whether an interceptor has never moved, and can go on waiting.
func (p *Planner) parked(it game.Interceptor) bool {
	return it.Target == game.None && it.Pos == geom.Vec{} && !p.expiring(it)
}

// expiring reports whether an interceptor must go out to a threat, since none may come to it in its lifetime.
func (p *Planner) expiring(it game.Interceptor) bool { return it.Age >= p.Settings.Bank.Patience }

// quarry returns the threat that an expiring interceptor should chase, at any range: of those
// that no other is chasing, the one it has or else the nearest.
func quarry(it game.Interceptor, tracks []game.Track, orders []game.Retarget) game.ID {
	best, nearest := game.None, math.Inf(1)
	for _, track := range tracks {
		if track.Class == game.Decoy || slices.ContainsFunc(orders, func(order game.Retarget) bool { return order.Target == track.ID }) {
			continue
		}
		if track.ID == it.Target {
			return track.ID
		}
		if distance := it.Pos.DistSq(track.Pos); distance < nearest {
			best, nearest = track.ID, distance
		}
	}
	return best
}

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
