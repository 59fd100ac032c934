// Package space answers what stands in the way in a map: of a line of sight, or of a moving box.
package space

import "example.com/botd/games/geom"

// Box is the space between two corners, aligned with the axes.
type Box struct{ Low, High geom.Vec3 }

// Upright returns the box of a body that reaches radius sideways from its origin, and from bottom to top.
func Upright(radius, bottom, top float64) Box {
	return Box{geom.Vec3{X: -radius, Y: -radius, Z: bottom}, geom.Vec3{X: radius, Y: radius, Z: top}}
}

// At returns the box moved by an offset.
func (b Box) At(offset geom.Vec3) Box { return Box{b.Low.Add(offset), b.High.Add(offset)} }

// Middle returns the centre of the box.
func (b Box) Middle() geom.Vec3 { return b.Low.Add(b.High).Scale(0.5) }

// Against returns all the places where the origin of a body would make it overlap b.
func (b Box) Against(body Box) Box { return Box{b.Low.Sub(body.High), b.High.Sub(body.Low)} }

// Contains reports whether the point is in the box.
func (b Box) Contains(p geom.Vec3) bool { return b.overlaps(&Box{p, p}) }

func (b *Box) overlaps(c *Box) bool {
	return b.Low.X <= c.High.X && c.Low.X <= b.High.X &&
		b.Low.Y <= c.High.Y && c.Low.Y <= b.High.Y &&
		b.Low.Z <= c.High.Z && c.Low.Z <= b.High.Z
}

func (b Box) union(c Box) Box {
	return Box{
		geom.Vec3{X: min(b.Low.X, c.Low.X), Y: min(b.Low.Y, c.Low.Y), Z: min(b.Low.Z, c.Low.Z)},
		geom.Vec3{X: max(b.High.X, c.High.X), Y: max(b.High.Y, c.High.Y), Z: max(b.High.Z, c.High.Z)},
	}
}

// Crossed reports whether the straight line between two points touches the box.
func (b Box) Crossed(from, to geom.Vec3) bool {
	enter, leave := 0.0, 1.0
	slab := func(low, high, start, end float64) bool {
		if start == end {
			return low <= start && start <= high
		}
		near, far := (low-start)/(end-start), (high-start)/(end-start)
		enter, leave = max(enter, min(near, far)), min(leave, max(near, far))
		return enter <= leave
	}
	return slab(b.Low.X, b.High.X, from.X, to.X) && slab(b.Low.Y, b.High.Y, from.Y, to.Y) && slab(b.Low.Z, b.High.Z, from.Z, to.Z)
}
