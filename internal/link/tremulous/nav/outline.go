package nav

import "example.com/botd/games/geom"

// Outline returns the edges of the floor that a human can reach, seen from above, as the two ends of each.
func (n *Navigator) Outline() [][2]geom.Vec {
	g := n.graph
	var edges [][2]geom.Vec
	for side, out := range directions[:4] {
		along, back := (side+1)%4, (side+3)%4
		onEdge := func(id nodeID) bool { return id != noNode && g.nodes[id].links[side] == noNode }
		corner := func(id nodeID, way int) geom.Vec {
			d := directions[way]
			return g.nodes[id].pos.Flat().Add(geom.Vec{X: float64(out.x + d.x), Y: float64(out.y + d.y)}.Scale(spacing / 2))
		}
		for first := range nodeID(len(g.nodes)) {
			if before := g.nodes[first].links[back]; !onEdge(first) || onEdge(before) && g.nodes[before].links[along] == first {
				continue
			}
			last := first
			for onEdge(g.nodes[last].links[along]) {
				last = g.nodes[last].links[along]
			}
			edges = append(edges, [2]geom.Vec{corner(first, back), corner(last, along)})
		}
	}
	return edges
}
