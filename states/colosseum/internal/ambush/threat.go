package ambush

import (
	"math"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/states/colosseum/internal/plan"
)

// never is the arrival of a threat whose course misses the asset.
const never = math.MaxInt32

// threat is a drone that may be a striker, with its forecast.
type threat struct {
	track    game.Track
	pos, vel geom.Vec
	arrival  int     // the move that brings it to the asset; this tick's is move 1
	risk     float64 // the chance that it survives the shots chosen so far
	exposed  float64 // the same, counting only shots that have left or leave now
	crowd    float64 // the kills expected of the blast planned for it
}

// assess updates the estimates and lists the threats.
func (p *Planner) assess(obs *game.Observation, out *plan.Plan) {
	p.threats = p.threats[:0]
	for i := range obs.Tracks {
		track := &obs.Tracks[i]
		if track.Class == game.Decoy {
			continue
		}
		e := p.reckon(track, obs.Tick)
		t := threat{track: *track, pos: e.pos, vel: e.velocity(&p.Settings), risk: 1, exposed: 1, crowd: 1}
		if t.arrival = arrival(t.pos, t.vel); t.arrival != never {
			out.Closing++
		}
		p.threats = append(p.threats, t)
	}
	out.Threats = len(p.threats)
}

// arrival returns the move on which a straight flight enters the asset, or never.
func arrival(pos, vel geom.Vec) int {
	heading := vel.Unit()
	along, across := -pos.Dot(heading), pos.Cross(heading)
	if along <= 0 || math.Abs(across) > game.AssetRadius {
		return never
	}
	toEdge := along - math.Sqrt(game.AssetRadius*game.AssetRadius-across*across)
	return max(int(math.Ceil(toEdge/game.DroneSpeed)), 1)
}

// after returns where the threat will be after so many moves.
func (t *threat) after(moves int) geom.Vec { return t.pos.Add(t.vel.Scale(float64(moves))) }

// aloft returns the chance that the threat has not landed before this move.
func (t *threat) aloft(move int, trackError float64) float64 {
	switch {
	case move == 1 || move < t.arrival:
		return 1
	case move > t.arrival+1:
		return 0
	}
	return chance(t.after(move-1).Len()-game.AssetRadius, trackError)
}

// spread is how many standard errors of margin count as certainty.
const spread = 2.5

// chance returns how likely a margin is to be positive, given its standard error.
// A smooth step stands in for the normal distribution, and has no tails to compute.
func chance(margin, standardError float64) float64 {
	x := geom.Clamp(0.5+margin/(2*spread*standardError), 0, 1)
	return x * x * (3 - 2*x)
}
