package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/internal/scene"
	"example.com/botd/scoring/risk"
	states "example.com/botd/states/robocode"
)

const (
	// reach is the guess factor out to which a wave is drawn.
	reach      = 1.15
	dangerBins = 31
	// berthSize is the numbers of an enemy wave's arc and profile.
	berthSize = 7 + 7 + dangerBins
)

// waves gives each enemy wave a berth on the canvas for as long as it flies. Their
// dangers are most of a picture, and cost next to nothing while they stay in place.
type waves []berth

type berth struct {
	wave     states.WaveInAir // of this tick; its Wave is nil if the berth is free
	fired    int
	revision int // of the danger that heights has
	heights  [dangerBins]int32
}

func flying(w *states.WaveInAir, clock int) bool { return !w.Imaginary && w.Fired < clock }

func (all *waves) paintEnemy(c *scene.Canvas, mind *states.Mind, clock int) {
	for i := range *all {
		(*all)[i].wave.Wave = nil
	}
	// Waves come oldest first, so those with a berth have claimed it before a new one looks for a free one.
	for w := range mind.Waves() {
		if !w.Incoming {
			break
		}
		if flying(&w, clock) {
			all.berthFor(w.Fired).wave = w
		}
	}
	for i := range *all {
		b, end := &(*all)[i], len(c.Shapes)+berthSize
		if w := &b.wave; w.Wave != nil {
			paintArc(c, enemyWave, w, clock, -reach, reach)
			if w.Danger != nil {
				c.Profile(danger, w.Source, w.Radius(clock), w.Heading(-reach), w.Heading(reach), b.sample())
			}
		}
		c.Pad(end)
	}
}

func (all *waves) berthFor(fired int) *berth {
	free := -1
	for i := len(*all) - 1; i >= 0; i-- {
		switch b := &(*all)[i]; {
		case b.wave.Wave != nil:
		case b.fired == fired:
			return b
		default:
			free = i
		}
	}
	if free < 0 {
		free, *all = len(*all), append(*all, berth{})
	}
	(*all)[free] = berth{fired: fired}
	return &(*all)[free]
}

func (b *berth) sample() []int32 {
	if b.revision == b.wave.Revision {
		return b.heights[:]
	}
	b.revision = b.wave.Revision
	var masses [dangerBins]float64
	most := math.SmallestNonzeroFloat64
	for i := range masses {
		const width = 2 * reach / dangerBins
		low := float64(i)*width - reach
		masses[i] = b.wave.Danger.Mass(risk.Span{Low: low, High: low + width})
		most = max(most, masses[i])
	}
	for i, mass := range masses {
		b.heights[i] = scene.Fix(mass / most)
	}
	return b.heights[:]
}

func paintOwnAndShadows(c *scene.Canvas, mind *states.Mind, clock int) {
	for w := range mind.Waves() {
		if !flying(&w, clock) {
			continue
		}
		if !w.Incoming {
			paintArc(c, ownWave, &w, clock, -1, 1)
		}
		for _, s := range w.Shadows {
			style := shadow
			if s.Chance < 1 {
				style = partShadow
			}
			if s.High > -reach && s.Low < reach {
				paintArc(c, style, &w, clock, max(s.Low, -reach), min(s.High, reach))
			}
		}
	}
}

func paintArc(c *scene.Canvas, style scene.StyleID, w *states.WaveInAir, clock int, low, high float64) {
	c.Draw(style, w.Source.X, w.Source.Y, w.Radius(clock), geom.Degrees(w.Heading(low)), geom.Degrees(w.Heading(high)))
}
