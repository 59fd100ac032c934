package ambush

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// negligible is a chance too small to follow up.
const negligible = 0.05

// shot is one way to use one interceptor, and what it is expected to destroy.
type shot struct {
	interceptor game.ID // None for one that is parked or in stock
	target      *threat
	delay       int // ticks before it sets off
	hits        []hit
}

// hit is a shot's chance of destroying one threat on one move.
type hit struct {
	threat *threat
	chance float64
	timing float64 // what a kill on that move is worth, from 0 to 1
}

// clearShots starts a new set of candidates.
func (p *Planner) clearShots() { p.shots, p.hits = p.shots[:0], p.hits[:0] }

// addShot flies a shot from a point and, if it can destroy anything, lists it as a candidate.
func (p *Planner) addShot(s shot, from geom.Vec) {
	first := len(p.hits)
	intact := 1.0 // the chance that the fuse has not yet fired
	for move := s.delay + 1; move <= min(horizon, s.target.arrival+1) && intact > negligible; move++ {
		// This tick's move is known exactly, for it steers by the report in hand.
		pos, vel, miss := s.target.track.Pos, s.target.track.Vel, p.Settings.Shot.TrackError
		if move > 1 {
			pos, vel, miss = s.target.after(move-1), s.target.vel, p.Settings.Shot.SteeringError
		}
		from = from.Add(game.Pursue(from, pos, vel))
		if fuse := intact * p.inBlast(s.target, from, move, miss); fuse > negligible {
			p.addBlast(s.target, from, move, miss, fuse)
			intact -= fuse
		}
	}
	if s.hits = p.hits[first:]; len(s.hits) > 0 {
		p.shots = append(p.shots, s)
	}
}

// addBlast records the hits of a blast that happens with the chance fuse.
func (p *Planner) addBlast(target *threat, centre geom.Vec, move int, miss, fuse float64) {
	for i := range p.threats {
		t := &p.threats[i]
		caught := fuse
		if t != target {
			caught *= p.inBlast(t, centre, move, miss)
		}
		if caught > negligible {
			p.hits = append(p.hits, hit{threat: t, chance: caught * game.BlastKillChance, timing: p.timing(t, move)})
		}
	}
}

// inBlast returns the chance that, after this move, the threat is within a blast of the centre.
func (p *Planner) inBlast(t *threat, centre geom.Vec, move int, miss float64) float64 {
	offset, reach := t.after(move).Sub(centre), game.BlastRadius+spread*miss
	if offset.Dot(offset) >= reach*reach {
		return 0
	}
	return chance(game.BlastRadius-offset.Len(), miss) * t.aloft(move, p.Settings.Shot.TrackError)
}

// timing values a kill by the ticks that it leaves. Too few allow no second try;
// too many waste the gun's chances and the crowding still to come.
func (p *Planner) timing(t *threat, move int) float64 {
	s := &p.Settings.Shot
	left := max(t.arrival-move, 0)
	if left < s.Ideal {
		return s.Late + (1-s.Late)*float64(left)/float64(s.Ideal)
	}
	return max(1-s.Early*float64(left-s.Ideal), s.Passing)
}

// worth returns the kills that a shot adds to those already chosen, weighted by their timing.
func worth(s *shot) float64 {
	total := 0.0
	for _, h := range s.hits {
		total += h.threat.risk * h.chance * h.timing
	}
	return total
}

// best returns the candidate of the highest value, or nil if none is above the price.
func (p *Planner) best(value func(*shot) float64, price float64) *shot {
	var best *shot
	for i := range p.shots {
		if v := value(&p.shots[i]); v > price {
			best, price = &p.shots[i], v
		}
	}
	return best
}

// choose takes a shot's kills off the risk that the later ones are valued by.
func (s *shot) choose() {
	kills := 0.0
	for _, h := range s.hits {
		kills += h.threat.risk * h.chance
	}
	for _, h := range s.hits {
		t := h.threat
		t.crowd = max(t.crowd, kills*t.risk*h.chance)
		t.risk *= 1 - h.chance
		if s.delay == 0 {
			t.exposed *= 1 - h.chance
		}
	}
}
