package forecast

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// simple is a gun that aims by a formula, and returns the guess factor.
type simple func(*segment.Shot) float64

func (simple) learn(*View, *segment.Shot, risk.Span) {}

func (aim simple) predict(_ *View, shot *segment.Shot, into *risk.Histogram) {
	into.Add(risk.Around(aim(shot), shot.HalfWidth()), 1)
}

// flat expects anything that the walls allow.
type flat struct{}

func (flat) learn(*View, *segment.Shot, risk.Span) {}

func (flat) predict(_ *View, shot *segment.Shot, into *risk.Histogram) {
	into.Add(risk.Span{Low: -float64(shot.Features[segment.EscapeBehind]), High: float64(shot.Features[segment.EscapeAhead])}, 1)
}

var simpleGuns = map[string]simple{
	"head_on": func(*segment.Shot) float64 { return 0 },
	// lead is the formula of the smallest robots, which ignores walls and range.
	"lead": func(s *segment.Shot) float64 {
		return math.Asin(float64(s.Features[segment.LateralSpeed])/robocode.BulletSpeed(s.Power)) / s.Escape
	},
	"linear":   func(s *segment.Shot) float64 { return extrapolate(s, s.Target.Velocity(), 0) },
	"circular": func(s *segment.Shot) float64 { return extrapolate(s, s.Target.Velocity(), s.Target.Turn) },
	"averaged": func(s *segment.Shot) float64 { return extrapolate(s, s.Target.Drift, 0) },
}

// extrapolate repeats the target's step, turning it each time, until the bullet or a wall is met.
func extrapolate(s *segment.Shot, step geom.Vec, turn float64) float64 {
	at, speed := s.Target.Pos, robocode.BulletSpeed(s.Power)
	swing := geom.Polar(turn, 1)
	for flown := 0.0; flown*flown < at.DistSq(s.Source) && s.Rules.Inside(at); flown += speed {
		step = step.Rotated(swing)
		at = at.Add(step)
	}
	return s.Factor(s.Rules.Confine(at).Sub(s.Source).Angle())
}
