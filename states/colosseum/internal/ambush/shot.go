package ambush

import (
	"math"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// negligible is a chance too small to follow up.
const negligible = 0.05

// wanderMoves is how far ahead a forecast goes on losing accuracy. A later shot is aimed anew before it leaves.
const wanderMoves = 4

// shot is one way to use one interceptor, and what it is expected to destroy.
type shot struct {
	interceptor game.ID // None for one that is parked or in stock
	delay       int     // ticks before it sets off
	via         *threat // what it steers at on its first move
	target      *threat // and from then on
	hits        []hit
	bound       float64 // its worth when last weighed, which later choices hardly ever raise
}

// hit is what a shot does to one threat, for each unit of the threat's risk.
type hit struct {
	threat         *threat
	relief, regret float64
	now            float64 // the chance of a kill on this very tick
}

// clearShots starts a new set of candidates.
func (p *Planner) clearShots() { p.shots, p.hits = p.shots[:0], p.hits[:0] }

// addRoutes lists the shots of an interceptor that moves on this tick. Only its own target sets
// it off, so it can steer at one threat to come upon another from the side that catches more.
func (p *Planner) addRoutes(interceptor game.ID, from geom.Vec) {
	reach := p.Settings.Shot.Detour
	for i := range p.threats {
		via := &p.threats[i]
		// This move is known exactly, for it steers by the report in hand.
		next := from.Add(game.Pursue(from, via.track.Pos, via.track.Vel))
		for j := range p.threats {
			if target := &p.threats[j]; i == j || next.DistSq(target.path[2].pos) <= reach*reach {
				p.addShot(shot{interceptor: interceptor, via: via, target: target}, next)
			}
		}
	}
}

// addShot flies a shot on from the end of its first move and, if it can destroy anything,
// lists it as a candidate.
func (p *Planner) addShot(s shot, at geom.Vec) {
	settings := &p.Settings.Shot
	first := len(p.hits)
	intact := 1.0 // the chance that the fuse has not yet fired
	aim, miss := s.via, settings.TrackError
	for move := s.delay + 1; ; move++ {
		if fuse := intact * aim.inBlast(at, move, miss); fuse > negligible {
			p.addBlast(first, aim, at, move, miss, fuse)
			intact -= fuse
		}
		aim, miss = s.target, settings.SteeringError
		if intact <= 2*negligible || move == min(horizon, s.delay+settings.Moves) || aim.path[move+1].aloft == 0 {
			break
		}
		at = at.Add(aim.pursuit(at, move+1))
	}
	if s.hits = p.hits[first:]; len(s.hits) > 0 {
		s.bound = math.Inf(1)
		p.shots = append(p.shots, s)
	}
}

// pursuit returns a later move of an interceptor that steers at the threat.
func (t *threat) pursuit(from geom.Vec, move int) geom.Vec {
	before := t.path[move-1].pos
	return game.Pursue(from, before, t.path[move].pos.Sub(before))
}

// addBlast adds a blast, which happens with the chance fuse, to the hits from first on.
func (p *Planner) addBlast(first int, target *threat, centre geom.Vec, move int, miss, fuse float64) {
	for i := range p.threats {
		t := &p.threats[i]
		caught := fuse
		if t != target {
			caught *= t.inBlast(centre, move, miss)
		}
		if caught <= negligible {
			continue
		}
		h := p.hitOn(t, first)
		h.relief += caught * t.path[move].relief
		h.regret += caught * t.path[move].regret
		if move == 1 {
			h.now = caught * game.BlastKillChance
		}
	}
}

// hitOn returns the threat's entry among the hits from first on, adding one if need be.
func (p *Planner) hitOn(t *threat, first int) *hit {
	for i := first; i < len(p.hits); i++ {
		if p.hits[i].threat == t {
			return &p.hits[i]
		}
	}
	p.hits = append(p.hits, hit{threat: t})
	return &p.hits[len(p.hits)-1]
}

// inBlast returns the chance that, after this move, the threat is within a blast of the centre.
func (t *threat) inBlast(centre geom.Vec, move int, miss float64) float64 {
	miss += t.wander * float64(min(move, wanderMoves))
	offset, reach := t.path[move].pos.Sub(centre), game.BlastRadius+spread*miss
	if offset.Dot(offset) >= reach*reach {
		return 0
	}
	return chance(game.BlastRadius-offset.Len(), miss) * t.path[move].aloft
}
