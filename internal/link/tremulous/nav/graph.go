// Package nav finds and follows a human's way through a map.
package nav

import (
	"math"
	"sync"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/space"
)

// What the human body can do.
const (
	stepHeight = 18
	jumpHeight = 36 // a jump and the step at its top, with some to spare
	maxDrop    = 160
	minFloorZ  = 0.7 // of the normal of ground that can be stood on
)

// The body in each posture, with its origin StandHeight above the floor.
var (
	crouching = space.Upright(tremulous.HumanRadius, -tremulous.StandHeight, 16)
	standing  = space.Upright(tremulous.HumanRadius, -tremulous.StandHeight, 32)
	suited    = space.Upright(tremulous.HumanRadius, -tremulous.StandHeight, 52)
)

// spacing is the distance between neighbouring nodes.
const spacing = 16

type nodeID = int32

const noNode nodeID = -1

// cell is a column of the grid. It holds a node for each floor.
type cell struct{ x, y int32 }

// directions are a cell's eight neighbours.
var directions = [8]cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

func cellOf(p geom.Vec3) cell {
	return cell{int32(math.Round(p.X / spacing)), int32(math.Round(p.Y / spacing))}
}

// headroom is the tallest posture that fits.
type headroom uint8

const (
	roomToCrouch headroom = iota
	roomToStand
	roomForSuit
)

// node is a place to stand.
type node struct {
	pos      geom.Vec3
	links    [len(directions)]nodeID
	jumps    uint8 // a bit for each link that needs one
	headroom headroom
	cost     float32 // of entering, on top of the distance
}

// Graph is everywhere that a human can walk to and come back from. It is safe for concurrent use.
type Graph struct {
	level     *space.Level
	nodes     []node
	cells     map[cell][]nodeID
	landmarks []geom.Vec3
	searches  sync.Pool
}

// within yields the nodes in the columns that an area touches.
func (g *Graph) within(area space.Box) func(yield func(nodeID) bool) {
	return func(yield func(nodeID) bool) {
		low, high := cellOf(area.Low), cellOf(area.High)
		for x := low.x; x <= high.x; x++ {
			for y := low.y; y <= high.y; y++ {
				for _, id := range g.cells[cell{x, y}] {
					if !yield(id) {
						return
					}
				}
			}
		}
	}
}

// nearest returns the closest node within reach of a point that suits, or noNode.
// It looks close by first, since that is where the answer nearly always is.
func (g *Graph) nearest(p geom.Vec3, reach float64, suits func(*node) bool) nodeID {
	best, bestDistance := noNode, reach
	for searched, radius := -1.0, 2.0*spacing; best == noNode && searched < reach; searched, radius = radius, 2*radius {
		for id := range g.within(space.Upright(min(radius, reach), 0, 0).At(p)) {
			n := &g.nodes[id]
			if d := n.pos.Dist(p); d > searched && d <= min(radius, bestDistance) && suits(n) {
				best, bestDistance = id, d
			}
		}
	}
	return best
}

// walkable reports whether nothing higher than a step lies between two standing places.
func (g *Graph) walkable(from, to geom.Vec3) bool {
	legless := space.Upright(tremulous.HumanRadius-1, crouching.Low.Z+stepHeight, crouching.High.Z)
	return g.level.Walls.Clear(legless, from, to)
}

func raised(p geom.Vec3, height float64) geom.Vec3 { return geom.Vec3{X: p.X, Y: p.Y, Z: p.Z + height} }
