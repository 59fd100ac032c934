package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/surf"
)

// driveTo heads for a point in whichever gear is nearer, slowing for sharp turns and for walls.
func driveTo(o *observation, i *intent, to geom.Vec) {
	was := surf.BodyOf(o.Self.Motion)
	body, way := was, to.Sub(o.Self.Pos).Unit()
	if way == (geom.Vec{}) {
		return
	}
	speed := body.Drive(o.Rules, way, robocode.MaxSpeed*min(1, 1.2*math.Abs(way.Dot(was.Facing))))
	obey(i, body.OrderFrom(&was, speed))
}

// orbit circles a centre by the personality's driver.
func (m *Mind) orbit(o *observation, i *intent, centre geom.Vec, throttle int8) {
	was := surf.BodyOf(o.Self.Motion)
	body := was
	speed := m.settings.Drive.Orbit(o.Rules, &body, centre, throttle)
	obey(i, body.OrderFrom(&was, speed))
}

func obey(i *intent, order surf.Order) { i.Speed, i.Turn = order.Speed, order.Turn }

// sideOn is the least turn that puts the hull across the line to a point.
func sideOn(o *observation, to geom.Vec) float64 {
	return geom.Wrap(2*(to.Sub(o.Self.Pos).Angle()+math.Pi/2-o.Self.Heading)) / 2
}

// safestOnRing returns the point of least risk at a distance from the tank, and that risk.
func safestOnRing(o *observation, field *risk.Field, tanks []risk.Repeller, radius float64) (best geom.Vec, least float64) {
	const points = 24
	turn, spoke := geom.Polar(2*math.Pi/points, 1), geom.Polar(o.Self.Heading, radius)
	best, least = o.Self.Pos, math.Inf(1)
	for range points {
		to := o.Rules.Confine(o.Self.Pos.Add(spoke))
		if danger := field.Of(o.Rules, o.Self.Pos, to, tanks); danger < least {
			best, least = to, danger
		}
		spoke = spoke.Rotated(turn)
	}
	return best, least
}
