package tremulous

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	pellets     = 11
	chargeAmmo  = 10  // rounds for a full charge of the lucifer cannon
	grenadeToss = 330 // how far a grenade gets
	farthest    = 8192
)

// missile is a shot in flight or a grenade.
type missile struct {
	by       *human
	weapon   tremulous.Item
	pos, way geom.Vec
	damage   float64
	left     float64 // distance that it can still fly
	fuse     float64 // seconds, for a grenade
}

func (w *World) useWeapon(h *human, in *tremulous.Intent) {
	if in.Grenade && h.upgrades.Has(tremulous.Grenade) {
		h.upgrades = h.upgrades.Without(tremulous.Grenade)
		w.missiles = append(w.missiles, missile{h, tremulous.Grenade, h.pos, h.look, tremulous.Grenade.Spec().Damage, grenadeToss, tremulous.GrenadeFuse})
	}
	weapon := h.weapon
	if in.Blaster || weapon == tremulous.NoItem {
		weapon, h.charge = tremulous.Blaster, 0
	}
	switch spec := weapon.Spec(); {
	case h.cooldown > 0:
	case weapon == tremulous.CKit:
		w.mend(h)
	case spec.Magazine > 0 && h.ammo == 0:
		if h.magazines > 0 {
			h.ammo, h.magazines, h.cooldown = weapon.Magazine(h.upgrades), h.magazines-1, tremulous.ReloadTime
		}
	case weapon == tremulous.LuciferCannon:
		w.chargeCannon(h, in.Fire)
	case in.Fire:
		for ; h.cooldown < 0 && (spec.Magazine == 0 || h.ammo > 0); h.cooldown += spec.Interval {
			if spec.Magazine > 0 {
				h.ammo--
			}
			w.shoot(h, weapon, spec.Damage)
		}
	}
}

func (w *World) chargeCannon(h *human, held bool) {
	if held {
		h.charge += tick
	}
	if h.charge == 0 || held && h.charge < tremulous.FullCharge {
		return
	}
	spec := tremulous.LuciferCannon.Spec()
	share := min(1, h.charge/tremulous.FullCharge, float64(h.ammo)/chargeAmmo)
	h.ammo, h.charge, h.cooldown = max(0, h.ammo-int(math.Ceil(share*chargeAmmo))), 0, spec.Interval
	if held {
		w.burst(h, h.pos, share*spec.Damage/2, spec.Splash, nil)
	} else {
		w.shoot(h, tremulous.LuciferCannon, share*spec.Damage)
	}
}

func (w *World) shoot(h *human, weapon tremulous.Item, damage float64) {
	spec, shots, reach := weapon.Spec(), 1, float64(farthest)
	if spec.Reach > 0 {
		reach = spec.Reach
	}
	if spec.Speed > 0 {
		w.missiles = append(w.missiles, missile{by: h, weapon: weapon, pos: h.pos, way: h.look, damage: damage, left: reach})
		return
	}
	if weapon == tremulous.Shotgun {
		shots = pellets
	}
	for range shots {
		way := geom.Polar(h.look.Angle()+geom.Radians(spec.Scatter)*(w.dice.Float64()-w.dice.Float64()), 1)
		if hit := w.trace(h.pos, way, reach); hit != nil {
			hit.suffer(w, &h.player, damage/float64(shots))
		}
	}
}

// victim is an alien or a structure.
type victim interface {
	suffer(w *World, by *player, damage float64)
}

// meets returns how far along a ray it enters a body, or infinity.
func (b *body) meets(from, way geom.Vec) float64 {
	offset := b.pos.Sub(from)
	along, aside := offset.Dot(way), offset.Cross(way)
	if along < 0 || math.Abs(aside) > b.radius || !b.alive() {
		return math.Inf(1)
	}
	return max(0, along-math.Sqrt(b.radius*b.radius-aside*aside))
}

// trace returns the first thing of the aliens' that a shot hits, or nil.
func (w *World) trace(from, way geom.Vec, reach float64) victim {
	var hit victim
	for _, a := range w.aliens {
		if at := a.meets(from, way); at < reach && w.dice.Float64() < a.exposure() {
			hit, reach = a, at
		}
	}
	for _, s := range w.structures {
		if at := s.meets(from, way); at < reach && !s.kind.Human() {
			hit, reach = s, at
		}
	}
	if hit == nil || !w.level.visible(from, from.Add(way.Scale(reach))) {
		return nil
	}
	return hit
}

func (w *World) flyMissiles() {
	for i := range w.missiles {
		w.fly(&w.missiles[i])
	}
	w.missiles = slices.DeleteFunc(w.missiles, func(m missile) bool { return m.left <= 0 && m.fuse <= 0 })
}

func (w *World) fly(m *missile) {
	spec := m.weapon.Spec()
	step := min(m.left, spec.Speed*tick)
	to := m.pos.Add(m.way.Scale(step))
	var hit victim
	if m.weapon != tremulous.Grenade {
		hit = w.trace(m.pos, m.way, step)
	}
	landed := hit != nil || !w.level.visible(m.pos, to)
	if m.left -= step; landed {
		m.left = 0
	} else {
		m.pos = to
	}
	if hit != nil {
		hit.suffer(w, &m.by.player, m.damage)
	}
	if m.fuse -= tick; m.weapon == tremulous.Grenade && m.fuse <= 0 {
		w.burst(m.by, m.pos, m.damage, spec.Splash, nil)
	} else if m.weapon != tremulous.Grenade && landed && spec.Splash > 0 {
		w.burst(m.by, m.pos, m.damage/2, spec.Splash, hit)
	}
}

// burst hurts the aliens' side around a point, and the human who caused it. It spares what was hit directly.
func (w *World) burst(by *human, at geom.Vec, damage, radius float64, spared victim) {
	felt := func(b *body) float64 {
		if share := 1 - max(0, b.pos.Dist(at)-b.radius)/radius; share > 0 && b.alive() && w.level.visible(at, b.pos) {
			return damage * share
		}
		return 0
	}
	for _, a := range w.aliens {
		if blow := felt(&a.body); blow > 0 && spared != a {
			a.suffer(w, &by.player, blow)
		}
	}
	for _, s := range w.structures {
		if blow := felt(&s.body); blow > 0 && spared != s && !s.kind.Human() {
			s.suffer(w, &by.player, blow)
		}
	}
	if blow := felt(&by.body); blow > 0 {
		w.hurtHuman(by, &by.player, blow*by.upgrades.Exposure())
	}
}

// mend repairs the damaged structure that a ckit points at.
func (w *World) mend(h *human) {
	for _, s := range w.structures {
		missing := float64(s.spec.Health) - s.health
		if s.kind.Human() && missing > 0 && s.meets(h.pos, h.look) <= tremulous.RepairReach {
			mended := min(missing, tremulous.RepairRate)
			s.health, h.cooldown = s.health+mended, h.cooldown+tremulous.CKit.Spec().Interval
			h.Score += mended / damagePerPoint
			return
		}
	}
}
