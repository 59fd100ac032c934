// Package wave is the geometry of a Robocode wave, the growing circle on which
// an unseen bullet lies: which of its headings touch a hull, and which are
// stopped by another bullet.
package wave

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// Wave is a shot ordered at the clock Fired, whose heading is open.
type Wave struct {
	segment.Shot
	Fired int
	Speed float64
	axis  geom.Vec // the unit vector of Bearing
}

// Launch makes the wave of a situation.
func (w *Wave) Launch(s *segment.Situation, fired int) {
	w.Situation, w.Fired, w.Speed = *s, fired, robocode.BulletSpeed(s.Power)
	w.Measure()
	w.axis = geom.Polar(w.Bearing, 1)
}

// Radius is how far the bullet has flown at a clock.
func (w *Wave) Radius(clock int) float64 { return float64(clock-w.Fired) * w.Speed }

// Arrival is the turns from clock until the wave reaches the nearest edge of a hull.
func (w *Wave) Arrival(clock int, hull geom.Vec) float64 {
	nearSq, _ := w.extent(hull.Sub(w.Source))
	return (math.Sqrt(nearSq) - w.Radius(clock)) / w.Speed
}

// extent returns the squared distances from the source to a hull's nearest and farthest points.
func (w *Wave) extent(centre geom.Vec) (nearSq, farSq float64) {
	const half = robocode.TankRadius
	if !w.Rules.SquareHull() {
		distance := centre.Len()
		near := max(0, distance-half)
		return near * near, (distance + half) * (distance + half)
	}
	x, y := math.Abs(centre.X), math.Abs(centre.Y)
	nearX, nearY := max(0, x-half), max(0, y-half)
	return nearX*nearX + nearY*nearY, (x+half)*(x+half) + (y+half)*(y+half)
}

// Arc is a range of headings on a wave. It holds their slopes against the
// wave's bearing, so that growing it takes no trigonometry.
type Arc struct{ low, high float64 }

// NoArc returns the empty Arc.
func NoArc() Arc { return Arc{math.MaxFloat64, -math.MaxFloat64} }

// Empty reports whether the arc holds no heading.
func (a Arc) Empty() bool { return a.low > a.high }

// include widens an arc to the heading of a point, given from the source.
func (w *Wave) include(a *Arc, p geom.Vec) {
	ahead := w.axis.Dot(p)
	if ahead < 1e-9 {
		ahead = 1e-9
	}
	slope := w.axis.Cross(p) / ahead
	if slope < a.low {
		a.low = slope
	}
	if slope > a.high {
		a.high = slope
	}
}

// Span converts an arc to guess factors.
func (w *Wave) Span(a Arc) risk.Span {
	if a.Empty() {
		return risk.Span{}
	}
	low, high := math.Atan(a.low)/w.Escape, math.Atan(a.high)/w.Escape
	if w.Direction < 0 {
		low, high = -high, -low
	}
	return risk.Span{Low: low, High: high}
}

// hullReach is a little more than the distance from a square hull's centre to its corner.
const hullReach = 25.5

// Near is a quick test of whether Sweep can have anything to say of a hull.
func (w *Wave) Near(clock int, hull geom.Vec) bool {
	reach := w.Radius(clock+1) + hullReach
	return hull.DistSq(w.Source) <= reach*reach
}

// Sweep widens an arc by exactly the headings that hit a hull standing there at
// that clock. It reports whether the wave is past the hull from then on.
func (w *Wave) Sweep(a *Arc, clock int, hull geom.Vec) (passed bool) {
	centre, inner := hull.Sub(w.Source), w.Radius(clock)
	outer := inner + w.Speed
	nearSq, farSq := w.extent(centre)
	switch {
	case inner < 0 || nearSq > outer*outer:
		return false
	case farSq < inner*inner:
		return true
	case w.Rules.SquareHull():
		w.sweepSquare(a, centre, inner*inner, outer*outer)
	default:
		w.sweepDisc(a, centre, inner, outer)
	}
	// A tank that runs from the source can stay in the ring for another turn.
	left := max(0, outer-robocode.MaxSpeed)
	return farSq < left*left
}

// sweepSquare takes in the corners inside the ring, and the points where its rims cross an edge.
func (w *Wave) sweepSquare(a *Arc, centre geom.Vec, innerSq, outerSq float64) {
	const half = robocode.TankRadius
	for _, side := range [...]float64{-half, half} {
		x, y := centre.X+side, centre.Y+side
		for _, corner := range [...]geom.Vec{{X: x, Y: centre.Y - half}, {X: x, Y: centre.Y + half}} {
			if sq := corner.Dot(corner); sq >= innerSq && sq <= outerSq {
				w.include(a, corner)
			}
		}
		for _, rimSq := range [...]float64{innerSq, outerSq} {
			if at, crosses := crossing(rimSq-x*x, centre.Y); crosses {
				w.include(a, geom.Vec{X: x, Y: at})
				if math.Abs(at+centre.Y) <= half {
					w.include(a, geom.Vec{X: x, Y: -at})
				}
			}
			if at, crosses := crossing(rimSq-y*y, centre.X); crosses {
				w.include(a, geom.Vec{X: at, Y: y})
				if math.Abs(at+centre.X) <= half {
					w.include(a, geom.Vec{X: -at, Y: y})
				}
			}
		}
	}
}

// crossing returns the root of square on middle's side of 0, if it lies on the edge around middle.
func crossing(square, middle float64) (float64, bool) {
	low, high := math.Abs(middle)-robocode.TankRadius, math.Abs(middle)+robocode.TankRadius
	if square < 0 || square > high*high || (low > 0 && square < low*low) {
		return 0, false
	}
	return math.Copysign(math.Sqrt(square), middle), true
}

// sweepDisc takes in the two points where the hull meets the circle nearest to its tangent points.
func (w *Wave) sweepDisc(a *Arc, centre geom.Vec, inner, outer float64) {
	distanceSq := max(centre.Dot(centre), 1)
	tangentSq := max(0, distanceSq-robocode.TankRadius*robocode.TankRadius)
	radius := geom.Clamp(math.Sqrt(tangentSq), max(inner, 1), outer)
	cos := min(1, (radius*radius+tangentSq)/(2*radius*math.Sqrt(distanceSq)))
	along, across := centre.Scale(cos), geom.Vec{X: -centre.Y, Y: centre.X}.Scale(math.Sqrt(1-cos*cos))
	w.include(a, along.Add(across))
	w.include(a, along.Sub(across))
}
