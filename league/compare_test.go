package league_test

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat/distuv"

	"example.com/botd/bot"
	"example.com/botd/examples/mine/game"
	"example.com/botd/fsm"
	"example.com/botd/league"
	"example.com/botd/personality"
)

func TestEqualsAreCalledDifferentNoMoreOftenThanStated(t *testing.T) {
	inFolder(t)
	a, b := named(t, "a"), named(t, "b")
	const runs = 500
	scores := map[string]func(*rand.Rand) float64{
		"bell-shaped":  (*rand.Rand).NormFloat64,
		"win or lose":  func(dice *rand.Rand) float64 { return float64(dice.IntN(2)) },
		"rare failure": func(dice *rand.Rand) float64 { return float64(min(dice.IntN(10), 1)) },
		"long tail":    func(dice *rand.Rand) float64 { return math.Exp(2 * dice.NormFloat64()) },
	}
	total := 0
	for shape, score := range scores {
		for _, matches := range []int{2, 7, 25} {
			alarms := 0
			for seed := range uint64(runs) {
				setup := league.Setup{Game: formula{merit: func(m bot.Match) float64 { return score(ownDice(m)) }}, Seed: seed, Matches: matches}
				c, err := league.Compare(t.Context(), setup, a, b)
				require.NoError(t, err)
				if c.Verdict != league.NoDifference {
					alarms++
				}
			}
			t.Logf("%s, %d matches: %d of %d", shape, matches, alarms, runs)
			assert.Greater(t, distuv.Binomial{N: runs, P: 0.05}.Survival(float64(alarms-1)), 0.01, "%s, %d matches", shape, matches)
			total += alarms
		}
	}
	assert.LessOrEqual(t, total, len(scores)*3*runs/20)
	assert.Positive(t, total, "a test that never errs has no power either")
}

func TestPairingFindsASmallGainAmidLuck(t *testing.T) {
	inFolder(t)
	lucky := formula{merit: func(m bot.Match) float64 {
		return float64(m.Seed%1000) + value(m.Players[0], "skill") + ownDice(m).NormFloat64()
	}}
	a, b := named(t, "a"), named(t, "b", "skill=1")
	c, err := league.Compare(t.Context(), league.Setup{Game: lucky}, a, b)
	require.NoError(t, err)
	assert.Equal(t, league.Better, c.Verdict)
	assert.True(t, c.Low < 1 && 1 < c.High && c.High-c.Low < 0.7, "%+v", c.Difference)

	c, err = league.Compare(t.Context(), league.Setup{Game: lucky}, b, a)
	require.NoError(t, err)
	assert.Contains(t, printed(t, c.Write), "Verdict: a is worse than b: -")

	c, err = league.Compare(t.Context(), league.Setup{Game: lucky}, a, a)
	require.NoError(t, err)
	assert.Contains(t, printed(t, c.Write), "no difference shown. The two had the same merit on every seed")
}

func TestWhoMeetsWhom(t *testing.T) {
	inFolder(t)
	duel := formula{duel: true, merit: func(m bot.Match) float64 {
		merit := 100 + value(m.Players[0], "skill") // the first seat is an advantage
		for _, opponent := range m.Against {
			merit -= value(opponent.Personality, "skill")
		}
		return merit
	}}
	a, b := named(t, "a", "skill=1"), named(t, "b", "skill=3")
	setup := league.Setup{Game: duel, Matches: 10}
	c, err := league.Compare(t.Context(), setup, a, b)
	require.NoError(t, err)
	assert.True(t, c.HeadToHead)
	assert.Equal(t, []float64{98, 102}, []float64{c.A.Merit, c.B.Merit})

	setup.Against = []bot.Opponent{{Name: "x", Personality: named(t, "x", "skill=10")}, {Name: "y", Personality: named(t, "y", "skill=20")}}
	c, err = league.Compare(t.Context(), setup, a, b)
	require.NoError(t, err)
	gain := league.Difference{Mean: 2, Low: 2, High: 2, Verdict: league.Better}
	assert.Equal(t, []league.Split{{Opponent: "x", A: 91, B: 93, Difference: gain}, {Opponent: "y", A: 81, B: 83, Difference: gain}}, c.Opponents)

	setup.Together = true
	c, err = league.Compare(t.Context(), setup, a, b)
	require.NoError(t, err)
	assert.Equal(t, []float64{71, 73}, []float64{c.A.Merit, c.B.Merit})
}

func TestComparisonIsTheSameForAnyRunner(t *testing.T) {
	var first *league.Comparison
	for _, runner := range runners() {
		c, err := league.Compare(t.Context(), league.Setup{Game: game.Mine{}, Matches: 30, Runner: runner}, miner(t, "greedy"), miner(t, "steady"))
		require.NoError(t, err)
		if first == nil {
			first = c
		}
		assert.Equal(t, first, c)
	}
	assert.Equal(t, league.Better, first.Verdict)
	assert.Regexp(t, `cart_full +greedy +0 +- +-\n +steady +[\d.]+ +[\d.]+ +delivered 9`, printed(t, first.Write))
}

const clockwork = `
chart: clockwork
facts: {tick: number}
states:
  both:
    parallel: true
    states:
      legs: {states: {cruise: , ram: }}
      gun: {states: {cool: , hot: }}
  dead:
transitions:
  - {name: opportunity, from: cruise, to: ram, when: tick == 2 or tick == 10 or tick == 20}
  - {name: gone, from: ram, to: cruise, when: tick == 5 or tick == 15}
  - {name: fire, from: [cool, hot], to: hot, when: tick == 5 or tick == 8}
  - {name: killed, from: both, to: dead, when: tick == 24}
  - {name: revived, from: dead, to: both, when: tick > 99}
`

// ticker runs the bots of a match for 30 ticks, and an opponent's for fewer.
type ticker struct{}

type tickFacts struct{ Tick float64 }

func (ticker) Info() bot.Info { return bot.Info{Name: "clockwork"} }

func (ticker) Configure(fsm.Params) error { return nil }

func (ticker) States() map[string]bot.State[int, int] { return nil }

func (ticker) Observe(tick *int, facts *tickFacts, _ *bot.Events) float64 {
	facts.Tick = float64(*tick)
	return facts.Tick
}

func (g ticker) Play(_ context.Context, match bot.Match) (bot.Result, error) {
	for ticks, p := range map[int]*personality.Personality{30: match.Players[0], 12: match.Against[0].Personality} {
		b, err := bot.New[int, int, tickFacts](bot.Options{Personality: p, Watch: match.Watch}, g)
		if err != nil {
			return bot.Result{}, err
		}
		for tick := range ticks {
			b.Act(&tick, new(int))
		}
	}
	return bot.Result{Figures: bot.Figures{"rams": 3}}, nil
}

func TestStaysAreFollowedThroughRegionsAndOnlyForThePlayer(t *testing.T) {
	inFolder(t)
	write(t, "clockwork.yaml", clockwork)
	p := load(t, "clockwork.yaml")
	c, err := league.Compare(t.Context(), league.Setup{Game: ticker{}, Matches: 2, Against: []bot.Opponent{{Name: "self", Personality: p}}}, p, p)
	require.NoError(t, err)
	type endings = []league.Ending
	assert.Equal(t, []league.RowUse{
		{Row: "opportunity", Fired: 6, PerMatch: 3, MeanStay: 4, EndedBy: endings{{"gone", 4}, {"killed", 2}}},
		{Row: "gone", Fired: 4, PerMatch: 2, MeanStay: 5, EndedBy: endings{{"opportunity", 4}}},
		{Row: "fire", Fired: 4, PerMatch: 2, MeanStay: 9.5, EndedBy: endings{{"fire", 2}, {"killed", 2}}},
		{Row: "killed", Fired: 2, PerMatch: 1, MeanStay: 5, EndedBy: endings{{"", 2}}},
		{Row: "revived", EndedBy: endings{}},
	}, c.A.Rows)
	assert.Equal(t, map[string]float64{"cruise": 0.4, "ram": 0.4, "cool": 5.0 / 30, "hot": 19.0 / 30, "dead": 0.2}, c.A.States)
	assert.Equal(t, map[string]float64{"rams": 3}, c.A.Figures)
	assert.Contains(t, printed(t, c.Write), "Never fired: revived")
}

func TestCompareRefuses(t *testing.T) {
	p := miner(t, "timid")
	for want, setup := range map[string]league.Setup{
		"needs a game":                 {},
		"matches must be from 2":       {Game: game.Mine{}, Matches: 1},
		"the limit is 10000000":        {Game: game.Mine{}, Matches: league.MaxMatches},
		"confidence must be":           {Game: game.Mine{}, Confidence: 95},
		`unknown option "engine"`:      {Game: game.Mine{}, Options: map[string]string{"engine": "x"}},
		"merit NaN cannot be averaged": {Game: formula{merit: func(bot.Match) float64 { return math.NaN() }}},
	} {
		_, err := league.Compare(t.Context(), setup, p, p)
		assert.ErrorContains(t, err, want)
	}
	_, err := league.Compare(t.Context(), league.Setup{Game: game.Mine{}}, p, load(t, "colosseum/warden"))
	assert.ErrorContains(t, err, "as a player of mine")
}
