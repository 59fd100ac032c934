// Package surf plans a Robocode tank's way through the waves in the air.
//
// A plan has one leg for each wave, and a leg changes its throttle at most once.
// A beam search simulates legs exactly and keeps the safest that differ. With no
// changes of throttle on the first wave, that is true surfing: forward, back or stop.
package surf

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/wave"
)

// MaxWaves is the most waves that a plan looks at.
const MaxWaves = 4

// Threat is an enemy's wave and what is believed of its bullet.
type Threat struct {
	*wave.Wave
	Profile *risk.Profile
	Cover   *risk.Cover
	// Swept is what the hull has already covered.
	Swept  wave.Arc
	Weight float64
}

// Search is how a personality plans.
type Search struct {
	// Stride is the turns between the changes of throttle tried on the first wave,
	// and LaterStride on the others. At 0 none is tried.
	Stride, LaterStride int
	// Beam is how many plans go on to the next wave.
	Beam int
	// Horizon is the most turns simulated for one wave.
	Horizon int
}

// Date is a place to be at a clock. Missing it by dateRange or more adds Worth to a plan's risk.
type Date struct {
	Clock int
	Pos   geom.Vec
	Worth float64
}

const dateRange = 60

// Scene is what a plan starts from.
type Scene struct {
	Rules   *robocode.Rules
	Clock   int
	Self    robocode.Motion
	Enemy   geom.Vec
	Threats []Threat // soonest first, from 1 to MaxWaves
	Dates   []Date
	Driver  *Driver
	Risk    *risk.Weights
	Search  *Search
}

// leg is the throttle before and from the clock at.
type leg struct {
	before, after int8
	at            int
}

func (l leg) throttle(clock int) int8 {
	if clock < l.at {
		return l.before
	}
	return l.after
}

// trial is a body on its way through the threats.
type trial struct {
	Body
	clock  int
	missed float64 // the risk from dates
	arcs   [MaxWaves]wave.Arc
	passed [MaxWaves]bool
}

// plan is a trial that has passed some of the threats.
type plan struct {
	trial
	legs  [MaxWaves]leg
	spans [MaxWaves]risk.Span
	risk  float64
}

// Step is one turn of a route: an order, and where it leaves the tank.
type Step struct {
	Order
	Pos geom.Vec
}

// Planner finds routes. The zero Planner has none, and none allocates once it is warm.
type Planner struct {
	Scene
	beam, plans []plan
	chosen      plan
	chosenFor   [MaxWaves]int // when the waves of the chosen legs were fired
	route       []Step
	shadows     []risk.Shadow
	reliefs     []relief
}

// Route returns the steps that are left at a clock.
func (p *Planner) Route(clock int) []Step {
	return p.route[min(max(0, clock-p.Clock), len(p.route)):]
}

// OnRoute reports whether a tank is where the route expects it, with steps to go.
func (p *Planner) OnRoute(clock int, at geom.Vec) bool {
	done := clock - p.Clock
	return done > 0 && done < len(p.route) && p.route[done-1].Pos.DistSq(at) < 1e-4
}

// Plan searches the Scene for the safest route. The legs of the last route are
// tried again, and a turn earlier and later, so a route improves beyond the stride.
// A thorough search also finishes the plans that cannot win, since a Shelter may favour them.
func (p *Planner) Plan(thorough bool) {
	p.plans = append(p.plans[:0], plan{trial: p.start()})
	best := 0
	for level := range p.Threats {
		p.narrow()
		for i := range p.beam {
			last, seen := level == len(p.Threats)-1, len(p.plans)
			if last && !thorough && seen > 0 && p.beam[i].risk >= p.plans[best].risk {
				break // the beam is in order, and no leg lowers a risk
			}
			p.expand(&p.beam[i], level)
			for ; last && seen < len(p.plans); seen++ {
				if p.plans[seen].risk < p.plans[best].risk {
					best = seen
				}
			}
		}
	}
	p.adopt(&p.plans[best])
}

func (p *Planner) start() trial {
	t := trial{Body: BodyOf(p.Self), clock: p.Clock}
	for i := range p.Threats {
		t.arcs[i] = p.Threats[i].Swept
	}
	return t
}

// narrow moves the safest plans into the beam, leaving out those that end much like a safer one.
func (p *Planner) narrow() {
	const samePlace, sameSpeed = 14, 4.5
	p.beam = p.beam[:0]
	for len(p.beam) < p.Search.Beam {
		best := &p.plans[0]
		for i := range p.plans {
			if p.plans[i].risk < best.risk {
				best = &p.plans[i]
			}
		}
		if math.IsInf(best.risk, 1) {
			break
		}
		p.beam = append(p.beam, *best)
		for i := range p.plans {
			if other := &p.plans[i]; other.Pos.DistSq(best.Pos) < samePlace*samePlace && math.Abs(other.Speed-best.Speed) < sameSpeed {
				other.risk = math.Inf(1)
			}
		}
	}
	p.plans = p.plans[:0]
}

// expand adds the plans that follow from by one more leg. Legs that begin alike share that simulation.
func (p *Planner) expand(from *plan, level int) {
	stride := p.Search.LaterStride
	if level == 0 {
		stride = p.Search.Stride
	}
	if i := slices.Index(p.chosenFor[:], p.Threats[level].Fired); i >= 0 && stride > 0 {
		held := p.chosen.legs[i]
		p.finish(from, from.trial, level, held)
		if held.at > from.clock && held.before != held.after {
			p.finish(from, from.trial, level, leg{held.before, held.after, held.at - 1})
			p.finish(from, from.trial, level, leg{held.before, held.after, held.at + 1})
		}
	}
	for before := int8(-1); before <= 1; before++ {
		t := from.trial
		for p.underway(from, &t, level) {
			p.advance(&t, level, before)
			if stride == 0 || (t.clock-from.clock)%stride != 0 || !p.underway(from, &t, level) {
				continue
			}
			for after := int8(-1); after <= 1; after++ {
				if after != before {
					p.finish(from, t, level, leg{before, after, t.clock})
				}
			}
		}
		p.finish(from, t, level, leg{before: before, after: before})
	}
}

func (p *Planner) underway(from *plan, t *trial, level int) bool {
	return !t.passed[level] && t.clock-from.clock < p.Search.Horizon
}

func (p *Planner) advance(t *trial, level int, throttle int8) (speed float64) {
	speed = p.Driver.Orbit(p.Rules, &t.Body, p.Threats[level].Source, throttle)
	t.clock++
	for i := range p.Dates {
		if d := &p.Dates[i]; d.Clock == t.clock {
			t.missed += d.Worth * min(1, t.Pos.Dist(d.Pos)/dateRange)
		}
	}
	for i := level; i < len(p.Threats); i++ {
		if w := p.Threats[i].Wave; !t.passed[i] && w.Near(t.clock, t.Pos) {
			t.passed[i] = w.Sweep(&t.arcs[i], t.clock, t.Pos)
		}
	}
	return speed
}

// finish drives a trial to the end of a leg and scores it.
func (p *Planner) finish(from *plan, t trial, level int, l leg) {
	for p.underway(from, &t, level) {
		p.advance(&t, level, l.throttle(t.clock))
	}
	threat := &p.Threats[level]
	span, distance := threat.Span(t.arcs[level]), t.Pos.Dist(threat.Source)
	if t.arcs[level].Empty() { // beyond the horizon: take it that the tank stays there
		span = risk.Around(threat.Factor(t.Pos.Sub(threat.Source).Angle()), threat.HalfWidth())
	}
	p.plans = append(p.plans, *from)
	next := &p.plans[len(p.plans)-1]
	next.trial, next.legs[level], next.spans[level] = t, l, span
	next.risk += t.missed - from.missed
	next.risk += threat.Weight * p.Risk.Of(threat.Profile, threat.Cover, span, min(distance, t.Pos.Dist(p.Enemy)))
}

// adopt makes a plan the route.
func (p *Planner) adopt(chosen *plan) {
	p.chosen, p.route, p.chosenFor = *chosen, p.route[:0], [MaxWaves]int{}
	t := p.start()
	for level := range p.Threats {
		p.chosenFor[level] = p.Threats[level].Fired
		for from := (plan{trial: t}); p.underway(&from, &t, level); {
			was := t.Body
			speed := p.advance(&t, level, chosen.legs[level].throttle(t.clock))
			p.route = append(p.route, Step{t.OrderFrom(&was, speed), t.Pos})
		}
	}
}
