package tremulous

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	humanBounty = 400 // plus the price of the kit
	healRate    = 10  // health a second, from a medistation or a medkit that has taken hold
	medkitDelay = 4   // seconds for which a medkit works slowly
	creepReach  = 120
	ceiling     = 160
)

type human struct {
	player
	mind tremulous.Player
	gear
}

// gear is what a human loses by dying.
type gear struct {
	weapon          tremulous.Item
	upgrades        tremulous.Kit
	ammo, magazines int
	charge          float64 // seconds, of a lucifer cannon

	look              geom.Vec
	stamina, altitude float64
	mending, medkitAt float64 // health that a medkit has yet to give, and when it was used
	attacker          int
}

func (h *human) kit() tremulous.Kit { return h.upgrades.With(h.weapon) }

// obey carries out a human's intent.
func (w *World) obey(h *human, in *tremulous.Intent) {
	if in.Say != "" {
		w.newChat = append(w.newChat, tremulous.Message{From: h.id, Text: in.Say})
	}
	if !h.alive() {
		if (in.Spawn == tremulous.Rifle || in.Spawn == tremulous.CKit) && w.firstInQueue(h) && w.enter(&h.player, tremulous.Telenode) {
			h.health, h.radius = tremulous.MaxHealth, tremulous.HumanRadius
			h.gear = gear{
				weapon: in.Spawn, upgrades: tremulous.KitOf(tremulous.Medkit),
				look: geom.Vec{X: 1}, stamina: tremulous.MaxStamina, attacker: tremulous.Nobody,
			}
			h.refill()
		}
		return
	}
	w.live(&h.player)
	if look := in.Look.Flat(); look.Len() > 0 {
		h.look = look.Unit()
	}
	w.trade(h, in)
	w.useMedkit(h, in.Medkit)
	w.useWeapon(h, in)
	w.run(h, in)
}

func (w *World) firstInQueue(h *human) bool {
	for _, other := range w.humans {
		if !other.alive() && other.diedAt < h.diedAt {
			return false
		}
	}
	return true
}

func (w *World) run(h *human, in *tremulous.Intent) {
	climb := -2.0 * tremulous.RunSpeed
	if in.Jetpack && h.upgrades.Has(tremulous.Jetpack) && w.count(tremulous.Reactor) > 0 {
		if climb = 0; in.Jump {
			climb = 128
		} else if in.Crouch {
			climb = -192
		}
	}
	h.altitude = geom.Clamp(h.altitude+climb*tick, 0, ceiling)

	pace := min(1, in.Move.Len())
	if pace == 0 {
		h.stamina = min(tremulous.MaxStamina, h.stamina+300*tick)
		return
	}
	way := in.Move.Unit()
	speed := tremulous.RunSpeed * pace * (0.9 + 0.1*way.Dot(h.look)) // slower sideways and backwards
	if in.Sprint && h.stamina > 0 {
		speed, h.stamina = speed*1.2, h.stamina-60*tick
	}
	if w.onCreep(h.pos) {
		if speed /= 2; h.upgrades.Exposure() < 1 {
			speed *= 1.5
		}
	}
	w.walk(&h.body, way.Scale(speed*tick))
}

func (w *World) onCreep(pos geom.Vec) bool {
	for _, s := range w.structures {
		if !s.kind.Human() && within(pos, s.pos, creepReach) {
			return true
		}
	}
	return false
}

func (w *World) useMedkit(h *human, asked bool) {
	if asked && h.upgrades.Has(tremulous.Medkit) && h.health < tremulous.MaxHealth && h.mending <= 0 {
		h.upgrades, h.mending, h.medkitAt = h.upgrades.Without(tremulous.Medkit), tremulous.MaxHealth-h.health, w.now
	}
	if h.mending > 0 {
		dose := healRate * tick
		if w.now < h.medkitAt+medkitDelay {
			dose *= 0.3
		}
		h.health, h.mending = min(tremulous.MaxHealth, h.health+dose), h.mending-dose
	}
}

// bareness returns the share of a blow to the head or the torso that gets through.
func (h *human) bareness(head bool) float64 {
	switch suit := h.upgrades.Has(tremulous.Battlesuit); {
	case suit && head:
		return 0.405
	case suit:
		return 0.2
	case head && h.upgrades.Has(tremulous.Helmet):
		return 0.6
	case head:
		return 1.5
	case h.upgrades.Has(tremulous.LightArmour):
		return 0.35
	}
	return 1
}

// hurtHuman deals damage that has got through the armour.
func (w *World) hurtHuman(h *human, by *player, damage float64) {
	if by != nil && by.id != h.id {
		h.attacker = by.id
	}
	w.wound(&h.player, by, math.Ceil(damage), tremulous.MaxHealth, float64(humanBounty+h.kit().Price()))
}
