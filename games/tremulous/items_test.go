package tremulous_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/tremulous"
)

func TestItemsThatShareASlotDoNotFit(t *testing.T) {
	suit, packed := tremulous.KitOf(tremulous.Battlesuit), tremulous.KitOf(tremulous.BatteryPack, tremulous.Rifle)
	for _, item := range []tremulous.Item{tremulous.LightArmour, tremulous.Helmet, tremulous.BatteryPack, tremulous.Jetpack} {
		assert.False(t, suit.Fits(item), item.String())
	}
	assert.True(t, suit.Fits(tremulous.Grenade))
	assert.False(t, packed.Fits(tremulous.Jetpack))
	assert.False(t, packed.Fits(tremulous.CKit))
	assert.True(t, packed.Fits(tremulous.Helmet))
}

func TestFullArmourCostsMoreAtEachStage(t *testing.T) {
	for stage, price := range map[tremulous.Stage]int{1: 70, 2: 160, 3: 400} {
		assert.Equal(t, price, tremulous.FullArmour(stage).Price())
	}
}

func TestAmmoShareCountsSparesAndTheBatteryPack(t *testing.T) {
	assert.Equal(t, 0.5, (&tremulous.Self{Weapon: tremulous.Rifle, Ammo: 15, Magazines: 3}).AmmoShare())
	assert.Equal(t, 0.5, (&tremulous.Self{Weapon: tremulous.LasGun, Ammo: 150, Upgrades: tremulous.KitOf(tremulous.BatteryPack)}).AmmoShare())
	assert.Equal(t, 1.0, (&tremulous.Self{Weapon: tremulous.PainSaw}).AmmoShare())
}

func TestNumbersThatAServerMightInventHaveHarmlessSpecs(t *testing.T) {
	assert.Zero(t, *tremulous.Item(200).Spec())
	assert.Zero(t, *tremulous.Kind(200).Spec())
	assert.Equal(t, tremulous.Dretch.Spec(), tremulous.Class(200).Spec())
}
