package space

import (
	"cmp"
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/internal/link/tremulous/bsp"
)

// skin is the gap that a moving box keeps from what stops it, so that rounding never leaves it inside.
const skin = 0.125

// Solids is a set of brushes, in a tree of bounding boxes. It is safe for concurrent use.
type Solids struct {
	nodes []node // in depth-first order
}

type node struct {
	bounds Box
	planes []bsp.Plane // of a leaf's brush; nil for a branch
	after  int         // the first node that is not below this one
}

// NewSolids indexes the brushes that have any of the given contents.
func NewSolids(brushes []bsp.Brush, contents bsp.Contents) *Solids {
	var leaves []node
	for _, b := range brushes {
		if b.Contents&contents != 0 {
			low, high := b.Bounds()
			leaves = append(leaves, node{bounds: Box{low, high}, planes: b.Planes})
		}
	}
	s := &Solids{nodes: make([]node, 0, 2*len(leaves))}
	if len(leaves) > 0 {
		s.add(leaves)
	}
	return s
}

// add appends the tree of some leaves, halving them across their widest spread.
func (s *Solids) add(leaves []node) {
	at := len(s.nodes)
	s.nodes = append(s.nodes, leaves[0])
	if len(leaves) > 1 {
		bounds, middles := leaves[0].bounds, Box{leaves[0].bounds.Middle(), leaves[0].bounds.Middle()}
		for _, leaf := range leaves {
			bounds, middles = bounds.union(leaf.bounds), middles.union(Box{leaf.bounds.Middle(), leaf.bounds.Middle()})
		}
		axis := longestAxis(middles)
		slices.SortFunc(leaves, func(a, b node) int { return cmp.Compare(a.bounds.Middle().Dot(axis), b.bounds.Middle().Dot(axis)) })
		s.nodes[at] = node{bounds: bounds}
		s.add(leaves[:len(leaves)/2])
		s.add(leaves[len(leaves)/2:])
	}
	s.nodes[at].after = len(s.nodes)
}

func longestAxis(b Box) geom.Vec3 {
	switch size := b.High.Sub(b.Low); max(size.X, size.Y, size.Z) {
	case size.X:
		return geom.Vec3{X: 1}
	case size.Y:
		return geom.Vec3{Y: 1}
	}
	return geom.Vec3{Z: 1}
}

// Hit is how far a sweep came.
type Hit struct {
	Fraction float64   // of the way; 1 if nothing was hit, 0 if it began inside a brush
	End      geom.Vec3 // where the body's origin stopped
	Normal   geom.Vec3 // of the surface that stopped it, if any
}

// Clear reports whether a body can go the whole way. The zero Box makes that a line of sight.
func (s *Solids) Clear(body Box, from, to geom.Vec3) bool {
	return s.Sweep(body, from, to).Fraction == 1
}

// Sweep moves a body in a straight line until it touches a brush.
func (s *Solids) Sweep(body Box, from, to geom.Vec3) Hit {
	middle := body.Middle()
	w := sweep{from: from.Add(middle), to: to.Add(middle), half: body.High.Sub(middle), hit: Hit{Fraction: 1}}
	padded := body.Against(Upright(skin, -skin, skin))
	swept := padded.At(from).union(padded.At(to))
	// The box round a long slanting line takes in much that the line passes by.
	long := from.Dist(to) > 256
	for i := 0; i < len(s.nodes) && w.hit.Fraction > 0; {
		n := &s.nodes[i]
		if !n.bounds.overlaps(&swept) || long && !n.bounds.Against(padded).Crossed(from, to) {
			i = n.after
			continue
		}
		if n.planes != nil {
			w.clip(n.planes)
		}
		i++
	}
	w.hit.End = from.Add(to.Sub(from).Scale(w.hit.Fraction))
	return w.hit
}

// sweep is a box on its way, by its middle and its half size.
type sweep struct {
	from, to, half geom.Vec3
	hit            Hit
}

// clip shortens the sweep if it enters a brush. Each plane is pushed out by the box, which makes the box a point.
func (w *sweep) clip(planes []bsp.Plane) {
	enter, leave := math.Inf(-1), 1.0
	var normal geom.Vec3
	for i := range planes {
		n := planes[i].Normal
		distance := planes[i].Distance + math.Abs(n.X)*w.half.X + math.Abs(n.Y)*w.half.Y + math.Abs(n.Z)*w.half.Z
		before, after := n.Dot(w.from)-distance, n.Dot(w.to)-distance
		switch {
		case before > 0 && after > 0:
			return
		case before > 0:
			if at := before / (before - after); at > enter {
				enter, normal = at, n
			}
		case after > 0:
			leave = min(leave, before/(before-after))
		}
	}
	if enter > leave {
		return
	}
	stop := 0.0
	if enter > 0 {
		stop = max(0, enter-skin/normal.Dot(w.from.Sub(w.to)))
	}
	if stop < w.hit.Fraction {
		w.hit.Fraction, w.hit.Normal = stop, normal
	}
}
