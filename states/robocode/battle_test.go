package robocode_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/games/robocode"
	arena "example.com/botd/internal/arena/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/personality"
	states "example.com/botd/states/robocode"
)

type (
	observation = robocode.Observation
	intent      = robocode.Intent
)

// tank is a character ready to play.
type tank struct {
	*bot.Bot[observation, intent, states.Facts]
	mind *states.Mind
}

func newTank(tb testing.TB, character string, sets ...string) tank {
	tb.Helper()
	p, err := personality.Load("robocode/"+character, sets...)
	require.NoError(tb, err)
	mind := states.NewMind(1)
	b, err := bot.New[observation, intent, states.Facts](bot.Options{Personality: p}, mind)
	require.NoError(tb, err)
	return tank{b, mind}
}

func (t tank) state() string { return t.Instance().LeafNames()[0] }

// incoming returns the enemy's waves that are in the air.
func (t tank) incoming() (waves []states.WaveInAir) {
	for w := range t.mind.Waves() {
		if w.Incoming {
			waves = append(waves, w)
		}
	}
	return waves
}

// watch calls after with each turn that a player has played.
func watch(p robocode.Player, after drivers.Func) robocode.Player {
	return drivers.Func(func(o *observation, i *intent) {
		p.Act(o, i)
		after(o, i)
	})
}

func underBothRules(t *testing.T, test func(*testing.T, robocode.Rules)) {
	t.Helper()
	for _, rules := range []robocode.Rules{robocode.ClassicRules(), robocode.TankRoyaleRules()} {
		t.Run(rules.Engine.String(), func(t *testing.T) { test(t, rules) })
	}
}

// fight returns the first player's share of the score, from 0 to 100.
func fight(tb testing.TB, rules robocode.Rules, rounds int, players ...robocode.Player) float64 {
	tb.Helper()
	battle := arena.Battle{Rules: rules, Rounds: rounds, Seed: 1}
	for _, p := range players {
		battle.Entrants = append(battle.Entrants, arena.Entrant{Player: p})
	}
	result, err := arena.Fight(tb.Context(), battle)
	require.NoError(tb, err)
	var total float64
	for _, score := range result.Scores {
		total += score.Total()
	}
	return 100 * result.Scores[0].Total() / total
}
