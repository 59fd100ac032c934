package tremulous

import (
	"math"

	"example.com/botd/games/tremulous"
)

// trade carries out sales and purchases. As in the game, one that is not allowed does nothing.
func (w *World) trade(h *human, in *tremulous.Intent) {
	if len(in.Sell)+len(in.Buy) == 0 {
		return
	}
	atArmoury, firing := w.beside(h, tremulous.Armoury), h.cooldown > 0 || h.charge > 0
	for _, item := range in.Sell {
		if !atArmoury || !h.kit().Has(item) || item == tremulous.Medkit || item.IsWeapon() && firing {
			continue
		}
		h.credits += float64(item.Spec().Price)
		if h.upgrades = h.upgrades.Without(item); item == h.weapon {
			h.weapon = tremulous.NoItem
		}
		h.ammo = min(h.ammo, h.weapon.Magazine(h.upgrades))
	}
	for _, item := range in.Buy {
		if item != tremulous.Ammo {
			if atArmoury && item.SoldAt(w.humanity.stage()) {
				h.buy(item)
			}
		} else if atArmoury || h.weapon.Spec().Energy && (w.beside(h, tremulous.Reactor) || w.beside(h, tremulous.Repeater)) {
			h.refill()
		}
	}
}

func (h *human) buy(item tremulous.Item) {
	price := float64(item.Spec().Price)
	if price > h.credits || !h.kit().Fits(item) {
		return
	}
	if h.credits -= price; item.IsWeapon() {
		h.weapon = item
	} else {
		h.upgrades = h.upgrades.With(item)
	}
	if item.IsWeapon() || item == tremulous.BatteryPack && h.weapon.Spec().Energy {
		h.refill()
	}
}

func (h *human) refill() { h.ammo, h.magazines = h.weapon.Magazine(h.upgrades), h.weapon.Spec().Spares }

// beside reports whether a working structure of a kind is within a buyer's reach.
func (w *World) beside(h *human, kind tremulous.Kind) bool {
	for _, s := range w.structures {
		offset := s.pos.Sub(h.pos)
		if s.kind == kind && s.works() && max(math.Abs(offset.X), math.Abs(offset.Y)) <= tremulous.ShopReach+s.radius {
			return true
		}
	}
	return false
}
