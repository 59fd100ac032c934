package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/space"
)

const maxNodes = 500_000

// What a node costs to enter, as a distance.
const (
	edgeCost    = 24 // beside a wall or a drop; a third of it one node further in
	crouchCost  = 40
	harmfulCost = 400
	lockedCost  = 2000
)

const (
	landmarkSides = 4 // fewer make a crevice, which a running body cannot hit
	landmarkGap   = 350
	landmarkNook  = 120 // the least distance between landmarks that cannot see each other
)

// NewGraph explores a map on foot, from where its human structures start.
func NewGraph(m *bsp.Map) (*Graph, error) {
	g := &Graph{level: space.NewLevel(m), cells: map[cell][]nodeID{}}
	for _, e := range m.Entities {
		if strings.HasPrefix(e.Class(), "team_human_") {
			g.seed(e.Origin())
		}
	}
	seeds := len(g.nodes)
	if seeds == 0 {
		return nil, errors.New("the map has no human base to stand in")
	}
	for id := nodeID(0); int(id) < len(g.nodes); id++ {
		if len(g.nodes) > maxNodes {
			return nil, fmt.Errorf("the map has over %d places to stand", maxNodes)
		}
		g.link(id)
	}
	g.keep(g.largestLoop(seeds))
	g.price()
	g.placeLandmarks()
	return g, nil
}

// seed adds the floor below a structure.
func (g *Graph) seed(origin geom.Vec3) {
	c := cellOf(origin)
	above := geom.Vec3{X: float64(c.x * spacing), Y: float64(c.y * spacing), Z: origin.Z + tremulous.StandHeight}
	if floor, ok := g.fall(above, maxDrop); ok {
		g.nodeAt(floor)
	}
}

// fall returns where a body lands, if that is ground to stand on.
func (g *Graph) fall(from geom.Vec3, depth float64) (geom.Vec3, bool) {
	hit := g.level.Walls.Sweep(crouching, from, raised(from, -depth))
	return hit.End, hit.Fraction < 1 && hit.Normal.Z >= minFloorZ
}

// nodeAt finds or adds the node at a standing place.
func (g *Graph) nodeAt(pos geom.Vec3) nodeID {
	c := cellOf(pos)
	for _, id := range g.cells[c] {
		if math.Abs(g.nodes[id].pos.Z-pos.Z) < stepHeight {
			return id
		}
	}
	n := node{pos: pos}
	switch {
	case g.level.Walls.Clear(suited, pos, pos):
		n.headroom = roomForSuit
	case g.level.Walls.Clear(standing, pos, pos):
		n.headroom = roomToStand
	}
	id := nodeID(len(g.nodes))
	g.nodes, g.cells[c] = append(g.nodes, n), append(g.cells[c], id)
	return id
}

// link tries each direction from a node: by stepping, by ducking straight through, and by jumping.
func (g *Graph) link(id nodeID) {
	from := g.nodes[id].pos
	ceiling := g.level.Walls.Sweep(crouching, from, raised(from, jumpHeight)).End.Z - from.Z
	for i, d := range directions {
		to := noNode
		for _, lift := range [...]float64{stepHeight, 0, jumpHeight} {
			start := raised(from, min(lift, ceiling))
			end := start.Add(geom.Vec3{X: float64(d.x * spacing), Y: float64(d.y * spacing)})
			if !g.level.Walls.Clear(crouching, start, end) {
				continue
			}
			if floor, ok := g.fall(end, lift+maxDrop); ok {
				to = g.nodeAt(floor)
				if floor.Z > from.Z+stepHeight {
					g.nodes[id].jumps |= 1 << i
				}
			}
			break
		}
		g.nodes[id].links[i] = to
	}
}

// largestLoop returns the largest set of nodes round a seed in which each leads to every other.
// That leaves out pits, and ledges that only a structure starts on.
func (g *Graph) largestLoop(seeds int) []nodeID {
	incoming := make([][]nodeID, len(g.nodes))
	for id := range g.nodes {
		for _, to := range g.nodes[id].links {
			if to != noNode {
				incoming[to] = append(incoming[to], nodeID(id))
			}
		}
	}
	var largest []nodeID
	looped := make([]bool, len(g.nodes))
	for seed := range nodeID(seeds) {
		if looped[seed] {
			continue
		}
		out := g.flood(seed, func(id nodeID) []nodeID { return g.nodes[id].links[:] })
		back := g.flood(seed, func(id nodeID) []nodeID { return incoming[id] })
		var loop []nodeID
		for id := range g.nodes {
			if out[id] && back[id] {
				loop, looped[id] = append(loop, nodeID(id)), true
			}
		}
		if len(loop) > len(largest) {
			largest = loop
		}
	}
	return largest
}

func (g *Graph) flood(start nodeID, next func(nodeID) []nodeID) []bool {
	reached := make([]bool, len(g.nodes))
	reached[start] = true
	for queue := []nodeID{start}; len(queue) > 0; queue = queue[1:] {
		for _, id := range next(queue[0]) {
			if id != noNode && !reached[id] {
				reached[id], queue = true, append(queue, id)
			}
		}
	}
	return reached
}

// keep drops all nodes but the given ones.
func (g *Graph) keep(ids []nodeID) {
	renumbered := slices.Repeat([]nodeID{noNode}, len(g.nodes))
	for now, was := range ids {
		renumbered[was] = nodeID(now)
	}
	kept := make([]node, len(ids))
	clear(g.cells)
	for now, was := range ids {
		n := g.nodes[was]
		for i, to := range n.links {
			if to != noNode {
				n.links[i] = renumbered[to]
			}
		}
		kept[now], g.cells[cellOf(n.pos)] = n, append(g.cells[cellOf(n.pos)], nodeID(now))
	}
	g.nodes = kept
}

// openSides counts the directions in which the floor goes on.
func (g *Graph) openSides(n *node) int {
	open := 0
	for _, to := range n.links {
		if to != noNode && math.Abs(g.nodes[to].pos.Z-n.pos.Z) <= stepHeight {
			open++
		}
	}
	return open
}

// price makes paths keep clear of edges, where a running body catches or falls, and of what is slow or harmful.
func (g *Graph) price() {
	onEdge := make([]bool, len(g.nodes))
	for id := range g.nodes {
		onEdge[id] = g.openSides(&g.nodes[id]) < len(directions)
	}
	for id := range g.nodes {
		n := &g.nodes[id]
		if onEdge[id] {
			n.cost = edgeCost
		} else if slices.ContainsFunc(n.links[:], func(to nodeID) bool { return onEdge[to] }) {
			n.cost = edgeCost / 3
		}
		if n.headroom == roomToCrouch {
			n.cost += crouchCost
		}
		if !g.level.Harmful.Clear(standing, n.pos, n.pos) {
			n.cost += harmfulCost
		}
		if !g.level.Locked.Clear(crouching, n.pos, n.pos) {
			n.cost += lockedCost
		}
	}
}

// placeLandmarks takes the most open places first, and then each that no landmark close by can see.
func (g *Graph) placeLandmarks() {
	byCost := slices.Clone(g.nodes)
	slices.SortStableFunc(byCost, func(a, b node) int { return cmp.Compare(a.cost, b.cost) })
	for _, n := range byCost {
		if n.cost > edgeCost {
			break
		}
		covers := func(landmark geom.Vec3) bool {
			d := landmark.Dist(n.pos)
			return d < landmarkNook || d < landmarkGap && g.level.Visible(raised(landmark, tremulous.EyeHeight), n.pos, nil)
		}
		if g.openSides(&n) >= landmarkSides && !slices.ContainsFunc(g.landmarks, covers) {
			g.landmarks = append(g.landmarks, n.pos)
		}
	}
}
