package surf

import "example.com/botd/scoring/wave"

// Shelter is the best use that the latest search can make of a shot's shadows.
type Shelter struct {
	// Risk is that of the safest plan with the shadows in place.
	Risk float64
	plan *plan
}

// Shelter finds the plan that is safest if a bullet is fired, among those that
// have so far been driven like the route. It holds until the next Plan.
func (p *Planner) Shelter(b *wave.Bullet, clock int) Shelter {
	var ends [MaxWaves + 1]int
	p.shadows = p.shadows[:0]
	for i := range p.Threats {
		p.shadows = p.Threats[i].Shadows(b, p.shadows)
		ends[i+1] = len(p.shadows)
	}
	best := Shelter{Risk: p.chosen.risk}
	for i := range p.plans {
		candidate := &p.plans[i]
		if !p.keepsTo(candidate, clock) {
			continue
		}
		left := candidate.risk
		for level := range p.Threats {
			threat, span := &p.Threats[level], candidate.spans[level]
			for _, shadow := range p.shadows[ends[level]:ends[level+1]] {
				if shadow.High > span.Low && shadow.Low < span.High {
					shaded := shadow.Overlap(span)
					open := threat.Profile.Mass(shaded) - threat.Cover.Mass(threat.Profile, shaded)
					left -= threat.Weight * p.Risk.Inside * shadow.Chance * open
				}
			}
		}
		if left < best.Risk {
			best = Shelter{left, candidate}
		}
	}
	return best
}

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
