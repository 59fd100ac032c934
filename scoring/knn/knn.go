// Package knn finds the nearest neighbours of a point among the latest points
// of a stream, by Manhattan distance.
package knn

import "math"

// Coordinates are kept in 16 bits: rounded to a multiple of Grain, and cut off at 0 and at Most.
const (
	Grain = 1.0 / 128
	Most  = math.MaxUint16 * Grain
)

// Neighbour is one answer to a search.
type Neighbour struct {
	// Serial is how many points were added before this one.
	Serial   int
	Distance float32
}

// Memory holds the latest points of a stream, and forgets the rest.
//
// The points lie in a ring, and two k-d trees index it. Each lap of the ring
// empties the older tree and fills it anew, so no call ever pays for a rebuild.
type Memory struct {
	capacity   int
	added      int
	ring       ring
	young, old tree
	query      []uint16
}

// ring is points end to end, found by their place in the lap.
type ring struct {
	dims        int
	coordinates []uint16
}

func (r *ring) point(place uint16) []uint16 { return r.coordinates[int(place)*r.dims:][:r.dims] }

// New returns a Memory of the latest capacity points of dims coordinates each. The capacity is from 1 to 65,536.
func New(dims, capacity int) *Memory {
	m := &Memory{capacity: capacity, ring: ring{dims: dims}, query: make([]uint16, dims)}
	m.young.ring, m.old.ring = &m.ring, &m.ring
	return m
}

// Added is how many points were ever added, and so the next one's Serial.
func (m *Memory) Added() int { return m.added }

// Add stores a copy of point.
func (m *Memory) Add(point []float32) {
	if m.added == 0 {
		m.ring.coordinates = make([]uint16, m.capacity*m.ring.dims)
	}
	place := uint16(m.added % m.capacity)
	if place == 0 {
		m.young, m.old = m.old, m.young
		m.young.empty(m.added)
	}
	round(m.ring.point(place), point)
	m.young.add(place)
	m.added++
}

func round(into []uint16, point []float32) {
	for axis, x := range point {
		into[axis] = uint16(min(max(x, 0), Most)/Grain + 0.5)
	}
}

// Nearest returns up to k neighbours of point, in no order, reusing buffer.
// At a haste of 1 they are exactly the nearest. Above that, it skips every part of
// the tree that cannot hold a point that many times nearer than the worst so far.
func (m *Memory) Nearest(point []float32, k int, haste float64, buffer []Neighbour) []Neighbour {
	round(m.query, point)
	s := search{point: m.query, k: k, haste: float32(haste), oldest: m.added - m.capacity, heap: buffer[:0], worst: math.MaxFloat32}
	for _, t := range [...]*tree{&m.young, &m.old} {
		if k > 0 && len(t.nodes) > 0 {
			s.visit(t, 0)
		}
	}
	return s.heap
}

// search is one query. Its heap has the farthest neighbour on top.
type search struct {
	point  []uint16
	k      int
	haste  float32
	oldest int
	heap   []Neighbour
	worst  float32 // the distance to beat
}

func (s *search) visit(t *tree, at int32) {
	n := &t.nodes[at]
	if n.below == 0 {
		s.scan(t, n)
		return
	}
	near := n.childFor(s.point)
	s.visit(t, near)
	if far := 2*n.below + 1 - near; t.gap(far, s.point)*s.haste < s.worst {
		s.visit(t, far)
	}
}

func (s *search) scan(t *tree, leaf *node) {
	for _, place := range leaf.places {
		if serial := t.first + int(place); serial >= s.oldest {
			if distance := manhattan(t.ring.point(place), s.point); distance < s.worst {
				s.offer(Neighbour{serial, distance})
			}
		}
	}
}

func manhattan(a, b []uint16) float32 {
	var grains int32
	for axis, x := range a[:len(b)] {
		gap := int32(x) - int32(b[axis])
		grains += max(gap, -gap)
	}
	return float32(grains) * Grain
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
