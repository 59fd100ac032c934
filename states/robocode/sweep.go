package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// sweeping spins hull, gun and radar together, the way that reaches the middle of the field first.
type sweeping struct{ turn float64 }

func (s *sweeping) Enter(o *observation) {
	middle := geom.Vec{X: o.Rules.Width / 2, Y: o.Rules.Height / 2}
	s.turn = math.Copysign(math.Pi/2, geom.Polar(o.Self.Radar, 1).Cross(middle.Sub(o.Self.Pos)))
}

func (s *sweeping) Act(_ *observation, i *intent) {
	i.Turn, i.GunTurn, i.RadarTurn = s.turn, s.turn, s.turn
}
