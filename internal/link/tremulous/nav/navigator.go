package nav

import (
	"math/rand/v2"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/space"
)

const (
	startReach  = 512 // how far off the graph a player may be and still be led back
	sightReach  = 1024
	knownGoals  = 512
	strayed     = 64  // a player this far from the path gets a new one
	replanAfter = 5.0 // seconds; lets go of detours round what has gone
)

// Navigator guides one player. It is a tremulous.Navigator.
type Navigator struct {
	graph     *Graph
	scene     Scene
	obstacles obstacles
	stands    map[[3]int32]nodeID // where the way to a goal ends, by the goal rounded
	dice      *rand.Rand

	path      []nodeID // what is left of it; the player is at the first
	goal      geom.Vec3
	plannedAt float64
	dodgedAt  float64
	tolls     []toll
	progress  progress
}

// NewNavigator returns a guide for one player. The seed decides which way it wriggles when stuck.
func NewNavigator(g *Graph, seed uint64) *Navigator {
	return &Navigator{graph: g, stands: map[[3]int32]nodeID{}, dice: rand.New(rand.NewPCG(seed, 0))}
}

// See tells the navigator of this tick's scene, whose slices it uses until the next call.
func (n *Navigator) See(s Scene) {
	n.scene = s
	if n.obstacles.update(&s) {
		n.path = nil
	}
}

// Visible reports whether a line is clear of the map and of the doors in the scene.
func (n *Navigator) Visible(from, to geom.Vec3) bool {
	return n.graph.level.Visible(from, to, n.scene.Movers)
}

// Level returns the solids of the map.
func (n *Navigator) Level() *space.Level { return n.graph.level }

// Landmarks returns places to stand from which the whole graph is seen.
func (n *Navigator) Landmarks() []geom.Vec3 { return n.graph.landmarks }

// Reachable reports whether Steer would find a way. Every node leads to every other, so only the ends matter.
func (n *Navigator) Reachable(from, goal geom.Vec3) bool {
	return n.stand(goal) != noNode && n.start(from) != noNode
}

// start returns the node from which a player sets out: one it can walk to, or else the nearest.
func (n *Navigator) start(from geom.Vec3) nodeID {
	g := n.graph
	if id := g.nearest(from, 2*strayed, func(to *node) bool { return g.walkable(from, to.pos) }); id != noNode {
		return id
	}
	return g.nearest(from, startReach, func(*node) bool { return true })
}

// stand returns the nearest node that has the goal in sight, doors aside.
func (n *Navigator) stand(goal geom.Vec3) nodeID {
	key := [3]int32{int32(goal.X / 8), int32(goal.Y / 8), int32(goal.Z / 8)}
	id, known := n.stands[key]
	if !known {
		id = n.graph.nearest(goal, sightReach, func(from *node) bool {
			eye := raised(from.pos, tremulous.EyeHeight)
			if from.headroom == roomToCrouch {
				eye = from.pos
			}
			return n.graph.level.Visible(eye, goal, nil)
		})
		if len(n.stands) == knownGoals {
			clear(n.stands)
		}
		n.stands[key] = id
	}
	return id
}

// Steer returns this tick's step towards the goal, or false if there is no way.
func (n *Navigator) Steer(from, goal geom.Vec3) (tremulous.Step, bool) {
	n.advance(from)
	if n.outdated(from, goal) && !n.plan(from, goal) {
		return tremulous.Step{}, false
	}
	if n.arrived(from) {
		n.progress = progress{}
		return tremulous.Step{Arrived: true}, true
	}
	n.dodge(from)
	return n.workLoose(from, n.follow(from)), true
}

// outdated reports whether the path needs planning again. A goal far away may drift further than a close one.
func (n *Navigator) outdated(from, goal geom.Vec3) bool {
	return len(n.path) == 0 || n.scene.Time-n.plannedAt > replanAfter || n.pos(0).Dist(from) > strayed ||
		goal.Dist(n.goal) > spacing+goal.Dist(from)/8
}

func (n *Navigator) plan(from, goal geom.Vec3) bool {
	start, end := n.start(from), n.stand(goal)
	if n.path = nil; start == noNode || end == noNode {
		return false
	}
	target := n.obstacles.around(goal)
	n.tolls = n.obstacles.tolls(n.tolls[:0], target)
	n.path, n.goal, n.plannedAt = n.graph.path(start, end, n.tolls, n.scene.Suit), goal, n.scene.Time
	if target != nil && target.Kind != tremulous.Medistation {
		n.stopAt(target)
	}
	return true
}

// stopAt ends the path beside a structure, at the last place outside it.
func (n *Navigator) stopAt(target *Body) {
	area := widened(target.blocks(), spacing/4)
	last := len(n.path) - 1
	for last >= 0 && area.Contains(n.pos(last)) {
		last--
	}
	if last >= 0 {
		n.path = n.path[:last+1]
	} else if beside := n.graph.nearest(n.pos(0), 2*strayed, func(to *node) bool {
		return !area.Contains(to.pos) && n.graph.walkable(n.pos(0), to.pos)
	}); beside != noNode {
		n.path = slices.Clip(n.graph.path(n.path[0], beside, n.tolls, n.scene.Suit))
	}
}

// pos returns the place of the path's i-th node, or of its last.
func (n *Navigator) pos(i int) geom.Vec3 { return n.graph.nodes[n.path[min(i, len(n.path)-1)]].pos }
