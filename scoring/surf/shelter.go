package surf

import (
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/wave"
)

// Shelter is the best use that the latest search can make of a shot's shadows.
type Shelter struct {
	// Risk is that of the safest plan with the shadows in place.
	Risk float64
	plan *plan
}

// Shelter finds the plan that is safest if a bullet is fired, among those that
// have so far been driven like the route. It holds until the next Plan.
func (p *Planner) Shelter(b *wave.Bullet, clock int) Shelter {
	var most float64 // that the shadows can take from any plan
	p.reliefs = p.reliefs[:0]
	for level := range p.Threats {
		threat := &p.Threats[level]
		p.shadows = threat.Shadows(b, p.shadows[:0])
		for _, shadow := range p.shadows {
			r := relief{shadow.Span, level, threat.Weight * p.Risk.Inside * shadow.Chance, 0}
			r.whole = r.worth * threat.open(shadow.Span)
			p.reliefs, most = append(p.reliefs, r), most+r.whole
		}
	}
	best := Shelter{Risk: p.chosen.risk}
	for i := range p.plans {
		candidate := &p.plans[i]
		if candidate.risk-most >= best.Risk || !p.keepsTo(candidate, clock) {
			continue
		}
		left := candidate.risk
		for j := range p.reliefs {
			r := &p.reliefs[j]
			switch span := candidate.spans[r.level]; {
			case r.High <= span.Low || r.Low >= span.High:
			case r.Low >= span.Low && r.High <= span.High:
				left -= r.whole
			default:
				left -= r.worth * p.Threats[r.level].open(r.Overlap(span))
			}
		}
		if left < best.Risk {
			best = Shelter{left, candidate}
		}
	}
	return best
}

// relief is a new shadow on the threat at level: the risk that it takes away for
// each unit of the bullet's probability, and in all.
type relief struct {
	risk.Span
	level        int
	worth, whole float64
}

// open is the chance that the bullet is within a span and that nothing stops it.
func (t *Threat) open(s risk.Span) float64 { return t.Profile.Mass(s) - t.Cover.Mass(t.Profile, s) }

// keepsTo reports whether a plan's orders are the route's, up to and at a clock.
func (p *Planner) keepsTo(candidate *plan, clock int) bool {
	for at := p.Clock; at <= clock; at++ {
		if candidate.legs[0].throttle(at) != p.chosen.legs[0].throttle(at) {
			return false
		}
	}
	return true
}

// Take makes a shelter's plan the route.
func (p *Planner) Take(s Shelter) {
	if s.plan != nil {
		p.adopt(s.plan)
	}
}
