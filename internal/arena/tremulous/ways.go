package tremulous

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
)

const (
	noWay = -1
	// foresight is how many cells ahead on its route a walker cuts corners to.
	foresight = 3
)

func (l *Level) visible(from, to geom.Vec) bool { return l.clear(from, to, wall) }

// clear reports whether a line stays out of walls and, between its end cells, out of the given terrain.
func (l *Level) clear(from, to geom.Vec, obstacle terrain) bool {
	cell, end := l.cellAt(from), l.cellAt(to)
	if l.cells[cell] == wall || l.cells[end] == wall {
		return false
	}
	stepX, nextX, perX := crossings(from.X, to.X, 1)
	stepY, nextY, perY := crossings(from.Y, to.Y, l.width)
	for cell != end && min(nextX, nextY) <= 1 {
		if nextX < nextY {
			cell, nextX = cell+stepX, nextX+perX
		} else {
			cell, nextY = cell+stepY, nextY+perY
		}
		if cell != end && l.cells[cell] >= obstacle {
			return false
		}
	}
	return true
}

// crossings says how a line meets the grid along one axis: the change of cell at each
// crossing, and the share of the line up to the first crossing and between two.
func crossings(from, to float64, stride int) (step int, first, per float64) {
	if from == to {
		return 0, math.Inf(1), 0
	}
	per = cellSize / math.Abs(to-from)
	within := from/cellSize - math.Floor(from/cellSize)
	if to < from {
		return -stride, within * per, per
	}
	return stride, (1 - within) * per, per
}

// route returns, for every cell, the next on the shortest way to a goal.
func (l *Level) route(goal int) []int32 {
	next := slices.Repeat([]int32{noWay}, len(l.cells))
	if l.cells[goal] == wall {
		return next
	}
	cost := slices.Repeat([]float64{math.Inf(1)}, len(l.cells))
	next[goal], cost[goal] = int32(goal), 0
	for queue := []int{goal}; len(queue) > 0; queue = queue[1:] {
		cell := queue[0]
		for _, d := range [...][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}} {
			across, up := cell+d[0], cell+d[1]*l.width
			neighbour, length := across+up-cell, 1.0
			if d[0] != 0 && d[1] != 0 {
				if length = math.Sqrt2; l.cells[across] != floor || l.cells[up] != floor {
					continue
				}
			}
			if l.cells[neighbour] == wall || cost[cell]+length >= cost[neighbour]-1e-9 {
				continue
			}
			next[neighbour], cost[neighbour] = int32(cell), cost[cell]+length
			if l.cells[neighbour] == floor {
				queue = append(queue, neighbour)
			}
		}
	}
	return next
}

func (l *Level) connected(from, goal geom.Vec) bool {
	return l.routes[l.cellAt(goal)]()[l.cellAt(from)] != noWay
}

// heading returns the direction to walk in towards a goal, or zero if there is no way.
func (l *Level) heading(from, goal geom.Vec) geom.Vec {
	if l.clear(from, goal, cluttered) {
		return goal.Sub(from).Unit()
	}
	next := l.routes[l.cellAt(goal)]()
	cell := next[l.cellAt(from)]
	if cell == noWay {
		return geom.Vec{}
	}
	for range foresight - 1 {
		if !l.clear(from, l.centre(int(next[cell])), cluttered) {
			break
		}
		cell = next[cell]
	}
	return l.centre(int(cell)).Sub(from).Unit()
}

// slide moves a point, along a wall if it meets one.
func (l *Level) slide(from, by geom.Vec) geom.Vec {
	for _, part := range [...]geom.Vec{by, {X: by.X}, {Y: by.Y}} {
		if to := from.Add(part); part != (geom.Vec{}) && l.visible(from, to) {
			return to
		}
	}
	return from
}
