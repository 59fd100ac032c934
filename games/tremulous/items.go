package tremulous

import "math/bits"

// Stage is how far a team has advanced, from 1 to 3.
type Stage int

// Item is a weapon or an upgrade.
type Item uint8

// The items. Those up to Grenade are upgrades.
const (
	NoItem        Item = 0
	LightArmour   Item = 1
	Helmet        Item = 2
	Medkit        Item = 3
	BatteryPack   Item = 4
	Jetpack       Item = 5
	Battlesuit    Item = 6
	Grenade       Item = 7
	Ammo          Item = 8 // a free refill; never held
	Blaster       Item = 9
	Rifle         Item = 10
	PainSaw       Item = 11
	Shotgun       Item = 12
	LasGun        Item = 13
	MassDriver    Item = 14
	Chaingun      Item = 15
	Flamer        Item = 16
	PulseRifle    Item = 17
	LuciferCannon Item = 18
	CKit          Item = 26
)

// slots are the parts of the body that an item occupies.
type slots uint8

const (
	hands slots = 1 << iota
	head
	body
	back
)

// ItemSpec is the numbers of an item. Those from Magazine on are for weapons.
type ItemSpec struct {
	Name  string // as the game's commands spell it
	Price int
	Stage Stage // the first at which it is sold; 0 if never
	slots slots

	Magazine, Spares int  // 0 and 0 for a weapon that needs no ammunition
	Energy           bool // gains from a battery pack, and refills at a reactor or repeater
	Damage           float64
	Interval         float64 // between shots
	Reach            float64 // 0 for no limit
	Scatter          float64 // degrees either way
	Speed            float64 // of the projectile; 0 for an instant hit
	Splash           float64 // radius
}

var itemSpecs = [32]ItemSpec{
	LightArmour: {Name: "larmour", Price: 70, Stage: 1, slots: body},
	Helmet:      {Name: "helmet", Price: 90, Stage: 2, slots: head},
	Medkit:      {Name: "medkit"},
	BatteryPack: {Name: "battpack", Price: 100, Stage: 1, slots: back},
	Jetpack:     {Name: "jetpack", Price: 120, Stage: 2, slots: back},
	Battlesuit:  {Name: "bsuit", Price: 400, Stage: 3, slots: head | body | back},
	Grenade:     {Name: "gren", Price: 200, Stage: 2, Damage: 310, Speed: 400, Splash: 192},
	Ammo:        {Name: "ammo", Stage: 1},

	Blaster:       {Name: "blaster", Damage: 10, Interval: 0.6, Speed: 1400},
	CKit:          {Name: "ckit", Stage: 1, slots: hands, Interval: 1},
	Rifle:         {Name: "rifle", Stage: 1, slots: hands, Magazine: 30, Spares: 6, Damage: 5, Interval: 0.09, Scatter: 1.4},
	PainSaw:       {Name: "psaw", Price: 100, Stage: 1, slots: hands, Damage: 11, Interval: 0.075, Reach: 64},
	Shotgun:       {Name: "shotgun", Price: 150, Stage: 1, slots: hands, Magazine: 8, Spares: 3, Damage: 55, Interval: 1, Scatter: 6.5},
	LasGun:        {Name: "lgun", Price: 250, Stage: 1, slots: hands, Magazine: 200, Energy: true, Damage: 9, Interval: 0.2},
	MassDriver:    {Name: "mdriver", Price: 350, Stage: 1, slots: hands, Magazine: 5, Spares: 4, Energy: true, Damage: 40, Interval: 1},
	Chaingun:      {Name: "chaingun", Price: 400, Stage: 1, slots: hands, Magazine: 300, Damage: 6, Interval: 0.08, Scatter: 6.3},
	Flamer:        {Name: "flamer", Price: 400, Stage: 2, slots: hands, Magazine: 200, Damage: 20, Interval: 0.2, Reach: 350, Speed: 500, Splash: 50},
	PulseRifle:    {Name: "prifle", Price: 450, Stage: 2, slots: hands, Magazine: 40, Spares: 5, Energy: true, Damage: 9, Interval: 0.1, Speed: 1200},
	LuciferCannon: {Name: "lcannon", Price: 600, Stage: 3, slots: hands, Magazine: 80, Energy: true, Damage: 265, Interval: 0.5, Speed: 700, Splash: 150},
}

// Spec returns the item's numbers, all zero for an unknown one. They must not be changed.
func (i Item) Spec() *ItemSpec {
	if int(i) >= len(itemSpecs) {
		i = NoItem
	}
	return &itemSpecs[i]
}

// String returns the name that the game's commands accept.
func (i Item) String() string { return i.Spec().Name }

// ItemNamed is the reverse of String.
func ItemNamed(name string) (Item, bool) {
	for i := range itemSpecs {
		if name != "" && itemSpecs[i].Name == name {
			return Item(i), true
		}
	}
	return NoItem, false
}

// IsWeapon reports whether the item is a primary weapon.
func (i Item) IsWeapon() bool { return i.Spec().slots == hands }

// SoldAt reports whether an armoury offers the item at a stage.
func (i Item) SoldAt(stage Stage) bool { return i.Spec().Stage != 0 && i.Spec().Stage <= stage }

// Magazine returns how many rounds a weapon's magazine holds for the wearer of a kit.
func (i Item) Magazine(kit Kit) int {
	if i.Spec().Energy && kit.Has(BatteryPack) {
		return i.Spec().Magazine * 3 / 2
	}
	return i.Spec().Magazine
}

// Kit is a set of items, a bit for each.
type Kit uint32

// KitOf returns the set of the given items.
func KitOf(items ...Item) Kit {
	var kit Kit
	for _, item := range items {
		kit = kit.With(item)
	}
	return kit
}

// Has reports whether the item is in the kit.
func (k Kit) Has(i Item) bool { return k&(1<<i) != 0 }

// With returns the kit plus an item. NoItem adds nothing.
func (k Kit) With(i Item) Kit { return (k | 1<<i) &^ (1 << NoItem) }

// Without returns the kit less an item.
func (k Kit) Without(i Item) Kit { return k &^ (1 << i) }

// All yields the items in the order of their numbers.
func (k Kit) All(yield func(Item) bool) {
	for ; k != 0; k &= k - 1 {
		if !yield(Item(bits.TrailingZeros32(uint32(k)))) {
			return
		}
	}
}

// Price returns what the kit costs, which is also what selling it refunds.
func (k Kit) Price() int {
	price := 0
	for item := range k.All {
		price += item.Spec().Price
	}
	return price
}

// Fits reports whether the item can be added without selling something first.
func (k Kit) Fits(i Item) bool {
	for held := range k.All {
		if held == i || held.Spec().slots&i.Spec().slots != 0 {
			return false
		}
	}
	return true
}

// Exposure returns the share of a blow that gets through the kit's armour,
// averaged over the body.
func (k Kit) Exposure() float64 {
	switch {
	case k.Has(Battlesuit):
		return 0.22
	case k.Has(LightArmour) && k.Has(Helmet):
		return 0.34
	case k.Has(LightArmour):
		return 0.57
	}
	return 1
}

// FullArmour returns the best armour of a stage.
func FullArmour(stage Stage) Kit {
	switch {
	case Battlesuit.SoldAt(stage):
		return KitOf(Battlesuit)
	case Helmet.SoldAt(stage):
		return KitOf(LightArmour, Helmet)
	}
	return KitOf(LightArmour)
}

// Kit returns the upgrades and the primary weapon.
func (s *Self) Kit() Kit { return s.Upgrades.With(s.Weapon) }

// Wealth returns cash plus the price of the kit.
func (s *Self) Wealth() int { return s.Credits + s.Kit().Price() }

// AmmoShare returns the fraction left of a full load: 1 for a weapon that needs none.
func (s *Self) AmmoShare() float64 {
	magazine := s.Weapon.Magazine(s.Upgrades)
	if magazine == 0 {
		return 1
	}
	return min(1, float64(s.Ammo+s.Magazines*magazine)/float64(magazine*(1+s.Weapon.Spec().Spares)))
}
