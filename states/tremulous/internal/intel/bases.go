package intel

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// NoBase is the base of a team that has no structure left.
const NoBase = -1

// drawBases puts each human structure in the grid of the reactor or repeater that powers
// it. Those without power form bases of a reactor's size around the first of them.
func (b *Board) drawBases() {
	for i := range b.Own {
		b.Own[i].Base = NoBase
	}
	gather := func(centre *Building, radius float64) {
		for i := range b.Own {
			if s := &b.Own[i]; s.Base == NoBase && s.Pos.Dist(centre.Pos) <= radius {
				s.Base = centre.ID
			}
		}
	}
	for _, source := range []tremulous.Kind{tremulous.Reactor, tremulous.Repeater} {
		for i := range b.Own {
			if s := &b.Own[i]; s.Kind == source && s.Base == NoBase {
				gather(s, source.Spec().Power)
			}
		}
	}
	for i := range b.Own {
		if s := &b.Own[i]; s.Base == NoBase {
			gather(s, tremulous.Reactor.Spec().Power)
		}
	}
}

// Place is where a point lies among the bases.
type Place struct {
	Base     int     // the nearest
	Distance float64 // to its edge; 0 within it
}

// Within reports whether the point is inside a given base.
func (p Place) Within(base int) bool { return p.Base == base && p.Distance == 0 }

// Locate places a point. A base extends for margin beyond each of its structures; with
// none left, it is the ground around the last spawn.
func (b *Board) Locate(pos geom.Vec3, margin float64) Place {
	base, nearest := NoBase, pos.DistSq(b.home)
	for i := range b.Own {
		if d := b.Own[i].Pos.DistSq(pos); i == 0 || d < nearest {
			base, nearest = b.Own[i].Base, d
		}
	}
	return Place{base, max(0, math.Sqrt(nearest)-margin)}
}

// Home returns where a bot last spawned.
func (b *Board) Home() geom.Vec3 { return b.home }
