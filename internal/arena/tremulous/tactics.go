package tremulous

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// The aliens' script: gather in the nest, set out in waves by different ways, fall on
// whatever is nearest, and run home when badly hurt or when the nest calls.
const (
	senseRange = 1000
	// Shares of health at which an evolved alien turns back, and at which it is fit to go again.
	fleeBelow, fitAbove = 0.4, 0.9
	// Seconds.
	waveEvery  = 25 // on average
	alarmLasts = 6
)

// plan is what an alien is up to.
type plan struct {
	den     geom.Vec // where it hatched
	raiding bool
	via     geom.Vec // a place to pass on the way out
	passed  bool
}

func (w *World) think(a *alien) {
	if a.builds() && !w.suddenDeath() && w.count(tremulous.Egg)+w.count(tremulous.Overmind) > 0 {
		w.keepHouse(a)
		return
	}
	share := a.health / a.fullHealth()
	if a.raiding && share < fleeBelow && a.class > tremulous.Dretch && w.count(tremulous.Egg) > 0 {
		a.raiding = false
	}
	prey := w.nearestHuman(a)
	switch alarmed := w.nest.intruder != nil && w.nest.intruder.alive() && w.now-w.nest.alarmAt < alarmLasts; {
	case prey != nil && !a.raiding && within(prey.pos, a.den, senseRange):
		w.bite(a, prey)
	case alarmed && (prey == nil || !a.raiding):
		w.bite(a, w.humans[w.nest.intruder.id])
	case a.raiding:
		w.raid(a, prey)
	case !within(a.pos, a.den, cellSize):
		w.prowl(a, a.den)
	default:
		w.muster(a, share)
	}
}

// keepHouse is a builder's life.
func (w *World) keepHouse(a *alien) {
	if prey := w.nearestHuman(a); prey != nil && within(prey.pos, a.pos, evolveSpace) {
		w.bite(a, prey)
	} else if !w.build(a) && !within(a.pos, a.den, cellSize) {
		w.prowl(a, a.den)
	}
}

// muster has an alien in the nest evolve, and leave with the next wave if it is fit.
func (w *World) muster(a *alien, share float64) {
	if w.evolve(a); w.now > w.nest.raidAt+1 {
		w.nest.raidAt = w.now + waveEvery*(0.5+w.dice.Float64())
	}
	if w.now >= w.nest.raidAt && share >= fitAbove {
		marks := w.level.landmarks
		a.raiding, a.passed, a.via = true, false, marks[w.dice.IntN(len(marks))].Flat()
	}
}

func (w *World) raid(a *alien, prey *human) {
	target := w.nearestStructure(a)
	switch {
	case prey != nil && (target == nil || prey.pos.Dist(a.pos) < target.pos.Dist(a.pos)+cellSize):
		w.bite(a, prey)
	case !a.passed && (target == nil || !within(a.pos, target.pos, senseRange)):
		w.prowl(a, a.via)
		a.passed = within(a.pos, a.via, cellSize)
	case target != nil:
		if w.closeIn(a, &target.body) {
			target.suffer(w, &a.player, a.class.Spec().Damage)
		}
	default:
		w.hunt(a)
	}
}

// hunt goes after the first human alive, as a player would who knows where humans keep.
func (w *World) hunt(a *alien) {
	for _, h := range w.humans {
		if h.alive() {
			w.bite(a, h)
			return
		}
	}
	a.raiding = false
}

// nearestHuman returns the closest that the alien senses in the open, or nil.
func (w *World) nearestHuman(a *alien) *human {
	var nearest *human
	least := float64(senseRange)
	for _, h := range w.humans {
		if h.alive() && within(a.pos, h.pos, least) && w.level.visible(a.pos, h.pos) {
			nearest, least = h, a.pos.Dist(h.pos)
		}
	}
	return nearest
}

// nearestStructure returns the closest of the humans' that the alien can hurt, or nil. It leaves the reactor, which stings, for last.
func (w *World) nearestStructure(a *alien) *structure {
	if a.class == tremulous.Dretch {
		return nil
	}
	var nearest *structure
	least := math.Inf(1)
	for _, s := range w.structures {
		if !s.kind.Human() {
			continue
		}
		distance := a.pos.Dist(s.pos)
		if s.kind == tremulous.Reactor {
			distance += senseRange
		}
		if distance < least {
			nearest, least = s, distance
		}
	}
	return nearest
}
