package colosseum_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/bot"
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	arena "example.com/botd/internal/arena/colosseum"
	"example.com/botd/internal/property"
	"example.com/botd/personality"
)

var defenders = []string{"by-the-book", "warden", "nearest_first", "identify_then_engage"}

// diver is an exact report of a striker that flies at the asset.
func diver(id game.ID, degrees, radius float64) game.Track {
	angle := geom.Radians(degrees)
	return game.Track{ID: id, Class: game.Striker, Pos: geom.Polar(angle, radius), Vel: geom.Polar(angle, -game.DroneSpeed)}
}

func as(class game.Class, track game.Track) game.Track {
	track.Class = class
	return track
}

func sky(tracks ...game.Track) *game.Observation {
	return &game.Observation{Tick: 1, HP: game.AssetHP, Stock: game.InterceptorStock, Ammo: game.GunAmmo, Tracks: tracks}
}

func with(obs *game.Observation, interceptors ...game.Interceptor) *game.Observation {
	obs.Interceptors, obs.Stock = interceptors, obs.Stock-len(interceptors)
	return obs
}

func TestFirstDecisions(t *testing.T) {
	orphan := game.Interceptor{ID: 1, Target: 99, Pos: geom.Vec{X: 24}, Age: 2}
	for _, c := range []struct {
		character, name string
		obs             *game.Observation
		want            game.Intent
	}{
		{"by-the-book", "holds fire while there is time", sky(diver(1, 0, 80)), game.Intent{Gun: 1}},
		{"by-the-book", "gives a crowd one blast", sky(diver(1, 0, 58), diver(2, 5, 59), diver(3, -5, 59)), game.Intent{Launch: []game.ID{1}, Gun: 1}},
		{
			"by-the-book", "launches early when the cap would make a group late",
			sky(diver(1, 0, 62), diver(2, 120, 63), diver(3, 240, 64)), game.Intent{Launch: []game.ID{1}, Gun: 1},
		},
		{"by-the-book", "adds a second layer close in", sky(diver(1, 0, 44)), game.Intent{Launch: []game.ID{1, 1}, Gun: 1}},
		{"by-the-book", "wastes nothing on what it cannot reach", sky(diver(1, 0, 30)), game.Intent{Gun: 1}},
		{"by-the-book", "ignores decoys", sky(as(game.Decoy, diver(1, 0, 50))), game.Intent{}},
		{"by-the-book", "breaks ties by ID as text", sky(diver(2, 0, 80), diver(10, 0, 80)), game.Intent{Gun: 10}},
		{
			"by-the-book", "retargets an orphan and turns the gun on the uncovered",
			with(sky(diver(1, 0, 80), diver(2, 180, 84)), orphan), game.Intent{Retarget: []game.Retarget{{Interceptor: 1, Target: 1}}, Gun: 2},
		},
		{
			"nearest_first", "launches at the nearest of any class and never retargets",
			with(sky(diver(1, 0, 400), as(game.Unknown, diver(2, 0, 300)), as(game.Decoy, diver(3, 0, 90))), orphan),
			game.Intent{Launch: []game.ID{3, 2}, Gun: 3},
		},
		{
			"identify_then_engage", "chases known strikers only, with orphans first",
			with(sky(diver(1, 0, 140), diver(2, 0, 95), as(game.Unknown, diver(3, 0, 160)), as(game.Decoy, diver(4, 0, 50))), orphan),
			game.Intent{Launch: []game.ID{1}, Retarget: []game.Retarget{{Interceptor: 1, Target: 2}}, Gun: 2},
		},
		{"warden", "ignores decoys", sky(as(game.Decoy, diver(1, 0, 40))), game.Intent{}},
		{
			"warden", "leaves a young interceptor parked",
			with(sky(diver(1, 0, 300)), game.Interceptor{ID: 1, Age: 10}), game.Intent{},
		},
		{
			"warden", "sends old interceptors out, one to a threat",
			with(sky(diver(1, 0, 300), diver(2, 90, 200)), game.Interceptor{ID: 1, Age: 80}, game.Interceptor{ID: 2, Age: 80}),
			game.Intent{Retarget: []game.Retarget{{Interceptor: 1, Target: 2}, {Interceptor: 2, Target: 1}}},
		},
		{
			"warden", "turns an idle interceptor for home",
			with(sky(diver(1, 0, 200), diver(2, 180, 300)), orphan), game.Intent{Retarget: []game.Retarget{{Interceptor: 1, Target: 2}}},
		},
	} {
		t.Run(c.character+" "+c.name, func(t *testing.T) {
			assert.Equal(t, &c.want, decide(newDefender(t, c.character), c.obs))
		})
	}
}

func TestAMatchOwesNothingToThoseBefore(t *testing.T) {
	for _, name := range defenders {
		defender, attacker := newDefender(t, name), newAttacker(t, "interleaved_shell_ring")
		first := arena.Play(3, defender, attacker)
		arena.Play(4, defender, attacker)
		assert.Equal(t, first, arena.Play(3, defender, attacker), name)
	}
}

func TestAWarmDecisionDoesNotAllocate(t *testing.T) {
	for _, name := range defenders {
		seen, defender, intent := observations(t, name), newDefender(t, name), &game.Intent{}
		assert.Zero(t, testing.AllocsPerRun(1, func() { replay(defender, seen, intent) }), name)
	}
}

func TestAReloadChangesDoctrineInMidMatch(t *testing.T) {
	defender, warden := newDefender(t, "identify_then_engage"), load(t, "warden")
	defender.Observe(bot.Observer{Ticked: func() {
		if defender.Ticks() == 60 {
			defender.Reload(warden)
		}
	}})
	outcome := arena.Play(0, defender, newAttacker(t, "synchronized_ring"))
	assert.False(t, outcome.Breached())
	assert.Subset(t, slices.Collect(maps.Keys(defender.Result(0).TicksInState)), []string{"chasing", "banking"})
}

// extremes draws a personality with each number left alone or at an end of its range.
func extremes(t *rapid.T, p *personality.Personality) (sets []string) {
	for _, param := range p.Machine.Params() {
		low, high := param.Range()
		choices := param.Of
		if param.Type.Numeric() && !math.IsInf(high-low, 0) {
			choices = []string{fmt.Sprint(low), fmt.Sprint(high)}
		}
		// These three only multiply the work.
		costly := slices.Contains([]string{"shot.window", "shot.detour", "shot.moves"}, param.Name)
		if len(choices) > 0 && !costly && rapid.Bool().Draw(t, "change "+param.Name) {
			sets = append(sets, param.Name+"="+rapid.SampledFrom(choices).Draw(t, param.Name))
		}
	}
	return sets
}

// lawful fails the test on any order that the game would refuse outright.
type lawful struct {
	t        *rapid.T
	defender game.Player
}

func (l lawful) Act(obs *game.Observation, intent *game.Intent) {
	l.defender.Act(obs, intent)
	if len(intent.Launch) > min(game.InterceptorsPerTick, obs.Stock) || obs.Ammo == 0 && intent.Gun != game.None {
		l.t.Fatalf("tick %d: %+v with stock %d and ammunition %d", obs.Tick, intent, obs.Stock, obs.Ammo)
	}
	for _, id := range intent.Launch {
		if !slices.ContainsFunc(obs.Tracks, func(track game.Track) bool { return track.ID == id }) {
			l.t.Fatalf("tick %d: a launch at %d, which is not on radar", obs.Tick, id)
		}
	}
}

func TestAnyPersonalitiesPlayWithinTheRules(t *testing.T) {
	property.Check(t, 60, func(r *rapid.T) {
		defender := newDefender(t, "warden", extremes(r, load(t, "warden"))...)
		attacker := newAttacker(t, "multi_axis", extremes(r, load(t, "multi_axis"))...)
		outcome := arena.Play(rapid.Uint64().Draw(r, "seed"), lawful{r, defender}, attacker)
		require.InDelta(r, 0.5, outcome.Score(), 0.5)
	})
}

func BenchmarkDecision(b *testing.B) {
	for _, name := range defenders {
		b.Run(name, func(b *testing.B) { benchmarkDecisions(b, name, observations(b, name)) })
	}
}

func BenchmarkMatch(b *testing.B) {
	for _, name := range defenders {
		b.Run(name, func(b *testing.B) {
			defender, attacker, seed := newDefender(b, name), newAttacker(b, "synchronized_ring"), uint64(0)
			for b.Loop() {
				seed++
				arena.Play(seed, defender, attacker)
			}
		})
	}
}
