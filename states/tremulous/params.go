package tremulous

import (
	"example.com/botd/fsm"
	"example.com/botd/games/tremulous"
	"example.com/botd/scoring/loadout"
)

// params are the chart's parameters that code reads. The chart documents them.
type params struct {
	Aim     struct{ Error, Reaction float64 }
	Base    struct{ Margin float64 }
	Camp    struct{ Pause float64 }
	Errands struct{ Ammo, Repair float64 }
	Team    struct{ TakeTurns bool }
	Heal    struct{ MedkitHealth float64 }
	Shop    struct {
		Weapons                         []string
		Variety, RoleFit, JetpackChance float64
	}
	Repair struct {
		Order   []string
		Timeout float64
	}
	Escort struct {
		Party              int
		Distance, Patience float64
	}
	Rush struct {
		Threshold, RichAllyWealth, EngageRange float64
		MinDefenders                           int
		Targets                                []string
	}
	Retreat struct{ Ammo, Suppress float64 }
}

// Configure implements [bot.Mind].
func (m *mind) Configure(given fsm.Params) error {
	if err := given.Decode(&m.params); err != nil {
		return err
	}
	shop := &m.params.Shop
	m.taste = loadout.Taste{Variety: shop.Variety, RoleFit: shop.RoleFit}
	for _, name := range shop.Weapons {
		if weapon, ok := tremulous.ItemNamed(name); ok && weapon.IsWeapon() {
			m.taste.Weapons = append(m.taste.Weapons, weapon)
		}
	}
	return nil
}
