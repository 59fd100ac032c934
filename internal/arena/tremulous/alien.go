package tremulous

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	evo         = 400 // credits
	evolveSpace = 290 // from any human
	cryEvery    = 0.7 // seconds

	// Leaping and wall-walking, which a flat map lacks, become chances. A shot on target hits with
	// baseExposure plus exposurePerUnit of the alien's radius, and a blow lands with biteChance.
	// A landed blow is to the head with headChance.
	baseExposure, exposurePerUnit = 0.05, 0.013
	biteChance, headChance        = 0.75, 0.5
	// Within pounceRange of their prey, dragoons and tyrants come at twice their speed.
	pounceRange = 500
	// outOfReach is the altitude at which a human is half as easy to bite, and safe from tyrants.
	outOfReach = 80
)

type alien struct {
	player
	class   tremulous.Class
	vel     geom.Vec
	cry     int // health given away by a cry of pain in this tick
	criedAt float64
	buildAt float64
	plan
}

func (a *alien) fullHealth() float64 { return float64(a.class.Spec().Health) }

func (a *alien) exposure() float64 { return baseExposure + exposurePerUnit*a.radius }

func (a *alien) builds() bool { return a.class == tremulous.Granger }

func (a *alien) suffer(w *World, by *player, damage float64) {
	w.wound(&a.player, by, damage, a.fullHealth(), float64(a.class.Spec().Bounty))
}

func (a *alien) become(class tremulous.Class, share float64) {
	a.class, a.radius, a.health = class, class.Spec().Radius, share*float64(class.Spec().Health)
}

func (w *World) runAlien(a *alien) {
	if a.vel, a.cry = (geom.Vec{}), 0; !a.alive() {
		w.hatch(a)
		return
	}
	w.live(&a.player)
	if a.hurtAt > a.criedAt && w.now-a.criedAt >= cryEvery {
		a.cry, a.criedAt = min(points(a.health), tremulous.MaxPain), w.now
	}
	if a.health < a.fullHealth() && w.now-a.hurtAt > tremulous.RegrowthDelay {
		rate := a.class.Spec().Regrowth
		if !w.hasCreep(a.pos) {
			rate /= 3
		}
		a.health = min(a.fullHealth(), a.health+rate*tick)
	}
	w.think(a)
}

// hatch spawns a dretch or, in a team of several without one, a builder.
func (w *World) hatch(a *alien) {
	waiting := func(other *alien) bool { return !other.alive() && other.diedAt < a.diedAt }
	if slices.ContainsFunc(w.aliens, waiting) || !w.enter(&a.player, tremulous.Egg) {
		return
	}
	class := tremulous.Dretch
	if _, _, work := w.nextBuilding(); work && len(w.aliens) > 1 &&
		!slices.ContainsFunc(w.aliens, func(other *alien) bool { return other.alive() && other.builds() }) {
		class = tremulous.Granger
	}
	a.become(class, 1)
	a.plan = plan{den: a.pos}
}

// evolve takes the dearest class that the alien can pay for.
func (w *World) evolve(a *alien) {
	if a.credits < evo || w.count(tremulous.Overmind) == 0 ||
		slices.ContainsFunc(w.humans, func(h *human) bool { return h.alive() && within(h.pos, a.pos, evolveSpace) }) {
		return
	}
	for class := tremulous.Tyrant; class > max(a.class, tremulous.Dretch); class-- {
		price := float64(evo * (class.Spec().Evos - a.class.Spec().Evos))
		if price <= a.credits && class.Spec().Stage <= w.brood.stage() {
			a.credits -= price
			a.become(class, a.health/a.fullHealth())
			return
		}
	}
}

// prowl takes a step towards a goal.
func (w *World) prowl(a *alien, goal geom.Vec) {
	from := a.pos
	w.walk(&a.body, w.level.heading(from, goal).Scale(min(a.class.Spec().Speed*tick, from.Dist(goal))))
	a.vel = a.vel.Add(a.pos.Sub(from).Scale(1 / tick))
}

// closeIn runs at a body, and reports whether the alien strikes at it now.
func (w *World) closeIn(a *alien, b *body) bool {
	spec := a.class.Spec()
	if !within(a.pos, b.pos, spec.Reach*0.8+b.radius) || !w.level.visible(a.pos, b.pos) {
		w.prowl(a, b.pos)
	}
	if a.cooldown > 0 || !within(a.pos, b.pos, spec.Reach+b.radius) || !w.level.visible(a.pos, b.pos) {
		return false
	}
	a.cooldown += spec.Interval
	return true
}

func (w *World) bite(a *alien, h *human) {
	chance := biteChance
	if h.altitude > outOfReach {
		if chance /= 2; a.class == tremulous.Tyrant {
			chance = 0
		}
	}
	if a.class >= tremulous.Dragoon && within(a.pos, h.pos, pounceRange) && !within(a.pos, h.pos, 2*cellSize) {
		w.prowl(a, h.pos)
	}
	if w.closeIn(a, &h.body) && w.dice.Float64() < chance {
		w.hurtHuman(h, &a.player, a.class.Spec().Damage*h.bareness(w.dice.Float64() < headChance))
	}
}
