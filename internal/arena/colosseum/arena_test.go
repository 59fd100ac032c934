package colosseum

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/internal/property"
)

type defendFunc func(*game.Observation, *game.Intent)

func (f defendFunc) Act(obs *game.Observation, intent *game.Intent) { f(obs, intent) }

type attackFunc func(*game.AttackerObservation, *game.AttackerIntent)

func (f attackFunc) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) { f(obs, intent) }

var (
	idleDefender = defendFunc(func(*game.Observation, *game.Intent) {})
	idleAttacker = attackFunc(func(*game.AttackerObservation, *game.AttackerIntent) {})
)

// opening launches drones on the first tick and then does nothing.
func opening(launches ...game.Launch) attackFunc {
	return func(obs *game.AttackerObservation, intent *game.AttackerIntent) {
		if obs.Tick == 1 {
			intent.Launch = append(intent.Launch, launches...)
		}
	}
}

// ordering gives the same orders on every tick.
func ordering(orders game.Intent) defendFunc {
	return func(_ *game.Observation, intent *game.Intent) { *intent = orders }
}

// withStrikers returns a match with a striker at each point.
func withStrikers(seed uint64, points ...geom.Vec) *match {
	m := newMatch(seed)
	for i, pos := range points {
		m.drones = append(m.drones, drone{alive: true, Drone: game.Drone{ID: game.ID(i + 1), Class: game.Striker, Pos: pos}})
	}
	return m
}

func TestThreeStraightRunsBreachOnTick117(t *testing.T) {
	striker := game.Launch{Class: game.Striker, Bearing: 30}
	outcome := Play(0, idleDefender, opening(striker, striker, striker))
	assert.Equal(t, Outcome{Ticks: 117}, outcome)
	assert.True(t, outcome.Breached())
}

func TestDecoysDoNoDamageAndEndTheMatchWhenSpent(t *testing.T) {
	decoys := attackFunc(func(_ *game.AttackerObservation, intent *game.AttackerIntent) {
		for range 9 {
			intent.Launch = append(intent.Launch, game.Launch{Class: game.Decoy})
		}
	})
	assert.Equal(t, Outcome{Ticks: 30 + 116, HP: game.AssetHP}, Play(0, idleDefender, decoys))
}

func TestScore(t *testing.T) {
	quiet := Play(0, idleDefender, idleAttacker)
	assert.Equal(t, game.MaxTicks, quiet.Ticks)
	assert.InDelta(t, 0.8, quiet.Score(), 1e-9)
	assert.InDelta(t, 0.771429, Outcome{HP: 30, Destroyed: 60, Launched: 20}.Score(), 1e-6)
	assert.InDelta(t, 0.2+0.4*0.5, Outcome{HP: 10, Destroyed: 6, Launched: 1, Shots: 20}.Score(), 1e-9)
}

func TestLaunchPlaces(t *testing.T) {
	striker, decoy := game.Launch{Class: game.Striker}, game.Launch{Class: game.Decoy, Bearing: 450}
	m := newMatch(0)
	m.budget = 1.5
	m.launchDrones([]game.Launch{{}, {Class: game.Decoy, Bearing: math.NaN()}, striker, striker, decoy, decoy, decoy})
	require.Len(t, m.drones, 2, "a malformed request takes no place, but an unaffordable one does")
	assert.InDelta(t, 0, m.drones[0].Pos.Dist(geom.Vec{Y: game.SpawnRadius}), 1e-9)

	m.launchInterceptors([]game.ID{99, 1, 2})
	assert.Equal(t, []interceptor{{Interceptor: game.Interceptor{ID: 1, Target: 1}}}, m.interceptors)
}

func TestADroneNearItsWaypointTurnsForTheOriginOnTheSameMove(t *testing.T) {
	m := withStrikers(0, geom.Vec{X: 200}, geom.Vec{X: 200})
	m.drones[0].Waypoint, m.drones[1].Waypoint = geom.Vec{X: 204}, geom.Vec{X: 205}
	m.moveDrones()
	assert.Equal(t, geom.Vec{X: 196}, m.drones[0].Pos)
	assert.Equal(t, geom.Vec{X: 204}, m.drones[1].Pos)
}

func TestRadarRangesAndNoise(t *testing.T) {
	m := withStrikers(1, geom.Vec{X: 150}, geom.Vec{X: 450}, geom.Vec{X: 451})
	const sweeps = 4000
	var posError, velError float64
	for range sweeps {
		m.sweepRadar()
		posError += m.drones[0].track.Pos.DistSq(m.drones[0].Pos)
		velError += m.drones[0].track.Vel.DistSq(m.drones[0].Vel)
	}
	assert.InEpsilon(t, 6, math.Sqrt(posError/sweeps/2), 0.03)
	assert.InEpsilon(t, 0.6, math.Sqrt(velError/sweeps/2), 0.03)

	tracks := m.observeAsDefender().Tracks
	require.Len(t, tracks, 2)
	assert.Equal(t, []game.Class{game.Striker, game.Unknown}, []game.Class{tracks[0].Class, tracks[1].Class})
}

func TestAnInterceptorWithoutATargetStaysPutForItsLifetime(t *testing.T) {
	m := withStrikers(0, geom.Vec{X: 440})
	m.tick(ordering(game.Intent{Launch: []game.ID{1}, Retarget: []game.Retarget{{Interceptor: 1}}}), idleAttacker)
	for age := 1; age < game.InterceptorLifetime; age++ {
		require.Equal(t, []game.Interceptor{{ID: 1, Age: age}}, m.observeAsDefender().Interceptors)
		m.tick(idleDefender, idleAttacker)
	}
	assert.Empty(t, m.interceptors)
}

func TestOnlyItsOwnTargetSetsOffAnInterceptor(t *testing.T) {
	const trials = 2000
	kills := 0
	for seed := range uint64(trials) {
		m := withStrikers(seed, geom.Vec{X: 60}, geom.Vec{X: 40}, geom.Vec{X: 60.1})
		m.interceptors = []interceptor{
			{Interceptor: game.Interceptor{ID: 1, Target: 3, Pos: geom.Vec{X: 50}}},
			{Interceptor: game.Interceptor{ID: 2, Target: 1, Pos: geom.Vec{X: 50}}},
		}
		m.detonate()
		require.Len(t, m.interceptors, 1)
		require.Equal(t, game.ID(1), m.interceptors[0].ID)
		require.True(t, m.drones[2].alive)
		kills += m.BlastKills
	}
	assert.InDelta(t, 2*0.85, float64(kills)/trials, 0.04)
}

func TestGun(t *testing.T) {
	const trials = 4000
	kills := 0
	for seed := range uint64(trials) {
		m := withStrikers(seed, geom.Vec{X: 50}, geom.Vec{X: 101})
		for _, target := range []game.ID{game.None, 2, 3, 1} {
			m.fireGun(target)
		}
		require.Equal(t, 1, m.Shots, "only a live drone in range is paid for")
		kills += m.GunKills
	}
	assert.InDelta(t, 0.25, float64(kills)/trials, 0.025)
}

func TestNoOrdersBreakTheLimitsOrDeterminism(t *testing.T) {
	property.Check(t, 100, func(t *rapid.T) {
		id := rapid.Map(rapid.IntRange(-1, 40), func(n int) game.ID { return game.ID(n) })
		launches := rapid.SliceOfN(id, 0, 4).Draw(t, "launches")
		classes := rapid.SliceOfN(rapid.SampledFrom([]game.Class{game.Unknown, game.Striker, game.Decoy}), 1, 6).Draw(t, "classes")
		steer := game.Steer{Drone: id.Draw(t, "steered"), Waypoint: geom.Vec{X: rapid.Float64().Draw(t, "x")}}
		defender := defendFunc(func(obs *game.Observation, intent *game.Intent) {
			intent.Launch = append(intent.Launch, launches...)
			if len(obs.Tracks) > 0 {
				intent.Gun = obs.Tracks[0].ID
			}
		})
		attacker := attackFunc(func(obs *game.AttackerObservation, intent *game.AttackerIntent) {
			for _, class := range classes {
				intent.Launch = append(intent.Launch, game.Launch{Class: class, Bearing: float64(obs.Tick)})
			}
			intent.Steer = append(intent.Steer, steer)
		})
		seed := rapid.Uint64().Draw(t, "seed")
		outcome := Play(seed, defender, attacker)
		assert.Equal(t, outcome, Play(seed, defender, attacker))
		assert.LessOrEqual(t, outcome.Launched, game.InterceptorStock)
		assert.LessOrEqual(t, outcome.Shots, game.GunAmmo)
		assert.LessOrEqual(t, outcome.Destroyed, game.Budget)
		assert.InDelta(t, 0.5, outcome.Score(), 0.5)
	})
}

func TestTally(t *testing.T) {
	var tally Tally
	tally.Add(Outcome{Ticks: 100, HP: 30})
	tally.Add(Outcome{Ticks: 120})
	assert.Equal(t, []int{2, 1, 220}, []int{tally.Matches, tally.Breaches, tally.Sum.Ticks})
	assert.InDelta(t, 0.5, tally.MeanScore(), 1e-9)
	assert.InDelta(t, 0.3, tally.ScoreDeviation(), 1e-9)
}
