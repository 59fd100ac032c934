package intel

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	// glance is how near a landmark in view must be to count as searched.
	glance = 350
	// A landmark's appeal is in units of walking: agePull for each second since it was
	// searched, up to staleAfter, and sitePull for each unit nearer to the likely site.
	agePull    = 25
	staleAfter = 240
	sitePull   = 1.5
)

func (b *Board) landmarks(o *tremulous.Observation) []geom.Vec3 {
	marks := o.Nav.Landmarks()
	if len(b.searched) != len(marks) {
		b.searched = slices.Repeat([]float64{Never}, len(marks))
	}
	return marks
}

func (b *Board) noteLandmarks(o *tremulous.Observation) {
	for i, mark := range b.landmarks(o) {
		if mark.DistSq(o.Self.Pos) < glance*glance && o.Nav.Visible(o.Self.Eye, mark) {
			b.searched[i] = b.Now
		}
	}
}

// NextSearch hands out a place to look for the enemy, which others will then pass over. It
// prefers what has gone long unseen, near where the aliens last lived or else far from home.
func (b *Board) NextSearch(o *tremulous.Observation) (geom.Vec3, bool) {
	marks := b.landmarks(o)
	best, bestAppeal := -1, math.Inf(-1)
	for i, mark := range marks {
		promise := mark.Dist(b.home)
		if b.siteKnown {
			promise = -mark.Dist(b.enemySite)
		}
		appeal := agePull*min(b.Now-b.searched[i], staleAfter) + sitePull*promise - mark.Dist(o.Self.Pos)
		if appeal > bestAppeal && mark.Dist(o.Self.Pos) > glance/2 {
			best, bestAppeal = i, appeal
		}
	}
	if best < 0 {
		return geom.Vec3{}, false
	}
	b.searched[best] = b.Now
	return marks[best], true
}
