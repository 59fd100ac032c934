// Package knn finds the nearest neighbours of a point among the latest points
// of a stream, by Manhattan distance.
package knn

import "math"

// Neighbour is one answer to a search.
type Neighbour struct {
	// Serial is how many points were added before this one.
	Serial   int
	Distance float32
}

// Memory holds the latest points of a stream, and forgets the rest.
//
// It is two k-d trees. Points go into the younger, and when that is full the
// older is emptied and they swap, so no call ever pays for a rebuild.
type Memory struct {
	capacity   int
	added      int
	young, old tree
}

// New returns a Memory of the latest capacity points of dims coordinates each.
func New(dims, capacity int) *Memory {
	return &Memory{capacity: capacity, young: tree{dims: dims}, old: tree{dims: dims}}
}

// Added is how many points were ever added, and so the next one's Serial.
func (m *Memory) Added() int { return m.added }

// Add stores a copy of point.
func (m *Memory) Add(point []float32) {
	if m.added%m.capacity == 0 {
		m.young, m.old = m.old, m.young
		m.young.empty()
	}
	m.young.add(point, m.added)
	m.added++
}

// Nearest returns up to k neighbours of point, in no order, reusing buffer.
// At a haste of 1 they are exactly the nearest. Above that, it skips every part of
// the tree that cannot hold a point that many times nearer than the worst so far.
func (m *Memory) Nearest(point []float32, k int, haste float64, buffer []Neighbour) []Neighbour {
	s := search{point: point, k: k, haste: float32(haste), oldest: m.added - m.capacity, heap: buffer[:0], worst: math.MaxFloat32}
	for _, t := range [...]*tree{&m.young, &m.old} {
		if k > 0 && len(t.nodes) > 0 {
			s.visit(t, &t.nodes[0])
		}
	}
	return s.heap
}

// search is one query. Its heap has the farthest neighbour on top.
type search struct {
	point  []float32
	k      int
	haste  float32
	oldest int
	heap   []Neighbour
	worst  float32 // the distance to beat
}

func (s *search) visit(t *tree, n *node) {
	if n.below == 0 {
		s.scan(n)
		return
	}
	near, far := &t.nodes[n.below], &t.nodes[n.below+1]
	if s.point[n.axis] > n.cut {
		near, far = far, near
	}
	s.visit(t, near)
	if far.gap(s.point)*s.haste < s.worst {
		s.visit(t, far)
	}
}

func (s *search) scan(leaf *node) {
	point := s.point
	for i, serial := range leaf.serials {
		if distance := manhattan(leaf.points[i*len(point):], point); distance < s.worst && serial >= s.oldest {
			s.offer(Neighbour{serial, distance})
		}
	}
}

// manhattan measures from the start of a to b. Four terms at a time keep the additions from waiting on each other.
func manhattan(a, b []float32) (distance float32) {
	for ; len(b) >= 4 && len(a) >= 4; a, b = a[4:], b[4:] {
		distance += (abs(a[0]-b[0]) + abs(a[1]-b[1])) + (abs(a[2]-b[2]) + abs(a[3]-b[3]))
	}
	for axis, x := range b {
		distance += abs(a[axis] - x)
	}
	return distance
}

// offer keeps the heap by hand, since container/heap would box every entry.
func (s *search) offer(n Neighbour) {
	at := len(s.heap)
	if at < s.k {
		s.heap = append(s.heap, n)
		for ; at > 0 && s.heap[(at-1)/2].Distance < n.Distance; at = (at - 1) / 2 {
			s.heap[at] = s.heap[(at-1)/2]
		}
	} else {
		at = s.sink(n.Distance)
	}
	s.heap[at] = n
	if len(s.heap) == s.k {
		s.worst = s.heap[0].Distance
	}
}

// sink drops the top of the heap and returns the place for an entry at distance.
func (s *search) sink(distance float32) (at int) {
	for child := 1; child < len(s.heap); child = 2*at + 1 {
		if child+1 < len(s.heap) && s.heap[child+1].Distance > s.heap[child].Distance {
			child++
		}
		if s.heap[child].Distance <= distance {
			break
		}
		s.heap[at], at = s.heap[child], child
	}
	return at
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
