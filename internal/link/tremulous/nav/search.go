package nav

import (
	"slices"

	"example.com/botd/internal/link/tremulous/space"
)

const (
	jumpCost = 300 // jumping tires, and can fail
	// greed overrates the distance left, which trades a slightly longer path for a far shorter search.
	greed = 1.3
)

// toll is a cost for standing in an area.
type toll struct {
	area space.Box
	cost float32
}

// visit is what a search knows of a node.
type visit struct {
	cost   float32 // from the start; 0 until it is reached
	toll   float32
	from   nodeID
	closed bool
}

// search is the scratch space of one A* search.
type search struct {
	visits []visit
	open   frontier
}

// path returns the cheapest nodes from start to goal, both included. There always are some.
func (g *Graph) path(start, goal nodeID, tolls []toll, suit bool) []nodeID {
	s, _ := g.searches.Get().(*search)
	if s == nil {
		s = &search{visits: make([]visit, len(g.nodes))}
	}
	defer g.searches.Put(s)
	clear(s.visits)
	for _, t := range tolls {
		for id := range g.within(t.area) {
			if t.area.Contains(g.nodes[id].pos) {
				s.visits[id].toll += t.cost
			}
		}
	}
	s.visits[start].cost, s.open = 1, append(s.open[:0], candidate{id: start})
	for id := s.open.pop(); id != goal; id = s.open.pop() {
		if !s.visits[id].closed {
			g.expand(s, id, goal, suit)
		}
	}
	path := []nodeID{goal}
	for id := goal; id != start; id = s.visits[id].from {
		path = append(path, s.visits[id].from)
	}
	slices.Reverse(path)
	return path
}

func (g *Graph) expand(s *search, id, goal nodeID, suit bool) {
	s.visits[id].closed = true
	here := &g.nodes[id]
	for i, to := range here.links {
		if to == noNode || s.visits[to].closed {
			continue
		}
		there, v := &g.nodes[to], &s.visits[to]
		cost := s.visits[id].cost + float32(here.pos.Dist(there.pos)) + there.cost + v.toll
		if here.jumps&(1<<i) != 0 {
			cost += jumpCost
		}
		if suit && there.headroom == roomToCrouch {
			cost += lockedCost
		}
		if v.cost == 0 || cost < v.cost {
			v.cost, v.from = cost, id
			s.open.push(candidate{cost + greed*float32(there.pos.Dist(g.nodes[goal].pos)), to})
		}
	}
}

type candidate struct {
	estimate float32
	id       nodeID
}

// frontier is a binary heap. container/heap would allocate for each candidate.
type frontier []candidate

func (f *frontier) push(c candidate) {
	*f = append(*f, c)
	for h, i := *f, len(*f)-1; i > 0 && h[i].estimate < h[(i-1)/2].estimate; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (f *frontier) pop() nodeID {
	best, last := (*f)[0].id, len(*f)-1
	(*f)[0], *f = (*f)[last], (*f)[:last]
	for h, i, child := *f, 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && h[child+1].estimate < h[child].estimate {
			child++
		}
		if h[i].estimate <= h[child].estimate {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	return best
}
