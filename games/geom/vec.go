// Package geom is the plane geometry that the games share. Angles are radians,
// with 0 along +X and positive turns towards +Y.
package geom

import "math"

// Vec is a point or a displacement.
type Vec struct{ X, Y float64 }

// Polar returns the vector of the given angle and length.
func Polar(angle, length float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{cos * length, sin * length}
}

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v stretched by k.
func (v Vec) Scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Cross is positive when w points to the left of v.
func (v Vec) Cross(w Vec) float64 { return v.X*w.Y - v.Y*w.X }

// Len returns the length. Game distances cannot overflow, so it skips the cost of math.Hypot.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance between two points.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// DistSq returns the square of the distance between two points.
func (v Vec) DistSq(w Vec) float64 { d := v.Sub(w); return d.Dot(d) }

// Angle returns the direction of v, from -Pi to Pi.
func (v Vec) Angle() float64 { return math.Atan2(v.Y, v.X) }

// Unit returns v at length 1, or the zero vector unchanged.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return v
}

// Wrap brings an angle into the range from -Pi up to Pi.
func Wrap(angle float64) float64 {
	return angle - 2*math.Pi*math.Floor(angle/(2*math.Pi)+0.5)
}

// Radians converts from degrees.
func Radians(degrees float64) float64 { return degrees * (math.Pi / 180) }

// Degrees converts from radians.
func Degrees(radians float64) float64 { return radians * (180 / math.Pi) }

// Clamp limits x to the range from low to high.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}
