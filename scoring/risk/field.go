package risk

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// Repeller is a tank to keep away from.
type Repeller struct {
	Pos geom.Vec
	// Strength is 1 for an enemy as strong as we are.
	Strength float64
}

// Field is the weights of minimum-risk movement. Each is a distance: the one at
// which that thing is as bad as an equal enemy 100 pixels away.
type Field struct {
	Wall, Corner float64
	// HeadOn is how much worse an enemy is when we drive straight at or away from it.
	HeadOn float64
}

// Of returns the risk of driving from one point to another.
func (f *Field) Of(r *robocode.Rules, from, to geom.Vec, tanks []Repeller) float64 {
	gapX, gapY := max(1, min(to.X, r.Width-to.X)), max(1, min(to.Y, r.Height-to.Y))
	total := f.Wall*f.Wall*(1/(gapX*gapX)+1/(gapY*gapY)) + f.Corner*f.Corner/(gapX*gapX+gapY*gapY)
	route := to.Sub(from).Unit()
	for _, t := range tanks {
		inLine := math.Abs(route.Dot(t.Pos.Sub(from).Unit()))
		total += t.Strength * (1 + f.HeadOn*inLine) * closeRange * closeRange / max(1, t.Pos.DistSq(to))
	}
	return total
}
