package segment

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// Wall is a limit of a tank's centre, as seen from some point.
type Wall struct {
	Normal geom.Vec // the unit vector towards it
	Gap    float64
}

// Walls returns the four limits as seen from p, in anticlockwise order.
func Walls(r *robocode.Rules, p geom.Vec) [4]Wall {
	return [4]Wall{
		{geom.Vec{X: 1}, r.Width - robocode.TankRadius - p.X},
		{geom.Vec{Y: 1}, r.Height - robocode.TankRadius - p.Y},
		{geom.Vec{X: -1}, p.X - robocode.TankRadius},
		{geom.Vec{Y: -1}, p.Y - robocode.TankRadius},
	}
}

// EscapeAngle is the farthest off the line of fire that a tank on an open field
// can be when a bullet of the given power arrives.
func EscapeAngle(power float64) float64 {
	return math.Asin(robocode.MaxSpeed / robocode.BulletSpeed(power))
}

// EscapeAngles is EscapeAngle on each side, with the walls in the way.
//
// The places that the target reaches no later than the bullet form a disc (a
// circle of Apollonius). The widest of them on the field is a tangent point of
// that disc, or else a point where its rim meets a wall.
func EscapeAngles(r *robocode.Rules, source, target geom.Vec, power float64) (anticlockwise, clockwise float64) {
	line := target.Sub(source)
	ratio := robocode.MaxSpeed / robocode.BulletSpeed(power)
	stretch := 1 / (1 - ratio*ratio)
	centre, radiusSq := source.Add(line.Scale(stretch)), line.Dot(line)*ratio*ratio*stretch*stretch

	var most, least float64 // tangents of the angles
	reach := func(p geom.Vec) {
		if r.Confine(p).DistSq(p) < 1e-6 {
			p = p.Sub(source)
			if slope := line.Cross(p) / line.Dot(p); slope > most {
				most = slope
			} else if slope < least {
				least = slope
			}
		}
	}
	across := geom.Vec{X: -line.Y, Y: line.X}.Scale(ratio * math.Sqrt(stretch))
	reach(target.Add(across))
	reach(target.Sub(across))
	for _, w := range Walls(r, centre) {
		if halfSq := radiusSq - w.Gap*w.Gap; halfSq > 0 {
			foot := centre.Add(w.Normal.Scale(w.Gap))
			along := geom.Vec{X: -w.Normal.Y, Y: w.Normal.X}.Scale(math.Sqrt(halfSq))
			reach(r.Confine(foot.Add(along)))
			reach(r.Confine(foot.Sub(along)))
		}
	}
	return math.Atan(most), -math.Atan(least)
}

// orbitRoom is how far the target can circle the source each way before it meets a wall.
func orbitRoom(r *robocode.Rules, source, target geom.Vec) (anticlockwise, clockwise float64) {
	line := target.Sub(source)
	radius, bearing := line.Len(), line.Angle()
	anticlockwise, clockwise = math.Pi, math.Pi
	for i, w := range Walls(r, source) {
		if math.Abs(w.Gap) >= radius {
			continue
		}
		toWall := geom.Wrap(float64(i)*math.Pi/2 - bearing)
		room := max(0, math.Abs(toWall)-math.Acos(w.Gap/radius))
		if toWall > 0 {
			anticlockwise = min(anticlockwise, room)
		} else {
			clockwise = min(clockwise, room)
		}
	}
	return anticlockwise, clockwise
}

// wallSpace is how far a tank can run from p along the unit vector travel.
func wallSpace(r *robocode.Rules, p, travel geom.Vec) float64 {
	space := math.Inf(1)
	for _, w := range Walls(r, p) {
		if closing := w.Normal.Dot(travel); closing > 0 {
			space = min(space, max(0, w.Gap)/closing)
		}
	}
	return space
}
