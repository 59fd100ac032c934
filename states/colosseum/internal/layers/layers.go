// Package layers plans the convergence defence. Drones that fly at one point crowd together
// as they near it, so every interceptor is held until the last tick on which the launcher can
// still get them all away, and is aimed where its blast covers the most.
package layers

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// Settings are the chart's parameters of the same names.
type Settings struct {
	Filter struct {
		RangeGain, SpeedGain, VelocityGain, BearingGain float64
		Memory                                          int
	}
	Closing struct{ Speed, Range, Slowest, Fastest float64 }
	Layers  struct {
		FirstMargin, SecondMargin, Lead, Cover, UrgentBonus float64
		Depth                                               int
	}
	Gun struct{ Range, CoveredDelay, StrikerBonus, Slowest float64 }
}

// Planner is the convergence defence. Its zero value is ready once Settings are filled in.
type Planner struct {
	Settings Settings

	filters map[game.ID]filter
	threats []threat  // every track but the known decoys
	closing []*threat // those of them that are coming in
	needy   []*threat // scratch for grouping
	groups  []group
}

// Forget drops what was learned of the last match's drones.
func (p *Planner) Forget() { clear(p.filters) }

// Plan implements plan.Planner.
func (p *Planner) Plan(obs *game.Observation, out *plan.Plan) {
	p.assess(obs)
	out.Threats, out.Closing = len(p.threats), len(p.closing)
	p.guide(obs.Interceptors, out)
	// The gun goes by what is in flight, so it chooses before the layers add their own cover.
	if obs.Ammo > 0 {
		out.Gun = p.gunTarget()
	}
	p.schedule(obs.Stock, out)
}
