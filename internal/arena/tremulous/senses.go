package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// homeSense is the distance within which a human knows its own team's structures through
// walls, as a server sends whatever is in the next room.
const homeSense = 800

// notable is the order in which the team overlay picks the one upgrade that it shows.
var notable = [...]tremulous.Item{tremulous.Battlesuit, tremulous.Jetpack, tremulous.BatteryPack, tremulous.Helmet, tremulous.LightArmour}

// observe returns what a human perceives. It is good until the next call.
func (w *World) observe(h *human) *tremulous.Observation {
	o := &w.obs
	*o = tremulous.Observation{
		Time: w.settings.Start + w.now, Match: int64(w.settings.Seed), Stage: w.humanity.stage(), SuddenDeath: w.suddenDeath(),
		Self: h.asSelf(), Deaths: w.deaths, Nav: navigator{w},
		Allies: o.Allies[:0], Aliens: o.Aliens[:0], Structures: o.Structures[:0], Chat: o.Chat[:0],
	}
	h.attacker = tremulous.Nobody
	for _, message := range w.chat {
		if message.From != h.id {
			o.Chat = append(o.Chat, message)
		}
	}
	for _, ally := range w.humans {
		if ally != h {
			o.Allies = append(o.Allies, ally.asAlly(h.alive() && ally.alive() && w.level.visible(h.pos, ally.pos)))
		}
	}
	if h.alive() {
		w.lookAround(h, o)
	}
	return o
}

func (w *World) lookAround(h *human, o *tremulous.Observation) {
	radar := 0.0
	if h.upgrades.Has(tremulous.Helmet) {
		radar = tremulous.RadarRange
	}
	for _, a := range w.aliens {
		if !a.alive() {
			continue
		}
		if w.level.visible(h.pos, a.pos) {
			o.Aliens = append(o.Aliens, a.asSeen(true, a.cry))
		} else if within(h.pos, a.pos, radar) {
			o.Aliens = append(o.Aliens, a.asSeen(false, 0))
		}
	}
	for _, s := range w.structures {
		inSight := w.level.visible(h.pos, s.pos)
		if inSight || within(h.pos, s.pos, radar) || s.kind.Human() && within(h.pos, s.pos, homeSense) {
			o.Structures = append(o.Structures, s.asSeen(inSight))
		}
	}
}

func within(a, b geom.Vec, distance float64) bool { return a.DistSq(b) < distance*distance }

func (h *human) origin() geom.Vec3 { return h.pos.At(tremulous.StandHeight + h.altitude) }

func (h *human) asSelf() tremulous.Self {
	if !h.alive() {
		return tremulous.Self{ID: h.id, Credits: int(h.credits), Attacker: tremulous.Nobody}
	}
	return tremulous.Self{
		ID: h.id, Alive: true, Pos: h.origin(), Eye: h.origin().Add(geom.Vec3{Z: tremulous.EyeHeight}),
		Health: points(h.health), Stamina: int(h.stamina), Credits: int(h.credits),
		Weapon: h.weapon, Upgrades: h.upgrades, Ammo: h.ammo, Magazines: h.magazines,
		Mending: h.mending > 0, Attacker: h.attacker,
	}
}

func (h *human) asAlly(seen bool) tremulous.Ally {
	switch {
	case !h.alive():
		return tremulous.Ally{ID: h.id}
	case seen:
		return tremulous.Ally{ID: h.id, Health: points(h.health), Weapon: h.weapon, Upgrades: h.upgrades, Seen: true, Pos: h.origin()}
	}
	ally := tremulous.Ally{ID: h.id, Health: points(h.health), Weapon: h.weapon}
	for _, item := range notable {
		if h.upgrades.Has(item) {
			ally.Upgrades = tremulous.KitOf(item)
			break
		}
	}
	return ally
}

func (a *alien) asSeen(inSight bool, pain int) tremulous.Alien {
	return tremulous.Alien{ID: a.id, Class: a.class, Pos: a.pos.At(a.radius), Vel: a.vel.At(0), InSight: inSight, Pain: pain}
}

func (s *structure) asSeen(inSight bool) tremulous.Structure {
	return tremulous.Structure{
		ID: s.id, Kind: s.kind, Pos: s.pos.At(s.spec.HalfHeight), Health: points(s.health),
		Built: s.built, Powered: s.powered, InSight: inSight,
	}
}
