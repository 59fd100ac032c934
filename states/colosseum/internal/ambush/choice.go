package ambush

// worth returns the risk that a shot removes, beyond those already chosen, for its cost; or 0
// if that risk is not above the price. Going by risk alone would leave every shot to the last
// move, when the swarm is densest and a survivor cannot be tried again.
func (p *Planner) worth(s *shot, price float64) float64 {
	relief, urgent, cost := 0.0, 0.0, p.price
	for _, h := range s.hits {
		relief += h.threat.risk * h.relief
		urgent += h.threat.risk * h.relief * h.threat.urgency
		cost += h.threat.risk * h.regret
	}
	if relief <= price {
		return 0
	}
	return urgent / cost
}

// best returns the candidate of the highest worth, or nil if none removes more risk than the price.
func (p *Planner) best(price float64) *shot {
	var best *shot
	most := 0.0
	for i := range p.shots {
		s := &p.shots[i]
		if s.bound <= most {
			continue
		}
		if s.bound = p.worth(s, price); s.bound > most {
			best, most = s, s.bound
		}
	}
	return best
}

// choose takes a shot's kills off the risk that the later ones are weighed by.
func (s *shot) choose() {
	kills := 0.0
	for _, h := range s.hits {
		kills += h.threat.risk * h.relief
	}
	for _, h := range s.hits {
		t := h.threat
		t.crowd = max(t.crowd, kills*t.risk*h.relief)
		t.risk *= 1 - h.relief
		t.exposed *= 1 - h.now
	}
}
