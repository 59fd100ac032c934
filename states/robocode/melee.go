package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// melee spins the radar, and drives from one point of least risk to the next without ever settling.
type melee struct {
	*Mind
	from, to geom.Vec
	tanks    []risk.Repeller
}

func (m *melee) Enter(o *observation) { m.from, m.to = o.Self.Pos, o.Self.Pos }

func (m *melee) Act(o *observation, i *intent) {
	const arrived, muchSafer, mateStrength = 25, 0.85, 0.3
	s := &m.settings.Melee
	i.RadarTurn = math.Pi / 2
	m.tanks = append(m.tanks[:0], risk.Repeller{Pos: m.from, Strength: s.Restless})
	for _, r := range m.rivals {
		if !r.present(o) {
			continue
		}
		strength := geom.Clamp(r.energy/max(o.Self.Energy, 1), 0.5, 2)
		if r.teammate {
			strength = mateStrength
		}
		m.tanks = append(m.tanks, risk.Repeller{Pos: r.history.Now().Pos, Strength: strength})
	}
	best, least := safestOnRing(o, &s.Field, m.tanks, s.Step*(0.5+m.dice.Float64()))
	switch {
	case o.Self.Pos.Dist(m.to) < arrived || len(o.Collisions) > 0:
		m.from, m.to = o.Self.Pos, best
	case least < muchSafer*s.Of(o.Rules, o.Self.Pos, m.to, m.tanks):
		m.to = best
	}
	driveTo(o, i, m.to)
}

// crowd adds to a shot's situation what the other tanks make of it.
func (m *Mind) crowd(o *observation, s *segment.Situation) {
	s.Force = segment.Push(s.Source, s.Target.Pos)
	for _, r := range m.rivals {
		if r != m.target && r.present(o) {
			s.Force = s.Force.Add(segment.Push(r.history.Now().Pos, s.Target.Pos))
		}
	}
	if len(o.Teammates) > 0 { // only a team has a team against it
		s.Teammates = max(0, o.Enemies-1)
	}
}

// mateInLine reports whether a shot fired now could hit a team-mate.
func (m *Mind) mateInLine(o *observation, power float64) bool {
	const wander = 0.35 // how far it may stray from its course, as a part of how far it could drive
	line := geom.Polar(o.Self.Gun, 1)
	for _, r := range m.rivals {
		if !r.teammate || !r.present(o) {
			continue
		}
		now := r.history.Now().Pos.Sub(o.Self.Pos)
		turns := int(now.Len() / robocode.BulletSpeed(power))
		then := r.expectedAt(o.Rules, o.Clock+turns).Sub(o.Self.Pos)
		berth := 2*robocode.TankRadius + wander*robocode.MaxSpeed*float64(o.Clock+turns-r.history.Clock())
		first, second := line.Cross(now), line.Cross(then)
		if max(line.Dot(now), line.Dot(then)) > 0 && min(first, second) < berth && max(first, second) > -berth {
			return true
		}
	}
	return false
}
