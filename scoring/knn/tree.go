package knn

// leafSize is how many points a leaf takes before it splits.
const leafSize = 63

// tree is a bucket k-d tree over one lap of a ring. Its root is nodes[0].
type tree struct {
	ring  *ring
	first int // the serial of the point at place 0
	nodes []node
	boxes []uint16   // for each node, the low and the high corner of every point beneath
	spare [][]uint16 // emptied buckets
}

type node struct {
	below  int32 // the first of two adjacent children, or 0 in a leaf
	axis   uint16
	cut    uint16
	places []uint16 // a leaf's points
}

func (n *node) childFor(point []uint16) int32 {
	if point[n.axis] > n.cut {
		return n.below + 1
	}
	return n.below
}

// empty removes every point, and keeps the memory for the lap that begins with the serial first.
func (t *tree) empty(first int) {
	for i := range t.nodes {
		if t.nodes[i].below == 0 {
			t.spare = append(t.spare, t.nodes[i].places)
		}
	}
	t.first, t.nodes, t.boxes = first, t.nodes[:0], t.boxes[:0]
	t.sprout()
}

// sprout appends an empty leaf.
func (t *tree) sprout() {
	var places []uint16
	if last := len(t.spare) - 1; last >= 0 {
		places, t.spare = t.spare[last][:0], t.spare[:last]
	} else {
		places = make([]uint16, 0, leafSize+1)
	}
	t.nodes = append(t.nodes, node{places: places})
	for _, corner := range [...]uint16{1<<16 - 1, 0} {
		for range t.ring.dims {
			t.boxes = append(t.boxes, corner)
		}
	}
}

func (t *tree) box(at int32) (low, high []uint16) {
	dims := t.ring.dims
	both := t.boxes[2*dims*int(at):]
	return both[:dims], both[dims:][:dims]
}

func (t *tree) add(place uint16) {
	var at int32
	for point := t.ring.point(place); t.nodes[at].below != 0; at = t.nodes[at].childFor(point) {
		t.enclose(at, point)
	}
	if t.keep(at, place); len(t.nodes[at].places) > leafSize {
		t.split(at)
	}
}

func (t *tree) keep(at int32, place uint16) {
	t.enclose(at, t.ring.point(place))
	t.nodes[at].places = append(t.nodes[at].places, place)
}

func (t *tree) enclose(at int32, point []uint16) {
	low, high := t.box(at)
	for axis, x := range point {
		low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
	}
}

// split halves a leaf across its widest axis, unless all its points are one.
func (t *tree) split(at int32) {
	parent := node{below: int32(len(t.nodes))}
	var widest uint16
	low, high := t.box(at)
	for axis := range low {
		if width := high[axis] - low[axis]; width > widest {
			widest, parent.axis, parent.cut = width, uint16(axis), low[axis]+width/2
		}
	}
	if widest == 0 {
		return
	}
	t.sprout()
	t.sprout()
	for _, place := range t.nodes[at].places {
		t.keep(parent.childFor(t.ring.point(place)), place)
	}
	t.spare, t.nodes[at] = append(t.spare, t.nodes[at].places), parent
}

// gap is the distance from point to a node's box.
func (t *tree) gap(at int32, point []uint16) float32 {
	var grains int32
	low, high := t.box(at)
	for axis, x := range point {
		grains += max(0, int32(low[axis])-int32(x), int32(x)-int32(high[axis]))
	}
	return float32(grains) * Grain
}
