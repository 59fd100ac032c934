// Package loadout chooses what a Tremulous human should carry.
package loadout

import (
	"math"

	"example.com/botd/games/tremulous"
)

// Role is what a player is about to do.
type Role uint8

// The roles.
const (
	Camp Role = iota
	Rush
	Escort
	Repair
)

// Taste is a player's liking for weapons. Its weights count places in Weapons.
type Taste struct {
	Weapons []tremulous.Item // from the most liked
	Variety float64          // lost for each ally who holds the weapon
	RoleFit float64          // won or lost by suiting the role
}

// Situation is what a purchase depends on.
type Situation struct {
	Role        Role
	Stage       tremulous.Stage
	Wealth      int // cash plus the price of Held
	Held        tremulous.Kit
	Unavailable tremulous.Kit    // what the armoury would not sell
	TeamWeapons []tremulous.Item // one for each ally
	// Jetpack is a camper's whim, or that the subject of an escort has one.
	Jetpack bool
}

// loyalty is the places by which a weapon must beat the one held, so that near ties cause no trade.
const loyalty = 1.25

// fitness is how well a weapon suits camping, rushing and escorting, from -1 to 1.
var fitness = [...][Repair]float64{
	tremulous.Shotgun:       {0.5, -1, 1},
	tremulous.LasGun:        {0, 0.5, 0},
	tremulous.MassDriver:    {0.5, -1, 0},
	tremulous.Chaingun:      {1, 0, 1},
	tremulous.Flamer:        {0, -0.5, 0},
	tremulous.PulseRifle:    {0, 1, 0.5},
	tremulous.LuciferCannon: {-1, 1, -1},
}

var hoverWeapons = tremulous.KitOf(tremulous.LasGun, tremulous.Rifle, tremulous.Chaingun, tremulous.MassDriver)

// Choose returns the kit to leave the armoury with, medkit aside: armour first, then a
// weapon, then accessories. It costs at most the wealth, and its items fit together.
func Choose(taste Taste, s *Situation) tremulous.Kit {
	kit := s.add(0, tremulous.Battlesuit, tremulous.LightArmour, tremulous.Helmet)
	weapon := s.weapon(taste, kit)
	kit = kit.With(weapon)
	for _, pack := range s.packs(weapon) {
		if pack == tremulous.NoItem {
			continue
		}
		// A battlesuit covers the back, so it gives way to the next best armour.
		if lighter := s.add(kit.Without(tremulous.Battlesuit), tremulous.LightArmour, tremulous.Helmet, pack); lighter.Has(pack) {
			kit = lighter
		}
	}
	if s.Role == Rush || s.Held.Has(tremulous.Grenade) {
		kit = s.add(kit, tremulous.Grenade)
	}
	return kit
}

// add puts in the kit, in order, each item that can join it.
func (s *Situation) add(kit tremulous.Kit, items ...tremulous.Item) tremulous.Kit {
	for _, item := range items {
		if s.allows(kit, item) {
			kit = kit.With(item)
		}
	}
	return kit
}

func (s *Situation) allows(kit tremulous.Kit, item tremulous.Item) bool {
	onOffer := s.Held.Has(item) || item.SoldAt(s.Stage) && !s.Unavailable.Has(item)
	return onOffer && kit.Fits(item) && kit.With(item).Price() <= s.Wealth
}

func (s *Situation) weapon(taste Taste, armour tremulous.Kit) tremulous.Item {
	if s.Role == Repair && s.allows(armour, tremulous.CKit) {
		return tremulous.CKit
	}
	best, bestPlace := tremulous.Rifle, math.Inf(1)
	for rank, weapon := range taste.Weapons {
		if place := float64(rank) + s.shift(taste, weapon); place < bestPlace && s.allows(armour, weapon) {
			best, bestPlace = weapon, place
		}
	}
	return best
}

// shift returns how many places a weapon falls. The free rifle is the mark that others must beat.
func (s *Situation) shift(taste Taste, weapon tremulous.Item) float64 {
	if weapon == tremulous.Rifle {
		return 0
	}
	places := 0.0
	if int(weapon) < len(fitness) && s.Role != Repair {
		places -= taste.RoleFit * fitness[weapon][s.Role]
	}
	if s.Held.Has(weapon) {
		places -= loyalty
	}
	for _, held := range s.TeamWeapons {
		if held == weapon {
			places += taste.Variety
		}
	}
	return places
}

// packs returns what the role wants on the back, the first choice first.
func (s *Situation) packs(weapon tremulous.Item) (packs [2]tremulous.Item) {
	if s.Jetpack && (s.Role == Escort || s.Role == Camp && hoverWeapons.Has(weapon)) {
		packs[0] = tremulous.Jetpack
	}
	if weapon.Spec().Energy && (s.Role == Rush || s.Role == Escort) {
		packs[1] = tremulous.BatteryPack
	}
	return packs
}
