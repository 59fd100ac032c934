package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	refundEvery = 12 // seconds for each build point lost
	eggsWanted  = 3
	buildReach  = 150
)

// nest is what the aliens have in common.
type nest struct {
	queued   float64 // build points lost, and yet to come back
	alarmAt  float64
	intruder *player // who last hurt a structure, at alarmAt
	raidAt   float64 // when the next wave sets out
}

func (n *nest) lose(s *structure) {
	if !s.kind.Human() {
		n.queued += float64(s.spec.BuildPoints)
	}
}

func (n *nest) refund() { n.queued = max(0, n.queued-tick/refundEvery) }

// nextBuilding returns what the nest needs most and where, or false if nothing can be built.
func (w *World) nextBuilding() (tremulous.Kind, geom.Vec, bool) {
	free, eggs, overmind := tremulous.AlienBuildPoints-w.nest.queued, 0, false
	for _, s := range w.structures {
		if !s.kind.Human() {
			free -= float64(s.spec.BuildPoints)
			overmind = overmind || s.kind == tremulous.Overmind
		}
		if s.kind == tremulous.Egg {
			eggs++
		}
	}
	kind := tremulous.AcidTube
	switch {
	case !overmind:
		kind, free = tremulous.Overmind, 0
	case w.count(tremulous.Overmind) == 0: // it is still growing
		return 0, geom.Vec{}, false
	case eggs < eggsWanted:
		kind = tremulous.Egg
	case w.brood.stage() >= tremulous.Hive.Spec().Stage:
		kind = tremulous.Hive
	}
	pos, found := w.freeSite(kind)
	return kind, pos, found && !w.suddenDeath() && free >= float64(kind.Spec().BuildPoints)
}

// freeSite returns an empty place for a structure: where one of its kind started, or else a spare one.
func (w *World) freeSite(kind tremulous.Kind) (geom.Vec, bool) {
	for _, wanted := range [...]tremulous.Kind{kind, 0} {
		for _, s := range w.level.sites {
			if s.kind == wanted && w.standing[w.level.cellAt(s.pos)] == nil && (spreadsCreep(kind) || w.hasCreep(s.pos)) {
				return s.pos, true
			}
		}
	}
	return geom.Vec{}, false
}

// build has a granger do the nest's next job, and reports whether there is one.
func (w *World) build(a *alien) bool {
	if w.now < a.buildAt {
		return false
	}
	kind, pos, ok := w.nextBuilding()
	switch {
	case !ok:
		a.buildAt = w.now + 1
	case !within(a.pos, pos, buildReach):
		w.prowl(a, pos)
	default:
		w.erect(kind, pos)
		a.buildAt = w.now + kind.Spec().BuildTime
	}
	return ok
}
