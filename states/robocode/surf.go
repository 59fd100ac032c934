package robocode

import (
	"cmp"
	"math"
	"slices"

	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/surf"
)

// surfing follows the safest route through the enemy's waves.
type surfing struct {
	*Mind
	flatten bool
}

func (s surfing) Enter(*observation) {
	if s.target != nil {
		s.target.incoming.reconsider()
	}
}

func (s surfing) Act(o *observation, i *intent) { s.follow(o, i, nil) }

func (s surfing) follow(o *observation, i *intent, dates []surf.Date) {
	var room [surf.MaxWaves]*flight
	waves := s.soonest(o, room[:0])
	if len(waves) == 0 {
		return
	}
	p := &s.planner
	// A shot that is to cast shadows needs every plan to begin where the tank is.
	sheltering := s.settings.Gun.Shelter > 0 && s.gun.aimsNow(o)
	replan := sheltering || !p.OnRoute(o.Clock, o.Self.Pos) || o.Clock-p.Clock >= s.settings.Surf.Replan
	for _, f := range waves {
		changed := s.assess(f, s.flatten)
		replan = replan || changed || !slices.ContainsFunc(p.Threats, func(t surf.Threat) bool { return t.Wave == &f.Wave })
	}
	if replan {
		s.setScene(o, waves)
		p.Dates = dates
		p.Plan(sheltering)
	}
	if route := p.Route(o.Clock); len(route) > 0 {
		obey(i, route[0].Order)
		s.gun.orders.surfing = true
	}
}

// soonest fills waves with those to surf, in order of arrival. Of two that arrive in one turn, the earlier fired comes first.
func (m *Mind) soonest(o *observation, waves []*flight) []*flight {
	if m.target == nil {
		return nil
	}
	order := func(a, b *flight) int {
		return cmp.Or(
			cmp.Compare(math.Ceil(a.Arrival(o.Clock, o.Self.Pos)), math.Ceil(b.Arrival(o.Clock, o.Self.Pos))),
			cmp.Compare(a.Fired, b.Fired))
	}
	for _, f := range m.target.incoming.waves {
		if !f.threatens() {
			continue
		}
		if at, _ := slices.BinarySearchFunc(waves, f, order); at < m.settings.Surf.Waves {
			waves = slices.Insert(waves[:min(len(waves), m.settings.Surf.Waves-1)], at, f)
		}
	}
	return waves
}

// assess brings a wave's danger and shadows up to date, and reports whether either changed.
func (m *Mind) assess(f *flight, flatten bool) (changed bool) {
	if !f.current {
		mixture := m.target.incoming.mixture
		mixture.Predict(&f.Shot, &f.forecast, func(_ int, v *forecast.View) bool {
			if v.Flattens() {
				return flatten && !f.asked
			}
			return !f.asked || v.Learns == forecast.Bullets
		})
		mixture.Blend(&f.forecast, &f.danger)
		f.asked, f.current, changed = true, true, true
		f.revision++
	}
	if !f.shaded {
		m.shadows = m.shadows[:0]
		for i := range m.bullets {
			if m.settings.Surf.Shadows {
				m.shadows = f.Shadows(&m.bullets[i].Bullet, m.shadows)
			}
		}
		was := f.cover.Width()
		f.cover.Merge(m.shadows)
		f.shaded, changed = true, changed || f.cover.Width() != was
	}
	return changed
}

func (m *Mind) setScene(o *observation, waves []*flight) {
	s, p := &m.settings.Surf, &m.planner
	p.Scene = surf.Scene{
		Rules: o.Rules, Clock: o.Clock, Self: o.Self.Motion, Enemy: m.target.history.Now().Pos,
		Threats: p.Threats[:0], Driver: &m.settings.Drive, Risk: &s.Risk, Search: &s.Search,
	}
	turn := 1.0
	for _, f := range waves {
		weight := turn
		if s.ByDamage {
			weight *= firepower.Swing(f.Power)
		}
		if f.imaginary {
			weight *= s.ImaginaryWeight
		}
		p.Threats = append(p.Threats, surf.Threat{Wave: &f.Wave, Profile: &f.danger, Cover: &f.cover, Swept: f.swept, Weight: weight})
		turn *= s.LaterWeight
	}
}
