package tremulous_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	game "example.com/botd/games/tremulous"
)

// These are the faults that players report of such bots.

const alienID = 20

func alien(class game.Class, pos geom.Vec3) []game.Alien {
	return []game.Alien{{ID: alienID, Class: class, Pos: pos, InSight: true}}
}

func (p *player) wound(health int) { p.Health, p.Upgrades = health, p.Upgrades.Without(game.Medkit) }

func TestNobodyQueuesForTheMedistationDuringAnAttack(t *testing.T) {
	f := newField(t)
	patient, next := f.join(), f.join()
	patient.wound(1)
	next.wound(50)
	f.await(3, "patient", func() bool { return patient.Health > 5 })
	raider := at(700, -200)
	f.aliens = alien(game.Dragoon, raider)
	next.Pos = at(-250, 0)
	f.await(2, "defence", func() bool { return next.shoots(raider)() && next.Pos.Dist(raider) < 810 })
	assert.Equal(t, "heal", next.state())
	assert.Equal(t, 50, next.Health, "one patient at a time")
	f.aliens = nil
	f.await(15, "turn", func() bool { return next.Health == game.MaxHealth })
}

func TestBusyBotsShootBack(t *testing.T) {
	egg := geom.Vec3{X: 3000, Z: 15}
	for state, prepare := range map[string]func(*field) (*player, func() bool){
		"heal": func(f *field) (*player, func() bool) {
			p := f.join()
			p.wound(10)
			return p, func() bool { return p.Health > 12 }
		},
		"repair": func(f *field) (*player, func() bool) {
			f.structure(reactorID).Health = 100
			return f.join(), func() bool { return f.structure(reactorID).Health > 100 }
		},
		"rush": func(f *field) (*player, func() bool) {
			f.build(1, game.Egg, egg.X, egg.Y)
			p := f.rusher("rush.engage_range=0")
			return p, p.shoots(egg)
		},
	} {
		t.Run(state, func(t *testing.T) {
			f := newField(t)
			p, busy := prepare(f)
			f.await(15, "work", busy)
			biter := p.Pos.Add(geom.Vec3{Y: 250})
			f.aliens, p.Attacker = alien(game.Marauder, biter), alienID
			f.await(0.4, "return fire", p.shoots(biter))
			assert.Equal(t, state, p.state())
			assert.Equal(t, state == "repair", p.in.Blaster)
		})
	}
}

func TestARefusedPurchaseNeverLeavesABotUnarmed(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.Credits, f.unsold = 1000, game.KitOf(game.Chaingun)
	f.play(20, func() { require.NotEqual(t, game.NoItem, p.Weapon) })
	assert.Equal(t, game.LasGun, p.Weapon, "the next best")
}

func TestBotsDoNotLoopOverUnavailableWeapons(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.Credits, f.unsold = 1000, ^game.KitOf(game.Rifle, game.LightArmour, game.Ammo)
	f.play(60)
	f.play(120, func() { require.Empty(t, p.in.Buy) })
	assert.Equal(t, "camp", p.state())
	assert.Equal(t, game.KitOf(game.Rifle, game.LightArmour, game.Medkit), p.Kit())
}

func TestADryBotRefillsAndLeavesTheArmoury(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.Ammo, p.Magazines = 0, 0
	f.aliens = alien(game.Tyrant, at(300, 500))
	f.await(5, "refill under fire", func() bool { return p.AmmoShare() == 1 && p.state() == "camp" })
}

func TestADryBotDoesNotIdleAtAnArmouryThatGivesNothing(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.Ammo, p.Magazines, f.unsold = 0, 0, game.KitOf(game.Ammo)
	f.await(1, "errand", p.isIn("shop"))
	f.await(15, "giving up", p.isIn("camp"))
	f.aliens = alien(game.Dretch, at(0, 0))
	f.await(1, "blaster fire", func() bool { return p.in.Fire && p.in.Blaster })
}

func TestNobodyPressesAgainstTheReactorForEver(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.Pos, p.Weapon = at(-100, 50), game.CKit
	f.structure(turretID).Health = 10
	// The straight way to the turret leads into the reactor, and the navigator does not know.
	f.sticky = func(pos geom.Vec3) bool { return pos.Flat().Len() < 60 && p.state() == "repair" }
	f.await(1, "repair", p.isIn("repair"))
	f.await(7, "giving up", p.isIn("heal"))
	f.await(5, "gun", func() bool { return p.Weapon == game.Rifle })
}

func TestTheWholeTeamDoesNotLeaveAtOnce(t *testing.T) {
	for takeTurns, atHome := range map[string]int{"yes": 1, "no": 0} {
		f := newField(t)
		for range 5 {
			f.rusher("rush.min_defenders=1", "team.take_turns="+takeTurns)
		}
		f.play(5)
		campers := 0
		for _, p := range f.players {
			if p.state() == "camp" {
				campers++
			}
		}
		assert.Equal(t, atHome, campers, "take_turns: %s", takeTurns)
	}
}

func TestOnlyOneBotBuysTheCKit(t *testing.T) {
	f := newField(t)
	team := []*player{f.join(), f.join(), f.join()}
	f.structure(reactorID).Health = 500
	builders := map[int]bool{}
	f.play(40, func() {
		for _, p := range team {
			if p.Weapon == game.CKit {
				builders[p.ID] = true
			}
		}
	})
	assert.Len(t, builders, 1)
	assert.Equal(t, 930, f.structure(reactorID).Health)
}
