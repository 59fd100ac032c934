package tremulous_test

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	game "example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous"
)

func TestOneBotSpawnsAsBuilderWhenTheBaseIsCrippled(t *testing.T) {
	f := newField(t)
	first, second := f.join(), f.join()
	f.join()
	f.play(1)
	first.Alive, second.Alive = false, false
	f.play(1)
	assert.Equal(t, []game.Item{game.Rifle, game.Rifle}, []game.Item{first.in.Spawn, second.in.Spawn})
	f.structure(armouryID).Powered = false
	f.play(1)
	assert.Equal(t, []game.Item{game.CKit, game.Rifle}, []game.Item{first.in.Spawn, second.in.Spawn})
	first.Alive, first.Weapon = true, game.CKit
	f.step()
	assert.Contains(t, first.Instance().Machine().RowNames()[first.Fired()[0]], "builder")
	f.play(2)
	assert.Equal(t, game.Rifle, second.in.Spawn)
}

func TestRepairsFollowThePersonalityAndStayInTheGrid(t *testing.T) {
	for order, first := range map[string]int{"[turret]": turretID, "[armoury]": armouryID} {
		f := newField(t)
		f.build(1, game.Repeater, 3000, 0)
		f.structure(1).Health, f.structure(turretID).Health, f.structure(armouryID).Health = 50, 50, 50
		p := f.join("repair.order=" + order)
		f.await(10, "repair", func() bool { return f.structure(turretID).Health+f.structure(armouryID).Health > 100 })
		assert.Greater(t, f.structure(first).Health, 50, order)
		f.await(60, "return to camp", p.isIn("camp"))
		assert.Equal(t, []int{50, 190, 420}, []int{f.structure(1).Health, f.structure(turretID).Health, f.structure(armouryID).Health})
	}
}

func TestAHurtBotUsesItsMedkitAndThenTheNearestMedistation(t *testing.T) {
	f := newField(t)
	f.build(1, game.Medistation, 100, 250)
	p := f.join()
	p.Health = 49
	f.step()
	assert.True(t, p.in.Medkit)
	p.wound(60)
	f.await(5, "cure", func() bool { return p.Health == game.MaxHealth })
	assert.Less(t, p.Pos.Dist(f.structure(1).Pos), 50.0)
}

func TestAPersonOnTheMedistationIsLeftInPeace(t *testing.T) {
	f := newField(t)
	p := f.join()
	p.wound(60)
	f.people = []game.Ally{{ID: 9, Health: 20, Weapon: game.Rifle, Seen: true, Pos: at(-300, 0)}}
	f.play(10)
	assert.Equal(t, 60, p.Health)
	f.people[0].Health = game.MaxHealth
	f.await(10, "turn", func() bool { return p.Health == game.MaxHealth })
}

func TestACamperPatrolsTheBase(t *testing.T) {
	f := newField(t)
	p := f.join()
	walked, last := 0.0, p.Pos
	f.play(60, func() {
		walked, last = walked+last.Dist(p.Pos), p.Pos
		require.Equal(t, 1.0, p.fact(t, "at_base"))
	})
	assert.Greater(t, walked, 3000.0)
}

func TestReactionAndAimSetTheDifficulty(t *testing.T) {
	f := newField(t)
	quick, slow := f.join("aim.reaction=0.1"), f.join("aim.reaction=1", "aim.error=5")
	f.aliens = alien(game.Dragoon, at(600, 0))
	f.await(0.2, "quick shot", quick.shoots(f.aliens[0].Pos))
	f.play(0.7, func() { require.False(t, slow.in.Fire) })
	f.play(0.3)
	squares, shots := 0.0, 0.0
	f.play(60, func() {
		miss := geom.Degrees(geom.Wrap(slow.in.Look.Flat().Angle() - f.aliens[0].Pos.Sub(slow.Eye).Flat().Angle()))
		squares, shots = squares+miss*miss, shots+1
	})
	assert.InDelta(t, 5, math.Sqrt(squares/shots), 1)
}

func TestACamperWithAJetpackRisesAboveBigAliens(t *testing.T) {
	f := newField(t)
	p := f.join("shop.jetpack_chance=1")
	f.stage, p.Credits = 2, 280
	f.await(10, "jetpack", func() bool { return p.Upgrades.Has(game.Jetpack) && p.state() == "camp" })
	f.aliens = alien(game.Tyrant, p.Pos.Add(geom.Vec3{X: 200}))
	f.await(1, "take-off", func() bool { return p.in.Jetpack && p.in.Jump })
}

func TestWithoutAnArmouryEnergyComesFromTheReactor(t *testing.T) {
	f := newField(t)
	f.raze(armouryID)
	p := f.join()
	p.Weapon, p.Ammo, p.Magazines = game.LasGun, 5, 0
	f.await(3, "refill", func() bool { return len(p.in.Buy) > 0 })
	assert.Equal(t, []game.Item{game.Ammo}, p.in.Buy)
	assert.Less(t, p.Pos.Flat().Len(), 141.0)
}

func TestARusherShopsForTheRushAndAttacksByPreference(t *testing.T) {
	for targets, first := range map[string]int{"[egg]": 1, "[overmind]": 2, "[defence]": 3} {
		f := newField(t)
		f.build(1, game.Egg, 3000, 0)
		f.build(2, game.Overmind, 3000, 500)
		f.build(3, game.AcidTube, 3000, -500)
		p := f.rusher("rush.targets=" + targets)
		f.stage, p.Credits = 2, 1500
		f.await(10, "rush", p.isIn("rush"))
		assert.Equal(t, game.KitOf(game.Medkit, game.LightArmour, game.Helmet, game.PulseRifle, game.BatteryPack, game.Grenade), p.Kit())
		f.await(15, "attack", p.shoots(f.structure(first).Pos))
		f.await(5, "grenade", func() bool { return p.in.Grenade })
	}
}

func TestARusherTakesOrIgnoresAliensOnTheWay(t *testing.T) {
	f := newField(t)
	f.build(1, game.Egg, 6000, 0)
	eager, single := f.rusher("rush.engage_range=700"), f.rusher("rush.engage_range=0")
	f.aliens = alien(game.Marauder, at(2500, 500))
	f.play(15, func() { require.False(t, single.in.Fire) })
	assert.Greater(t, single.Pos.X, 4000.0)
	assert.Less(t, eager.Pos.X, 2600.0)
	assert.True(t, eager.shoots(f.aliens[0].Pos)())
}

func TestARusherSearchesAndGivesUpOnWhatItCannotHurt(t *testing.T) {
	f := newField(t)
	p := f.rusher()
	f.await(15, "search far from home", func() bool { return p.Pos.X > 3600 })
	f.build(1, game.Egg, 4200, 0)
	f.await(1, "attack", p.shoots(f.structure(1).Pos))
	f.await(20, "moving on", func() bool { return p.Pos.X < 3000 })
}

func TestTheCannonIsNeverOvercharged(t *testing.T) {
	f := newField(t)
	f.build(1, game.Overmind, 1500, 0)
	f.raze(armouryID)
	p := f.rusher()
	p.Weapon, p.Ammo = game.LuciferCannon, 80
	held, longest := 0.0, 0.0
	f.play(10, func() {
		if held += tick; !p.in.Fire {
			held = 0
		}
		longest = max(longest, held)
	})
	assert.InDelta(t, 2.5, longest, 0.3)
}

func TestAChaseEndsInARetreatUnderCoveringFire(t *testing.T) {
	f := newField(t)
	p := f.join()
	f.aliens = alien(game.Dragoon, at(600, 0))
	f.play(1)
	assert.Equal(t, "camp", p.state())
	f.aliens[0].Pain = 60
	f.await(0.2, "chase", p.isIn("chase"))
	f.await(10, "end of the leash", func() bool {
		f.aliens[0].Pos.X += 300 * tick
		return p.state() == "retreat"
	})
	assert.InDelta(t, 500, p.fact(t, "base_distance"), 20)
	corner := f.aliens[0].Pos
	f.aliens = nil
	f.play(1, func() { require.True(t, p.shoots(corner)() && p.in.Move.X < 0) })
	f.await(5, "return", p.isIn("camp"))
}

func TestOneBotEscortsAPlayerOutAndBack(t *testing.T) {
	f := newField(t)
	guard, other := f.join(), f.join()
	f.people = []game.Ally{{ID: 9, Health: 100, Weapon: game.Rifle, Seen: true, Pos: at(0, 0)}}
	f.chat = []game.Message{{From: 9, Text: "Escort me!"}}
	f.await(1, "answer", func() bool { return guard.in.Say != "" })
	walk := func(speed float64) func() bool {
		return func() bool {
			f.people[0].Pos.X += speed * tick
			require.Less(t, guard.Pos.Dist(f.people[0].Pos), 260.0)
			require.Equal(t, "camp", other.state())
			return f.people[0].Pos.X > 3000 || guard.state() != "escort"
		}
	}
	f.await(20, "outing", walk(250))
	require.Equal(t, "escort", guard.state())
	f.people[0].Pos.X = 3000
	f.await(20, "homecoming", walk(-250))
	assert.Less(t, f.people[0].Pos.X, 900.0)
	f.play(5, func() { require.NotContains(t, []string{guard.state(), other.state()}, "escort") })
}

func TestAnEscortMatchesAJetpackAndCanBeDismissed(t *testing.T) {
	f := newField(t)
	p := f.join()
	f.stage, p.Credits = 2, 280
	f.people = []game.Ally{{ID: 9, Health: 100, Weapon: game.Rifle, Upgrades: game.KitOf(game.Jetpack), Seen: true, Pos: at(0, 0)}}
	f.chat = []game.Message{{From: 9, Text: "cover me"}}
	f.await(10, "escort", p.isIn("escort"))
	f.people[0].Pos.Z += 200
	f.await(1, "flight", func() bool { return p.in.Jetpack })
	f.chat = []game.Message{{From: 9, Text: "stop following me"}}
	f.await(0.2, "dismissal", p.isIn("retreat"))
}

func TestANewMatchIsMetWithAClearMind(t *testing.T) {
	f := newField(t)
	f.build(1, game.Egg, 9000, 0)
	p := f.rusher()
	f.play(1)
	insight := p.Mind().(tremulous.Insight)
	assert.Len(t, insight.Remembered(nil), 6)
	f.raze(1)
	f.play(1)
	assert.Len(t, insight.Remembered(nil), 6, "out of sight is not gone")
	f.match++
	f.step()
	assert.Len(t, insight.Remembered(nil), 5)
}

func TestATeamMayTickOnSeveralGoroutines(t *testing.T) {
	f := newField(t)
	var wg sync.WaitGroup
	for _, p := range []*player{f.join(), f.join(), f.join()} {
		wg.Go(func() {
			for i := range 200 {
				p.Act(&game.Observation{Time: float64(i) * tick, Match: int64(i / 100), Stage: 1, Self: p.Self, Structures: f.structures, Nav: plain{}}, &p.in)
			}
			assert.Equal(t, "camp", p.state())
		})
	}
	wg.Wait()
}
