package tremulous

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	creepRadius = 700
	// Seconds for which a structure survives without power, and without creep.
	unpoweredLife, creeplessLife = 90, 10
	spinUp                       = 0.75
)

type structure struct {
	body
	kind           tremulous.Kind
	spec           *tremulous.KindSpec
	built, powered bool
	progress       float64 // seconds of building
	sustainedAt    float64 // when it last had power or creep
	readyAt        float64 // when it can next spawn or fire
	patient        *human
}

// isSolid reports whether walkers go round a kind of structure rather than over it.
func isSolid(kind tremulous.Kind) bool { return kind.Spec().HalfHeight >= 15 }

func (s *structure) works() bool { return s.built && s.powered && s.alive() }

// install puts up a structure that the map starts with.
func (w *World) install(at site) {
	s := w.erect(at.kind, at.pos)
	if s.built, s.health = true, float64(s.spec.Health); s.kind.Human() {
		w.fullBase += s.health
	}
	if at.battered {
		s.health /= 4
	}
}

func (w *World) erect(kind tremulous.Kind, pos geom.Vec) *structure {
	w.built++
	s := &structure{body: body{id: w.built, pos: pos, radius: kind.Spec().Radius, health: 1}, kind: kind, spec: kind.Spec(), sustainedAt: w.now}
	w.structures, w.standing[w.level.cellAt(pos)] = append(w.structures, s), s
	return s
}

func (s *structure) suffer(w *World, by *player, damage float64) {
	damage = min(damage, s.health)
	s.health, s.hurtAt = s.health-damage, w.now
	by.Score += damage / damagePerPoint
	if !s.kind.Human() {
		w.nest.alarmAt, w.nest.intruder = w.now, by
	}
}

// count returns how many finished structures of a kind stand.
func (w *World) count(kind tremulous.Kind) int {
	count := 0
	for _, s := range w.structures {
		if s.kind == kind && s.built {
			count++
		}
	}
	return count
}

func (w *World) runStructures() {
	for _, s := range w.structures {
		if !s.alive() {
			continue
		}
		w.grow(s)
		switch {
		case !s.works():
		case s.kind == tremulous.Medistation:
			w.treat(s)
		case s.spec.Damage > 0 && s.kind.Human():
			w.shootAliens(s)
		case s.spec.Damage > 0:
			w.burnHumans(s)
		}
	}
	before := len(w.structures)
	w.structures = slices.DeleteFunc(w.structures, func(s *structure) bool {
		if !s.alive() {
			w.standing[w.level.cellAt(s.pos)] = nil
			w.nest.lose(s)
		}
		return !s.alive()
	})
	if len(w.structures) != before || w.ticks%TicksPerSecond == 0 {
		w.spreadPower()
	}
	w.nest.refund()
}

func (w *World) grow(s *structure) {
	full := float64(s.spec.Health)
	if !s.built {
		s.progress += tick
		s.health, s.built = min(full, s.health+full*tick/s.spec.BuildTime), s.progress >= s.spec.BuildTime
	} else if w.now-s.hurtAt > tremulous.RegrowthDelay {
		s.health = min(full, s.health+s.spec.Regrowth*tick)
	}
}

// spreadPower settles what has power or an overmind, and withers what has long gone without power or creep.
func (w *World) spreadPower() {
	reactor, overmind := w.count(tremulous.Reactor) > 0, w.count(tremulous.Overmind) > 0
	for _, s := range w.structures {
		sustained, life := false, float64(creeplessLife)
		if s.kind.Human() {
			s.powered = reactor && slices.ContainsFunc(w.structures, func(source *structure) bool { return within(s.pos, source.pos, source.spec.Power) })
			sustained, life = s.powered, unpoweredLife
		} else {
			s.powered, sustained = overmind, spreadsCreep(s.kind) || w.hasCreep(s.pos)
		}
		if sustained {
			s.sustainedAt = w.now
		} else if w.now-s.sustainedAt > life {
			s.health = 0
		}
	}
}

func spreadsCreep(kind tremulous.Kind) bool {
	return kind == tremulous.Egg || kind == tremulous.Overmind
}

func (w *World) hasCreep(pos geom.Vec) bool {
	return slices.ContainsFunc(w.structures, func(s *structure) bool { return spreadsCreep(s.kind) && within(pos, s.pos, creepRadius) })
}

// treat heals one patient, who keeps the medistation until well or gone.
func (w *World) treat(s *structure) {
	needs := func(h *human) bool {
		unwell := h.health < tremulous.MaxHealth || !h.upgrades.Has(tremulous.Medkit)
		return h.alive() && unwell && h.altitude == 0 && within(h.pos, s.pos, s.radius+h.radius)
	}
	if s.patient == nil || !needs(s.patient) {
		i := slices.IndexFunc(w.humans, needs)
		if s.patient = nil; i < 0 {
			return
		}
		s.patient = w.humans[i]
	}
	h := s.patient
	h.health, h.stamina = min(tremulous.MaxHealth, h.health+healRate*tick), min(tremulous.MaxStamina, h.stamina+300*tick)
	if points(h.health) == tremulous.MaxHealth {
		h.health, h.upgrades, h.mending = tremulous.MaxHealth, h.upgrades.With(tremulous.Medkit), 0
	}
}

func (w *World) covers(s *structure, p *player) bool {
	return p.alive() && within(s.pos, p.pos, s.spec.Range+p.radius) && w.level.visible(s.pos, p.pos)
}

// shootAliens is a turret's or the reactor's attack. Like a player, it misses a leaping alien.
func (w *World) shootAliens(s *structure) {
	for _, a := range w.aliens {
		if w.covers(s, &a.player) {
			if w.now >= s.readyAt && w.dice.Float64() < a.exposure() {
				a.suffer(w, nil, s.spec.Damage*tick)
			}
			return
		}
	}
	s.readyAt = w.now + spinUp
}

func (w *World) burnHumans(s *structure) {
	const every = 0.3 // seconds
	for _, h := range w.humans {
		if w.now >= s.readyAt && w.covers(s, &h.player) {
			s.readyAt = w.now + every - tick/2
			w.hurtHuman(h, nil, s.spec.Damage*every*h.upgrades.Exposure())
		}
	}
}
