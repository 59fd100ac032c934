package surf

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/wave"
)

// Flight is how a personality runs from a pursuer.
type Flight struct {
	// Horizon is the turns for which a chase is simulated.
	Horizon int
	// Closeness is the risk, for each turn, of a pursuer 100 pixels away.
	Closeness float64
}

// course is a way to run: round the pursuer by side, and away from it by an angle, which changes at a clock.
type course struct {
	side, laterSide   float64
	angle, laterAngle float64
	at                int
}

// Escape chooses courses away from a pursuer. The zero Escape is ready to use.
type Escape struct{ held course }

// escapeAngles are the degrees by which a course turns from circling the pursuer to running straight from it.
var escapeAngles = [...]float64{0, 30, 60, 85}

// Next simulates the chase along each course, and returns the first order of the safest.
func (e *Escape) Next(s *Scene, f *Flight, pursuer robocode.Motion) Order {
	const bend = 8 // turns
	best, least := Order{}, math.Inf(1)
	try := func(c course) {
		if order, risk := c.run(s, f, BodyOf(pursuer)); risk < least {
			best, least, e.held = order, risk, c
		}
	}
	if e.held.side != 0 {
		try(e.held)
	}
	for _, side := range [...]float64{-1, 1} {
		for _, angle := range escapeAngles {
			try(course{side, side, angle, angle, 0})
			try(course{side, side, angle, escapeAngles[2], s.Clock + bend})
			try(course{side, -side, angle, escapeAngles[2], s.Clock + bend})
		}
	}
	return best
}

func (c *course) run(s *Scene, f *Flight, pursuer Body) (first Order, risk float64) {
	self := BodyOf(s.Self)
	var arcs [MaxWaves]wave.Arc
	for i := range s.Threats {
		arcs[i] = s.Threats[i].Swept
	}
	for clock := s.Clock; clock < s.Clock+f.Horizon; clock++ {
		side, angle := c.side, c.angle
		if clock >= c.at {
			side, angle = c.laterSide, c.laterAngle
		}
		was, out := self, self.Pos.Sub(pursuer.Pos).Unit()
		sin, cos := sincos(geom.Radians(angle))
		speed := self.Drive(s.Rules, s.Driver.AlongWalls(s.Rules, self.Pos, out.Rotated(geom.Vec{X: sin, Y: side * cos}), side), robocode.MaxSpeed)
		if clock == s.Clock {
			first = self.OrderFrom(&was, speed)
		}
		pursuer.Drive(s.Rules, out, robocode.MaxSpeed)
		gap := self.Pos.Sub(pursuer.Pos)
		if max(math.Abs(gap.X), math.Abs(gap.Y)) < 2*robocode.TankRadius {
			self.Pos, self.Speed, pursuer.Speed = was.Pos, 0, 0
		}
		risk += f.Closeness * 100 * 100 / max(gap.Dot(gap), 900)
		for i := range s.Threats {
			if w := s.Threats[i].Wave; w.Near(clock+1, self.Pos) {
				w.Sweep(&arcs[i], clock+1, self.Pos)
			}
		}
	}
	for i := range s.Threats {
		t := &s.Threats[i]
		risk += t.Weight * s.Risk.Of(t.Profile, t.Cover, t.Span(arcs[i]), math.Inf(1))
	}
	return first, risk
}
