package ambush

import (
	"math"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/states/colosseum/internal/plan"
)

// threat is a drone that may be a striker, with its forecast.
type threat struct {
	track   game.Track
	path    [horizon + 1]waypoint // by move; 0 is now
	doubt   float64               // the standard error of its position
	wander  float64               // the error that each move adds to the forecast
	urgency float64               // 1, and more the sooner it can land
	risk    float64               // the harm still expected of it after the shots chosen so far, in hits
	exposed float64               // the chance that it outlives this tick's blasts
	crowd   float64               // how many threats share the blast planned for it
}

// waypoint is a threat's forecast for the end of one move.
type waypoint struct {
	pos    geom.Vec
	radius float64
	aloft  float64 // the chance that it has not landed before this move
	relief float64 // the share of its risk that a blast on this move removes
	regret float64 // what that blast loses by being too late for another try, or too early for the gun
}

// assess updates the estimates, and forecasts the threats that are near.
func (p *Planner) assess(obs *game.Observation, out *plan.Plan) {
	p.price = geom.Clamp(p.price, p.Settings.Price.Lowest, p.Settings.Price.Highest)
	p.threats = p.threats[:0]
	reach := max(game.GunRange+game.DroneSpeed, p.Settings.Shot.Window+horizon*game.DroneSpeed)
	for i := range obs.Tracks {
		track := &obs.Tracks[i]
		if track.Class == game.Decoy {
			continue
		}
		out.Threats++
		e := p.reckon(track, obs.Tick)
		if e.course(&p.Settings).X > game.DroneSpeed/2 {
			out.Closing++
		}
		if e.pos.Len() <= reach {
			p.threats = append(p.threats, threat{track: *track, risk: 1, exposed: 1, crowd: 1})
			p.threats[len(p.threats)-1].forecast(&e, &p.Settings)
		}
	}
	for i := range p.threats {
		p.rateMoves(&p.threats[i])
	}
}

// forecast flies the threat on along its course.
func (t *threat) forecast(e *estimate, s *Settings) {
	if t.doubt = math.Sqrt(e.variance); !e.diving {
		t.wander = s.Shot.Wander
	}
	course := e.course(s)
	t.path[0] = waypoint{pos: e.pos, radius: e.pos.Len(), aloft: 1}
	for move := 1; move <= horizon; move++ {
		last := &t.path[move-1]
		pos, aloft := advance(last.pos, course), last.aloft
		if move > 1 { // it is certain to make the first, since radar has just reported it
			aloft = min(aloft, chance(last.radius-game.AssetRadius, t.doubt))
		}
		t.path[move] = waypoint{pos: pos, radius: pos.Len(), aloft: aloft}
	}
}

// rateMoves says how good a time each move is to strike the threat.
func (p *Planner) rateMoves(t *threat) {
	s := &p.Settings.Timing
	t.urgency = 1 + s.Haste/(1+movesLeft(t.path[0].radius)/s.Soon)
	// The fewer threats share the gun, the likelier it is to save this interceptor.
	early := p.price * (s.Early + s.Lone/float64(len(p.threats)))
	least := math.Inf(1)
	for move := 1; move <= horizon; move++ {
		w := &t.path[move]
		w.relief = 1 - (1-game.BlastKillChance)*p.survivorCost(w.radius, t.doubt)
		w.regret = s.Caution*(1-w.relief) + early*movesLeft(w.radius)
		if w.aloft > 0.5 {
			least = min(least, w.regret)
		}
	}
	// What no choice can avoid must not put a threat with only poor shots left at the back of the queue.
	for move := 1; move <= horizon; move++ {
		t.path[move].regret = max(t.path[move].regret-s.Sunk*least, 0)
	}
}

// survivorCost returns the harm expected of a threat that outlives a blast at this radius:
// another interceptor if there is time for one, and a hit if not. Each try takes two moves.
func (p *Planner) survivorCost(radius, doubt float64) float64 {
	leak := 1.0
	for margin := radius - game.AssetRadius - game.DroneSpeed; margin > -spread*doubt; margin -= 2 * game.DroneSpeed {
		leak *= 1 - p.Settings.Timing.Retry*chance(margin, doubt)
	}
	return leak + (1-leak)*p.price
}

// movesLeft returns the fewest moves in which a drone at this radius can reach the asset.
func movesLeft(radius float64) float64 { return max(radius-game.AssetRadius, 0) / game.DroneSpeed }

// spread is how many standard errors of margin count as certainty.
const spread = 2.5

// chance returns how likely a margin is to be positive, given its standard error.
// A smooth step stands in for the normal distribution, and has no tails to compute.
func chance(margin, standardError float64) float64 {
	x := geom.Clamp(0.5+margin/(2*spread*standardError), 0, 1)
	return x * x * (3 - 2*x)
}
