// Package ambush plans the warden's defence. It flies every possible shot ahead of time, by the
// game's own rules, and takes those that remove the most risk. Interceptors that the launcher's
// cap would make late are launched early and parked at the origin until their shot is due.
package ambush

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// horizon is how many moves are forecast: enough to empty the launcher and fly the last shot.
const horizon = game.InterceptorStock/game.InterceptorsPerTick + 6

// Settings are the chart's parameters of the same names.
type Settings struct {
	Reckoning struct {
		Gain, Turn, Dive, Drift float64
		Settle                  int
	}
	Shot struct {
		TrackError, SteeringError, Wander, Window, Detour float64
		Moves                                             int
	}
	Timing struct{ Retry, Caution, Early, Lone, Sunk, Haste, Soon float64 }
	Price  struct{ Lowest, Highest, Step, Need, GunShare, Aloft float64 }
	Bank   struct {
		Margin   float64
		Patience int
	}
	Rationing struct{ Near, Plenty, Crowding, Urgency float64 }
}

// Planner is the warden's defence. Its zero value is ready once Settings are filled in.
type Planner struct {
	Settings Settings

	estimates map[game.ID]estimate
	threats   []threat // those near enough to matter within the horizon
	price     float64  // of an interceptor on this tick, in hits on the asset
	shots     []shot   // the candidates being weighed
	hits      []hit    // storage for their effects
}

// Forget drops what was learned of the last match's drones.
func (p *Planner) Forget() {
	clear(p.estimates)
	p.price = 0
}

// Plan implements plan.Planner.
func (p *Planner) Plan(obs *game.Observation, out *plan.Plan) {
	p.assess(obs, out)
	p.guide(obs, out)
	p.schedule(obs.Stock, out)
	if obs.Ammo > 0 {
		out.Gun = p.gunTarget(obs.Ammo)
	}
}
