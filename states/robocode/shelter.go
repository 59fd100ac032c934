package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/surf"
	"example.com/botd/scoring/wave"
)

// aimForShelter weighs each heading's chance of a hit against the danger that
// its shadows take from the enemy's waves, and picks the shot and the route together.
func (g *gun) aimForShelter(o *observation, next robocode.Motion) {
	const reach = 1.15
	s, final := &g.settings.Gun, g.plan.clock == o.Clock+1
	span, origin, headings := risk.Around(0, reach), next.Pos, 18
	if final {
		headings *= 2
		hull := geom.Wrap(next.Heading - o.Self.Heading)
		left, _ := o.Rules.Swivel(hull, math.Pi, 0)
		right, _ := o.Rules.Swivel(hull, -math.Pi, 0)
		a, b := g.shot.Factor(o.Self.Gun+left), g.shot.Factor(o.Self.Gun+right)
		if span = span.Overlap(risk.Span{Low: min(a, b), High: max(a, b)}); span.Width() == 0 {
			return
		}
	} else if route := g.planner.Route(o.Clock); len(route) > 1 {
		origin = route[1].Pos
	}

	power, half := g.plan.power, g.shot.HalfWidth()
	prize := firepower.Swing(power)
	bestValue, bestShelter := math.Inf(-1), surf.Shelter{}
	try := func(factor float64) {
		heading := g.shot.Heading(factor)
		bullet := wave.NewBullet(origin, heading, power, g.plan.clock)
		shelter := g.planner.Shelter(&bullet, g.plan.clock-1)
		chance := min(1, g.spread.Mass(risk.Around(factor, half/4))*4*hullSweep)
		if value := chance*prize - s.Shelter*shelter.Risk; value > bestValue {
			bestValue, bestShelter, g.plan.heading = value, shelter, heading
		}
	}
	if peak := g.spread.Peak(); span.Contains(peak) {
		try(peak)
	}
	offset := g.dice.Float64()
	for k := range headings {
		try(span.Low + span.Width()*(float64(k)+offset)/float64(headings))
	}
	g.planner.Take(bestShelter)
}

// hullSweep is how much wider than a hull at rest the headings that hit a tank usually are.
const hullSweep = 1.3
