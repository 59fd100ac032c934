package robocode

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/surf"
)

// luring surfs against an enemy that mirrors us through the middle of the field.
// It fires at the reflection of its own route, and then keeps to that route, so
// that the enemy drives into the bullet.
type luring struct {
	surfing
	dates []surf.Date
}

func (l *luring) Enter(o *observation) {
	l.dates = l.dates[:0]
	l.surfing.Enter(o)
}

func (l *luring) Act(o *observation, i *intent) {
	l.dates = slices.DeleteFunc(l.dates, func(d surf.Date) bool { return d.Clock <= o.Clock })
	if len(o.Fired) > 0 && l.gun.date.Clock > o.Clock {
		l.dates = append(l.dates, l.gun.date)
	}
	l.follow(o, i, l.dates)
	l.gun.orders.lure = l.gun.orders.surfing
}

// aimAtReflection plans a shot at where our route will have led the enemy. Past its end, we mean to wait there.
func (g *gun) aimAtReflection(o *observation, source geom.Vec) {
	lag, _ := g.target.mirror.best()
	route, at := g.planner.Route(o.Clock), o.Self.Pos
	for turns := 1; ; turns++ {
		if turns <= len(route) {
			at = route[turns-1].Pos
		}
		if line := reflect(o.Rules, at).Sub(source); line.Len() <= float64(turns+lag)*robocode.BulletSpeed(g.plan.power) {
			g.plan.heading, g.date = line.Angle(), surf.Date{Clock: o.Clock + turns, Pos: at, Worth: g.settings.Lure.Worth}
			return
		}
	}
}

func reflect(rules *robocode.Rules, p geom.Vec) geom.Vec {
	return geom.Vec{X: rules.Width - p.X, Y: rules.Height - p.Y}
}

// mirror is a tank's mean distance from our reflection, for each number of turns by which it may trail us.
type mirror struct {
	gaps  [14]float64
	turns float64
}

// watch takes in a turn. Standing still would say nothing of the lag, nor would the drive to a round's first meeting.
func (m *mirror) watch(o *observation, us *Mind, at geom.Vec) {
	const memory, settled = 300, 50
	if o.Self.Speed == 0 || o.Clock-us.roundBegan < settled {
		return
	}
	m.turns = min(m.turns+1, memory)
	for lag := range m.gaps {
		m.gaps[lag] += (at.Dist(reflect(o.Rules, us.self.At(o.Clock-lag).Pos)) - m.gaps[lag]) / m.turns
	}
}

// best returns the lag that fits best, and its gap.
func (m *mirror) best() (lag int, gap float64) {
	const evidence = 100 // turns
	if m.turns < evidence {
		return 0, unseenDistance
	}
	gap = slices.Min(m.gaps[:])
	return slices.Index(m.gaps[:], gap), gap
}
