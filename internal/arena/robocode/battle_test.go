package robocode

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
)

var bothRules = []robocode.Rules{robocode.TankRoyaleRules(), robocode.ClassicRules()}

func brawl(rules robocode.Rules, rounds, tanks int) Battle {
	b := Battle{Rules: rules, Rounds: rounds}
	for i := range tanks {
		b.Entrants = append(b.Entrants, Entrant{Player: drivers.Brawler(uint64(i))})
	}
	return b
}

func TestTheSeedDecidesTheBattle(t *testing.T) {
	for _, rules := range bothRules {
		fight := func(seed uint64) Result {
			b := brawl(rules, 3, 5)
			b.Seed = seed
			result, err := Fight(t.Context(), b)
			require.NoError(t, err)
			return result
		}
		first := fight(1)
		assert.Equal(t, first, fight(1))
		assert.NotEqual(t, first, fight(2))
	}
}

func TestAKillWithoutReply(t *testing.T) {
	for _, rules := range bothRules {
		result, err := Fight(t.Context(), Battle{Rules: rules, Rounds: 2, Entrants: []Entrant{{Player: drivers.Sentry()}, {Player: drivers.Idle()}}})
		require.NoError(t, err)
		assert.InDeltaSlice(t, []float64{100, 20, 200, 40, 0, 0}, scoreValues(result.Scores[0]), tolerance)
		assert.Zero(t, result.Scores[1])
	}
}

func TestIdleTanksAreDrained(t *testing.T) {
	for _, rules := range bothRules {
		idler := &drivers.Recorder{Player: drivers.Idle()}
		_, err := Fight(t.Context(), Battle{Rules: rules, Rounds: 1, Entrants: []Entrant{{Player: idler}, {Player: drivers.Idle()}}})
		require.NoError(t, err)
		energyAt := func(turn int) float64 { return idler.Turns[turn-idler.Turns[0].Seen.Turn].Seen.Self.Energy }
		assert.InDeltaSlice(t, []float64{100, 99.9}, []float64{energyAt(451), energyAt(452)}, tolerance)
		assert.InDelta(t, 1451, len(idler.Turns), 2)
	}
}

func TestImpossibleBattlesAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*Battle){
		"at least 1 round": func(b *Battle) { b.Rounds = 0 },
		"400 to 5000":      func(b *Battle) { b.Rules.Height = 5001 },
		"holds 192":        func(b *Battle) { b.Entrants = make([]Entrant, 193) },
		"two sides":        func(b *Battle) { b.Entrants = []Entrant{{Team: 1}, {Team: 1}} },
	} {
		b := brawl(bothRules[0], 1, 2)
		spoil(&b)
		_, err := Fight(t.Context(), b)
		assert.ErrorContains(t, err, want)
	}
}

func TestABattleCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Fight(ctx, brawl(bothRules[0], 1<<30, 2))
	assert.ErrorIs(t, err, context.Canceled)
}

func BenchmarkArena(b *testing.B) {
	for _, rules := range bothRules {
		for name, tanks := range map[string]int{"duel": 2, "melee": 10} {
			b.Run(rules.Engine.String()+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				turns := 0
				for b.Loop() {
					result, err := Fight(b.Context(), brawl(rules, 100, tanks))
					require.NoError(b, err)
					turns += result.Turns
				}
				b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
			})
		}
	}
}
