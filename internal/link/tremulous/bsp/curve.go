package bsp

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
)

const (
	curvedFace = 2
	// curveError is how far the flat pieces may stray from a curve.
	curveError    = 4
	maxCurveSteps = 4
	maxTriangles  = 200_000
)

var axes = [3]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// curve returns thin brushes for a face that is curved and stops players, and none for any other.
func (f *file) curve(c face) []Brush {
	if c.Type != curvedFace {
		return nil
	}
	contents := item(f, f.materials, c.Material, "materials").Contents
	grid := within(f, f.vertices, c.Vertices, "vertices")
	if c.Width < 3 || c.Height < 3 || int64(c.Width)*int64(c.Height) != int64(len(grid)) {
		f.fail("a curve of %d by %d has %d vertices", c.Width, c.Height, len(grid))
	}
	if contents&(Solid|PlayerClip) == 0 {
		return nil
	}
	var brushes []Brush
	for y := int32(0); y+2 < c.Height && f.err == nil; y += 2 {
		for x := int32(0); x+2 < c.Width && f.err == nil; x += 2 {
			var p patch
			for i := range int32(9) {
				p[i/3][i%3] = f.vector(grid[(y+i/3)*c.Width+x+i%3].Position)
			}
			for _, t := range p.triangles() {
				if f.triangles++; f.triangles > maxTriangles {
					f.fail("its curves make over %d triangles", maxTriangles)
				}
				if planes := t.planes(); planes != nil {
					brushes = append(brushes, Brush{planes, contents})
				}
			}
		}
	}
	return brushes
}

// bezier is the control points of a quadratic curve.
type bezier [3]geom.Vec3

func (b bezier) at(t float64) geom.Vec3 {
	return b[0].Scale((1 - t) * (1 - t)).Add(b[1].Scale(2 * t * (1 - t))).Add(b[2].Scale(t * t))
}

// steps is how many straight pieces follow the curve closely enough. The error falls with their square.
func (b bezier) steps() int {
	bulge := b.at(0.5).Dist(b[0].Add(b[2]).Scale(0.5))
	return min(maxCurveSteps, 1+int(math.Sqrt(bulge/curveError)))
}

// patch is a quadratic surface, as three rows of control points.
type patch [3]bezier

func (p *patch) column(u float64) bezier { return bezier{p[0].at(u), p[1].at(u), p[2].at(u)} }

func (p *patch) triangles() []triangle {
	across := max(p[0].steps(), p[1].steps(), p[2].steps())
	down := max(p.column(0).steps(), p.column(0.5).steps(), p.column(1).steps())
	point := func(i, j int) geom.Vec3 {
		return p.column(float64(i) / float64(across)).at(float64(j) / float64(down))
	}
	var triangles []triangle
	for i := range across {
		for j := range down {
			a, b, c, d := point(i, j), point(i+1, j), point(i+1, j+1), point(i, j+1)
			triangles = append(triangles, triangle{a, b, c}, triangle{a, c, d})
		}
	}
	return triangles
}

type triangle [3]geom.Vec3

// planes encloses the triangle, or returns nil if it has no area. Every direction
// that can separate it from a box gets a plane, so that a box is stopped no sooner than it touches.
func (t triangle) planes() []Plane {
	normal := cross(t[1].Sub(t[0]), t[2].Sub(t[0]))
	if normal.Len() < 1 {
		return nil
	}
	directions := []geom.Vec3{axes[0], axes[1], axes[2], normal}
	for i := range t {
		edge := t[(i+1)%3].Sub(t[i])
		directions = append(directions, cross(edge, normal), cross(edge, axes[0]), cross(edge, axes[1]), cross(edge, axes[2]))
	}
	var planes []Plane
	for _, direction := range directions {
		n := direction.Unit()
		if direction.Len() < 1e-3 || slices.ContainsFunc(planes, func(p Plane) bool { return p.Normal.Dot(n) > 1-1e-9 }) {
			continue
		}
		a, b, c := n.Dot(t[0]), n.Dot(t[1]), n.Dot(t[2])
		planes = append(planes, Plane{n.Scale(-1), -min(a, b, c)}, Plane{n, max(a, b, c)})
	}
	return slices.Clip(planes)
}

func cross(a, b geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: a.Y*b.Z - a.Z*b.Y, Y: a.Z*b.X - a.X*b.Z, Z: a.X*b.Y - a.Y*b.X}
}
