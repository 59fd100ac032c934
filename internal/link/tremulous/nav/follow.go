package nav

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	lookAhead   = 4  // nodes
	closeEnough = 20 // to the end of the path
	crowded     = 64 // close enough when somebody stands on the end

	// A path is bent round players on its next dodgeSight nodes, and rejoins after dodgeLength.
	dodgeSight  = 8
	dodgeLength = 18
	dodgeEvery  = 0.25 // seconds
	// keepRight moves a player's toll to the left, so that two who meet pass each other.
	keepRight = 6
)

// advance drops the nodes that the player has passed.
func (n *Navigator) advance(from geom.Vec3) {
	nearest := 0
	for i := 1; i < min(len(n.path), 2*lookAhead); i++ {
		if n.pos(i).Dist(from) <= n.pos(nearest).Dist(from) {
			nearest = i
		}
	}
	n.path = n.path[nearest:]
}

func (n *Navigator) arrived(from geom.Vec3) bool {
	end := n.pos(len(n.path))
	if len(n.path) > 2*lookAhead || math.Abs(end.Z-from.Z) > 2*stepHeight {
		return false
	}
	gap := end.Flat().Dist(from.Flat())
	return gap < closeEnough || gap < crowded && slices.ContainsFunc(n.scene.Bodies, func(b Body) bool {
		return b.Kind == 0 && b.blocks().Contains(end)
	})
}

// dodge bends the next stretch of the path round players who are on it and not getting out of the way.
func (n *Navigator) dodge(from geom.Vec3) {
	if n.scene.Time-n.dodgedAt < dodgeEvery {
		return
	}
	heading := n.pos(lookAhead).Sub(from).Flat().Unit()
	left := geom.Vec3{X: -heading.Y, Y: heading.X}.Scale(keepRight)
	tolls, inTheWay := n.tolls, false
	for _, b := range n.scene.Bodies {
		if b.Kind != 0 || b.Box.Middle().Dist(from) > dodgeLength*spacing || b.Velocity.Flat().Dot(heading) > tremulous.RunSpeed/2 {
			continue
		}
		area := widened(b.blocks(), keepRight)
		tolls = append(tolls, toll{b.blocks(), playerToll}, toll{area.At(left), grazeToll})
		for i := range dodgeSight {
			inTheWay = inTheWay || area.Contains(n.pos(i+1))
		}
	}
	if start := n.start(from); inTheWay && start != noNode {
		rejoin := min(dodgeLength, len(n.path)-1)
		n.path = append(n.graph.path(start, n.path[rejoin], tolls, n.scene.Suit), n.path[rejoin+1:]...)
		n.dodgedAt = n.scene.Time
	}
}

// follow heads for the furthest of the next few nodes that can be reached in a straight line.
func (n *Navigator) follow(from geom.Vec3) tremulous.Step {
	ahead := lookAhead
	for ahead > 1 && !n.direct(from, ahead) {
		ahead--
	}
	way := n.pos(ahead).Sub(from).Flat()
	speed := 1.0
	if len(n.path) <= lookAhead {
		speed = geom.Clamp(way.Len()/(lookAhead*spacing), 0.5, 1)
	}
	// Leaning against the sideways part of the velocity keeps a runner from swinging wide.
	heading, velocity := way.Unit(), n.scene.Velocity.Flat().Scale(1.0/tremulous.RunSpeed)
	drift := velocity.Sub(heading.Scale(velocity.Dot(heading)))
	step := tremulous.Step{Move: heading.Sub(drift.Scale(0.7)).Unit().Scale(speed)}

	upright := roomToStand
	if n.scene.Suit {
		upright = roomForSuit
	}
	for i, id := range n.path[:min(len(n.path), 3)] {
		step.Crouch = step.Crouch || n.graph.nodes[id].headroom < upright
		step.Jump = step.Jump || n.pos(i+1).Z-n.pos(i).Z > stepHeight && n.pos(i+1).Z-from.Z > stepHeight
	}
	step.Crouch = step.Crouch && !step.Jump
	return step
}

// direct reports whether the straight line to a node of the path is free of walls and bodies.
func (n *Navigator) direct(from geom.Vec3, ahead int) bool {
	to := n.pos(ahead)
	for _, b := range n.scene.Bodies {
		if !b.low() && b.blocks().Crossed(from, to) {
			return false
		}
	}
	return n.graph.walkable(from, to)
}
