package surf

import (
	"math"
	"math/rand/v2"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/wave"
)

// Flight is how a personality runs from a pursuer. Its risks are in energy.
type Flight struct {
	// Horizon is the turns for which a chase is simulated, and Tries how many courses are, each turn.
	Horizon, Tries int
	// Closeness is the risk, for each turn, of a pursuer 100 pixels away.
	Closeness float64
	// Foresight is the weight of a hit by a shot that the pursuer has yet to fire.
	Foresight float64
}

// Pursuer is an enemy that drives straight at us, and leads its shots.
type Pursuer struct {
	robocode.Motion
	Power float64
	// NextShot is the clock of its first shot that has no wave yet, and Reload the turns between shots.
	NextShot, Reload int
}

// tack is a way to run until a clock: round the pursuer by side, and away from it by an angle.
type tack struct {
	side, angle, speed float64
	until              int
}

type course [3]tack

// Escape chooses courses away from a pursuer. It keeps the best, and tries
// random changes to it each turn. The zero Escape is ready to use.
type Escape struct{ held course }

// Next returns the first order of the safest course that it finds.
func (e *Escape) Next(s *Scene, f *Flight, p *Pursuer, dice *rand.Rand) Order {
	const longestTack, widest, stopChance = 16, 88, 0.15
	roll := func(after int) tack {
		t := tack{float64(2*dice.IntN(2) - 1), widest * math.Sqrt(dice.Float64()), robocode.MaxSpeed, after + 1 + dice.IntN(longestTack)}
		if dice.Float64() < stopChance {
			t.speed = 0
		}
		return t
	}
	if e.held[0].until <= s.Clock {
		e.held = course{e.held[1], e.held[2], e.held[2]}
	}
	best, least := Order{}, math.Inf(1)
	for try := range f.Tries {
		c := e.held
		switch i := dice.IntN(len(c)); {
		case c[0].side == 0 || try%3 == 1:
			c[0] = roll(s.Clock)
			c[1] = roll(c[0].until)
			c[2] = c[1]
		case try == 0:
		case i == 0:
			c[0] = roll(s.Clock)
		default:
			c[i] = roll(c[i-1].until)
		}
		if order, risk := c.run(s, f, p, least); risk < least {
			best, least, e.held = order, risk, c
		}
	}
	return best
}

func (c *course) at(clock int) *tack {
	i := 0
	for i < len(c)-1 && clock >= c[i].until {
		i++
	}
	return &c[i]
}

// run simulates the chase along a course, and gives up once its risk reaches bound.
func (c *course) run(s *Scene, f *Flight, p *Pursuer, bound float64) (first Order, risk float64) {
	const touching = 2 * robocode.TankRadius
	self, pursuer, nextShot := BodyOf(s.Self), BodyOf(p.Motion), p.NextShot
	var bullet, step geom.Vec
	var arcs [MaxWaves]wave.Arc
	for i := range s.Threats {
		arcs[i] = s.Threats[i].Swept
	}
	for clock := s.Clock; clock < s.Clock+f.Horizon && risk < bound; clock++ {
		t, was, out := c.at(clock), self, self.Pos.Sub(pursuer.Pos).Unit()
		sin, cos := sincos(geom.Radians(t.angle))
		speed := self.Drive(s.Rules, s.Driver.AlongWalls(s.Rules, self.Pos, out.Rotated(geom.Vec{X: sin, Y: t.side * cos}), t.side), t.speed)
		if clock == s.Clock {
			first = self.OrderFrom(&was, speed)
		}
		if out != (geom.Vec{}) {
			pursuer.Drive(s.Rules, out, robocode.MaxSpeed)
		}
		gap := self.Pos.Sub(pursuer.Pos)
		if max(math.Abs(gap.X), math.Abs(gap.Y)) < touching {
			self.Pos, self.Speed, pursuer.Speed = was.Pos, 0, 0
		}
		risk += f.Closeness * 100 * 100 / max(gap.Dot(gap), touching*touching)

		if clock+1 >= nextShot {
			bullet, step, nextShot = pursuer.Pos, lead(&was, out, p.Power), clock+1+p.Reload
		}
		if step != (geom.Vec{}) && s.Rules.Touches(self.Pos, bullet, bullet.Add(step)) {
			risk, step = risk+f.Foresight*firepower.Swing(p.Power), geom.Vec{}
		}
		bullet = bullet.Add(step)
		for i := range s.Threats {
			if w := s.Threats[i].Wave; w.Near(clock+1, self.Pos) {
				w.Sweep(&arcs[i], clock+1, self.Pos)
			}
		}
	}
	for i := range s.Threats {
		t := &s.Threats[i]
		risk += firepower.Swing(t.Power) * s.Risk.Of(t.Profile, t.Cover, t.Span(arcs[i]), math.Inf(1))
	}
	return first, risk
}

// lead is the step of a bullet that keeps pace with a target across the unit vector out.
func lead(target *Body, out geom.Vec, power float64) geom.Vec {
	speed, across := robocode.BulletSpeed(power), out.Cross(target.Facing)*target.Speed
	return out.Rotated(geom.Vec{X: math.Sqrt(speed*speed - across*across), Y: across})
}
