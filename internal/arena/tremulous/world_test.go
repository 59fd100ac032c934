package tremulous

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// Two rooms with no way between them, so that the sides meet only when a test moves them.
const rooms = `
###################
#.N...A....#..+...#
#..........#.O..e.#
#.R...M..U.#..+.+.#
#..........#......#
###################`

// puppet does as it is told, and keeps what it last saw.
type puppet struct {
	do   tremulous.Intent
	seen tremulous.Observation
}

func (p *puppet) Act(o *tremulous.Observation, in *tremulous.Intent) {
	p.seen, *in = *o, p.do
	p.seen.Aliens, p.seen.Structures = slices.Clone(o.Aliens), slices.Clone(o.Structures)
	p.do.Sell, p.do.Buy, in.Spawn = nil, nil, tremulous.Rifle
}

func skirmish(t *testing.T) (*World, *puppet) {
	level, err := parseLevel(rooms)
	require.NoError(t, err)
	p := &puppet{}
	w := New(Settings{Level: level, Aliens: 2, TimeLimit: 1000}, []tremulous.Player{p, &puppet{}})
	w.humans[2].mind = &puppet{}
	w.play(0.2)
	return w, p
}

func (w *World) play(seconds float64) {
	for range int(seconds * TicksPerSecond) {
		w.Step()
	}
}

func (w *World) first(kind tremulous.Kind) *structure {
	return w.structures[slices.IndexFunc(w.structures, func(s *structure) bool { return s.kind == kind })]
}

func TestWallsHideAliensFromAllButAHelmet(t *testing.T) {
	w, p := skirmish(t)
	w.humans[0].pos = geom.Vec{X: 1050, Y: 150}
	w.play(0.1)
	assert.Empty(t, p.seen.Aliens)
	assert.False(t, slices.ContainsFunc(p.seen.Structures, func(s tremulous.Structure) bool { return !s.Kind.Human() }))
	w.humans[0].upgrades = tremulous.KitOf(tremulous.Helmet)
	w.play(0.1)
	require.Len(t, p.seen.Aliens, 2)
	assert.False(t, p.seen.Aliens[0].InSight)
}

func TestTradeFollowsTheGamesRules(t *testing.T) {
	w, p := skirmish(t)
	h := w.humans[0]
	h.credits = 500
	trade := func(sell tremulous.Item, buy ...tremulous.Item) tremulous.Kit {
		p.do.Sell, p.do.Buy = []tremulous.Item{sell}, buy
		w.play(0.1)
		return h.kit().Without(tremulous.Medkit)
	}
	rifle, lasGun := tremulous.KitOf(tremulous.Rifle), tremulous.KitOf(tremulous.LasGun)
	assert.Equal(t, rifle, trade(tremulous.Rifle, tremulous.LasGun), "too far")
	h.pos = w.first(tremulous.Armoury).pos.Add(geom.Vec{X: 130})
	assert.Equal(t, rifle, trade(tremulous.NoItem, tremulous.LasGun, tremulous.Helmet), "slot taken, and too early")
	h.cooldown = 0.5
	assert.Equal(t, rifle, trade(tremulous.Rifle, tremulous.LasGun), "firing")
	w.play(1)
	assert.Equal(t, lasGun, trade(tremulous.Rifle, tremulous.LasGun, tremulous.Rifle))
	assert.Equal(t, lasGun.With(tremulous.BatteryPack), trade(tremulous.NoItem, tremulous.BatteryPack))
	assert.Equal(t, 300, h.ammo)
	assert.Equal(t, 150.0, h.credits)
}

func TestAMedistationHasOnePatientAtATime(t *testing.T) {
	w, _ := skirmish(t)
	for _, h := range w.humans[:2] {
		h.pos, h.health = w.first(tremulous.Medistation).pos, 50
	}
	w.play(7)
	assert.InDelta(t, 100, w.humans[0].health, 0.1)
	assert.InDelta(t, 70, w.humans[1].health, 1.1)
}

func TestWeaponsDealTheirDamagePerSecond(t *testing.T) {
	for weapon, want := range map[tremulous.Item]float64{
		tremulous.Rifle: 56, tremulous.LasGun: 45, tremulous.Chaingun: 75, tremulous.PulseRifle: 90,
		tremulous.Shotgun: 55, tremulous.MassDriver: 40, tremulous.PainSaw: 147, tremulous.Flamer: 100,
	} {
		w, p := skirmish(t)
		h, overmind := w.humans[0], w.first(tremulous.Overmind)
		w.aliens = nil
		h.pos, h.weapon, p.do = overmind.pos.Add(geom.Vec{X: 100}), weapon, tremulous.Intent{Fire: true, Look: geom.Vec3{X: -1}}
		h.refill()
		w.play(2)
		assert.InEpsilon(t, want, (750-overmind.health)/2, 0.07, weapon.String())
	}
}

func TestTheCKitMendsWhatItFaces(t *testing.T) {
	w, p := skirmish(t)
	h, turret := w.humans[0], w.first(tremulous.Turret)
	h.pos, h.weapon, turret.health, p.do.Look = turret.pos.Add(geom.Vec{X: 100}), tremulous.CKit, 10, geom.Vec3{X: 1}
	w.play(2)
	assert.Equal(t, 10.0, turret.health)
	p.do.Look.X = -1
	w.play(2.5)
	assert.Equal(t, 10.0+3*tremulous.RepairRate, turret.health)
}

func TestWithoutAReactorTheBaseWithersAndTheHumansCanLose(t *testing.T) {
	w, _ := skirmish(t)
	w.first(tremulous.Reactor).health = 0
	w.play(89)
	assert.False(t, w.first(tremulous.Armoury).powered)
	w.play(3)
	assert.Zero(t, w.count(tremulous.Telenode))
	assert.Equal(t, NoSide, w.Result().Winner)
	for _, h := range w.humans {
		w.hurtHuman(h, nil, 100)
	}
	assert.False(t, w.Step())
	assert.Equal(t, Aliens, w.Result().Winner)
	assert.Less(t, w.Result().Lead, -0.9)
}

func TestKillsPayByDamageAndBringStages(t *testing.T) {
	w, _ := skirmish(t)
	a := w.aliens[0]
	for range 4 {
		a.become(tremulous.Tyrant, 1)
		clear(a.wounds)
		a.suffer(w, &w.humans[0].player, 87.5)
		a.suffer(w, &w.humans[1].player, 1000)
	}
	assert.Equal(t, []float64{960, 2000}, []float64{w.humans[0].credits, w.humans[1].credits})
	assert.Equal(t, tremulous.Stage(2), w.humanity.stage())
	assert.Equal(t, 4, w.humans[1].Kills)
}

func TestAliensEvolveAndRebuildUntilSuddenDeath(t *testing.T) {
	w, p := skirmish(t)
	w.first(tremulous.Overmind).health = 0
	w.play(0.1)
	assert.False(t, w.first(tremulous.Egg).powered)
	w.play(150)
	assert.Equal(t, []int{1, 3}, []int{w.count(tremulous.Overmind), w.count(tremulous.Egg)})
	assert.Equal(t, 180, p.seen.Self.Credits)

	raider := w.aliens[1]
	raider.credits, raider.raiding = 3*evo, false
	w.evolve(raider)
	assert.Equal(t, tremulous.Dragoon, raider.class)

	w.play(450)
	w.first(tremulous.Overmind).health = 0
	w.play(60)
	assert.True(t, p.seen.SuddenDeath)
	assert.Zero(t, w.count(tremulous.Overmind))
}
