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
	wander  float64               // the error that each move adds to the forecast
	risk    float64               // the harm still expected of it after the shots chosen so far, in hits
	exposed float64               // the same, counting only shots that are too far along to be spared
	crowd   float64               // how many threats share the blast planned for it
}

// waypoint is a threat's forecast for the end of one move.
type waypoint struct {
	pos    geom.Vec
	radius float64
	aloft  float64 // the chance that it has not landed before this move
	relief float64 // the share of its risk that a blast on this move removes
	appeal float64
	regret float64 // what a blast on this move costs by being too late for another try, or too early for the gun
}

// assess updates the estimates, prices an interceptor and forecasts the threats that are near.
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
			p.forecast(&p.threats[len(p.threats)-1], &e)
		}
	}
}

func (p *Planner) forecast(t *threat, e *estimate) {
	s := &p.Settings.Shot
	course, doubt := e.course(&p.Settings), math.Sqrt(e.variance)
	if !e.diving {
		t.wander = s.Wander
	}
	t.path[0] = waypoint{pos: e.pos, radius: e.pos.Len(), aloft: 1}
	trust := 1 + s.Haste/(1+movesLeft(t.path[0].radius)/s.Soon)
	for move := 1; move <= horizon; move++ {
		last, next := &t.path[move-1], &t.path[move]
		next.aloft = 1 // on the first move, since radar has just reported it
		if move > 1 {
			next.aloft = min(last.aloft, chance(last.radius-game.AssetRadius, doubt))
		}
		next.appeal = trust
		trust *= s.Patience
		next.pos = advance(last.pos, course)
		next.radius = next.pos.Len()
		next.relief = 1 - (1-game.BlastKillChance)*p.survivorCost(next.radius, doubt)
		next.regret = s.Caution*(1-next.relief) + s.Early*p.price*movesLeft(next.radius)
	}
	least := 9.0
	for move := 1; move <= horizon; move++ {
		if t.path[move].aloft > 0.5 {
			least = min(least, t.path[move].regret)
		}
	}
	for move := 1; move <= horizon; move++ {
		t.path[move].regret = max(t.path[move].regret-s.Sunk*least, 0)
	}
}

// survivorCost returns the harm expected of a threat that outlives a blast at this radius:
// another interceptor if there is time for one, and a hit if not. Each try takes two moves.
func (p *Planner) survivorCost(radius, doubt float64) float64 {
	leak := 1.0
	for margin := radius - game.AssetRadius - game.DroneSpeed; margin > -spread*doubt; margin -= 2 * game.DroneSpeed {
		leak *= 1 - p.Settings.Shot.Retry*chance(margin, doubt)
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
