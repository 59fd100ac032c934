package tremulous

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/wire"
)

type transcript []string

func (t *transcript) Command(verb string, args ...string) { *t = append(*t, wire.Line(verb, args...)) }

func rifleman() wire.Player {
	rifle := int32(tremulous.Rifle)
	return wire.Player{Position: [3]float64{100, 100, 24}, EyeHeight: 24, Health: 100, Class: 11, Team: teamHumans, Weapon: rifle, Primary: rifle}
}

func TestMovesInTheMapsAxesWhereverItLooks(t *testing.T) {
	c, p := controls{}, rifleman()
	p.YawOffset = 1000
	in := tremulous.Intent{Look: geom.Vec3{Y: 1, Z: -1}, Move: geom.Vec{X: 1}, Fire: true}
	assert.Equal(t, wire.Input{Pitch: 8192, Yaw: 16384 - 1000, Right: 127, Buttons: wire.Fire}, c.carryOut(&in, &p, 0))
	in = tremulous.Intent{Move: geom.Vec{X: -1, Y: -1}.Unit().Scale(0.4)}
	assert.Equal(t, wire.Input{Pitch: 8192, Yaw: 16384 - 1000, Forward: -51, Right: -51}, c.carryOut(&in, &p, 0))
}

func TestTapsWhatMustBeTapped(t *testing.T) {
	c, p, jump := controls{}, rifleman(), &tremulous.Intent{Jump: true}
	for _, up := range []int8{127, 0, 127} {
		assert.Equal(t, up, c.carryOut(jump, &p, 0).Up)
	}
	p.MoveMode = matchOver
	for _, buttons := range []wire.Button{wire.Fire, 0, wire.Fire} {
		assert.Equal(t, buttons, c.carryOut(jump, &p, 0).Buttons)
	}
}

func TestJoinsAndQueuesWithoutFloodingOrFiring(t *testing.T) {
	var sent transcript
	c, p := controls{server: &sent}, wire.Player{Spectating: true, Health: 100}
	for tick := range 80 {
		if tick == 50 {
			p.Team = teamHumans
		}
		assert.Zero(t, c.carryOut(&tremulous.Intent{Spawn: tremulous.CKit, Fire: true}, &p, float64(tick)/20), "firing leaves the queue")
	}
	assert.Equal(t, transcript{`team "humans"`, `team "humans"`, `class "ckit"`}, sent)
}

func TestCommands(t *testing.T) {
	var sent transcript
	c, p := controls{server: &sent}, rifleman()
	p.Upgrades = int32(tremulous.KitOf(tremulous.Jetpack))
	c.carryOut(&tremulous.Intent{
		Buy: []tremulous.Item{tremulous.LasGun}, Sell: []tremulous.Item{tremulous.Rifle},
		Medkit: true, Grenade: true, Blaster: true, Jetpack: true, Say: "on my way\"\nkill",
	}, &p, 0)
	p.Weapon, p.ActiveUpgrades = int32(tremulous.Blaster), p.Upgrades
	c.carryOut(&tremulous.Intent{}, &p, 0)
	assert.Equal(t, transcript{
		`sell "rifle"`, `buy "lgun"`, `itemact "medkit"`, `itemact "gren"`, `itemact "blaster"`, `itemact "jetpack"`,
		`say_team "on my waykill"`, `itemact "weapon"`, `itemdeact "jetpack"`,
	}, sent)
}

func TestTakesBackGivingUpWhenFreed(t *testing.T) {
	var sent transcript
	c := controls{server: &sent}
	for _, step := range []struct {
		alive, trapped bool
		kills          int
	}{{true, false, 0}, {true, true, 1}, {true, true, 1}, {true, false, 2}, {true, true, 3}, {false, true, 3}, {true, false, 3}} {
		c.giveUpIf(step.alive, step.trapped)
		assert.Len(t, sent, step.kills)
	}
}
