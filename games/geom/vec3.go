package geom

import "math"

// Vec3 is a point or a displacement in space. Z is up.
type Vec3 struct{ X, Y, Z float64 }

// At returns v lifted into space at height z.
func (v Vec) At(z float64) Vec3 { return Vec3{v.X, v.Y, z} }

// Flat returns v seen from above.
func (v Vec3) Flat() Vec { return Vec{v.X, v.Y} }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v stretched by k.
func (v Vec3) Scale(k float64) Vec3 { return Vec3{v.X * k, v.Y * k, v.Z * k} }

// Dot returns the scalar product.
func (v Vec3) Dot(w Vec3) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Len returns the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance between two points.
func (v Vec3) Dist(w Vec3) float64 { return v.Sub(w).Len() }

// DistSq returns the square of the distance between two points.
func (v Vec3) DistSq(w Vec3) float64 { d := v.Sub(w); return d.Dot(d) }

// Unit returns v at length 1, or the zero vector unchanged.
func (v Vec3) Unit() Vec3 {
	if length := v.Len(); length > 0 {
		return v.Scale(1 / length)
	}
	return v
}
