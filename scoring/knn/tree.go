package knn

import "slices"

// leafSize is how many points a leaf takes before it splits.
const leafSize = 32

// tree is a bucket k-d tree whose root is nodes[0]. Spare buckets, and
// nodes past the slice's length, keep their memory for the tree's next life.
type tree struct {
	dims  int
	nodes []node
	spare []bucket
}

// bucket is a leaf's points, end to end, and their serials.
type bucket struct {
	points  []float32
	serials []int
}

type node struct {
	low, high []float32 // the box around every point beneath
	below     int       // the first of two adjacent children, or 0 in a leaf
	axis      int
	cut       float32
	bucket
}

func (t *tree) add(point []float32, serial int) {
	if len(t.nodes) == 0 {
		t.sprout()
	}
	at := 0
	for t.nodes[at].below != 0 {
		t.nodes[at].enclose(point)
		at = t.nodes[at].childFor(point)
	}
	t.nodes[at].keep(point, serial)
	if len(t.nodes[at].serials) > leafSize {
		t.split(at)
	}
}

// empty removes every point.
func (t *tree) empty() {
	for i := range t.nodes {
		if t.nodes[i].below == 0 {
			t.spare = append(t.spare, t.nodes[i].bucket)
		}
	}
	t.nodes = t.nodes[:0]
}

// sprout appends an empty leaf.
func (t *tree) sprout() {
	t.nodes = slices.Grow(t.nodes, 1)[:len(t.nodes)+1]
	n := &t.nodes[len(t.nodes)-1]
	*n = node{low: n.low[:0], high: n.high[:0]}
	if last := len(t.spare) - 1; last >= 0 {
		n.bucket, t.spare = bucket{t.spare[last].points[:0], t.spare[last].serials[:0]}, t.spare[:last]
	}
}

// split halves a leaf across its widest axis, unless all its points are one.
func (t *tree) split(at int) {
	n := &t.nodes[at]
	var widest float32
	for axis := range n.low {
		if width := n.high[axis] - n.low[axis]; width > widest {
			widest, n.axis = width, axis
		}
	}
	if widest == 0 {
		return
	}
	if n.cut = n.low[n.axis] + widest/2; n.cut >= n.high[n.axis] {
		n.cut = n.low[n.axis] // the ends are adjacent floats
	}
	n.below = len(t.nodes)
	t.sprout()
	t.sprout()
	n = &t.nodes[at]
	for i, serial := range n.serials {
		point := n.points[i*t.dims:][:t.dims]
		t.nodes[n.childFor(point)].keep(point, serial)
	}
	t.spare, n.bucket = append(t.spare, n.bucket), bucket{}
}

func (n *node) childFor(point []float32) int {
	if point[n.axis] > n.cut {
		return n.below + 1
	}
	return n.below
}

func (n *node) keep(point []float32, serial int) {
	if len(n.serials) == 0 {
		n.low, n.high = append(n.low, point...), append(n.high, point...)
		n.points = slices.Grow(n.points, (leafSize+1)*len(point))
		n.serials = slices.Grow(n.serials, leafSize+1)
	}
	n.enclose(point)
	n.points, n.serials = append(n.points, point...), append(n.serials, serial)
}

func (n *node) enclose(point []float32) {
	for axis, x := range point {
		if x < n.low[axis] {
			n.low[axis] = x
		} else if x > n.high[axis] {
			n.high[axis] = x
		}
	}
}

// gap is the distance from point to the node's box.
func (n *node) gap(point []float32) float32 {
	var twice float32
	low, high := n.low[:len(point)], n.high[:len(point)]
	for axis, x := range point {
		under, over := low[axis]-x, x-high[axis]
		twice += under + abs(under) + over + abs(over)
	}
	return twice / 2
}
