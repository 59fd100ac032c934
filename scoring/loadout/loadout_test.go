package loadout_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	game "example.com/botd/games/tremulous"
	"example.com/botd/internal/property"
	"example.com/botd/scoring/loadout"
)

var taste = loadout.Taste{Variety: 1.5, RoleFit: 2, Weapons: []game.Item{
	game.LuciferCannon, game.PulseRifle, game.Chaingun, game.LasGun, game.MassDriver, game.Shotgun, game.Flamer, game.Rifle, game.PainSaw,
}}

func names(kit game.Kit) (list []string) {
	for item := range kit.All {
		list = append(list, item.String())
	}
	return list
}

func TestChoose(t *testing.T) {
	cannons := []game.Item{game.LuciferCannon, game.LuciferCannon, game.PulseRifle, game.PulseRifle}
	for name, c := range map[string]struct {
		loadout.Situation
		want []string
	}{
		"no money":                   {loadout.Situation{Stage: 1}, []string{"rifle"}},
		"armour before a weapon":     {loadout.Situation{Stage: 2, Wealth: 250}, []string{"larmour", "helmet", "rifle"}},
		"the stage limits both":      {loadout.Situation{Stage: 1, Wealth: 2000}, []string{"larmour", "chaingun"}},
		"a battlesuit":               {loadout.Situation{Stage: 3, Wealth: 400}, []string{"bsuit", "rifle"}},
		"a repairer":                 {loadout.Situation{Stage: 1, Wealth: 2000, Role: loadout.Repair}, []string{"larmour", "ckit"}},
		"a rusher":                   {loadout.Situation{Stage: 3, Wealth: 2000, Role: loadout.Rush}, []string{"larmour", "helmet", "battpack", "gren", "lcannon"}},
		"a team with enough cannons": {loadout.Situation{Stage: 3, Wealth: 2000, Role: loadout.Rush, TeamWeapons: append(cannons, cannons...)}, []string{"bsuit", "gren", "chaingun"}},
		"a flying subject":           {loadout.Situation{Stage: 2, Wealth: 2000, Role: loadout.Escort, Jetpack: true}, []string{"larmour", "helmet", "jetpack", "prifle"}},
		"a walking subject":          {loadout.Situation{Stage: 2, Wealth: 2000, Role: loadout.Escort}, []string{"larmour", "helmet", "battpack", "prifle"}},
		"a camper's jetpack":         {loadout.Situation{Stage: 3, Wealth: 2000, Jetpack: true}, []string{"larmour", "helmet", "jetpack", "chaingun"}},
		"but not with this weapon":   {loadout.Situation{Stage: 2, Wealth: 2000, Jetpack: true, Unavailable: game.KitOf(game.Chaingun)}, []string{"larmour", "helmet", "prifle"}},
		"no headroom for the suit":   {loadout.Situation{Stage: 3, Wealth: 200, Unavailable: game.KitOf(game.Battlesuit)}, []string{"larmour", "helmet", "rifle"}},
	} {
		assert.Equal(t, c.want, names(loadout.Choose(taste, &c.Situation)), name)
	}
}

func TestEveryKitIsLegalAndOnceBoughtIsKept(t *testing.T) {
	property.Check(t, 1000, func(t *rapid.T) {
		weapon := rapid.SampledFrom(taste.Weapons)
		s := loadout.Situation{
			Role:        loadout.Role(rapid.IntRange(0, int(loadout.Repair)).Draw(t, "role")),
			Stage:       game.Stage(rapid.IntRange(1, 3).Draw(t, "stage")),
			Wealth:      10 * rapid.IntRange(0, 200).Draw(t, "wealth"),
			Held:        game.KitOf(game.Rifle),
			Unavailable: game.Kit(rapid.Uint32().Draw(t, "unavailable")).Without(game.Rifle),
			TeamWeapons: rapid.SliceOfN(weapon, 0, 6).Draw(t, "team"),
			Jetpack:     rapid.Bool().Draw(t, "jetpack"),
		}
		kit, weapons := loadout.Choose(taste, &s), 0
		require.LessOrEqual(t, kit.Price(), s.Wealth)
		for item := range kit.All {
			require.True(t, item.SoldAt(s.Stage) && !s.Unavailable.Has(item) && kit.Without(item).Fits(item), "%v in %v", item, names(kit))
			if item.IsWeapon() {
				weapons++
			}
		}
		require.Equal(t, 1, weapons)
		s.Held = kit
		require.Equal(t, names(kit), names(loadout.Choose(taste, &s)))
	})
}
