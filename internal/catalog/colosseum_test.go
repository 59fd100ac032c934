package catalog

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/personality"
)

func colosseumMatch(t *testing.T, defender string, attackers ...string) bot.Match {
	t.Helper()
	library := &personality.Library{Game: "colosseum"}
	player, err := library.Load(defender)
	require.NoError(t, err)
	against, err := bot.Opponents(colosseumGame{}, library, attackers, nil)
	require.NoError(t, err)
	return bot.Match{Seed: 7, Rounds: 4, Players: []*personality.Personality{player}, Against: against}
}

func TestColosseumPlaysEveryRoundAgainstEachAttacker(t *testing.T) {
	match := colosseumMatch(t, "identify_then_engage", "rush", "trickle", "rush")
	result, err := bot.Play(t.Context(), colosseumGame{}, match)
	require.NoError(t, err)
	require.Len(t, result.Bots, 4)
	defender, rush, trickle, again := result.Bots[0], result.Bots[1], result.Bots[2], result.Bots[3]

	assert.Equal(t, bot.Figures{"matches": 12, "breaches": 4}, result.Figures)
	assert.Equal(t, "identify_then_engage held 8 of 12", result.Outcome)
	assert.Equal(t, bot.Figures{"breaches": 4}, trickle.Figures)
	assert.Equal(t, "rush (2)", again.Name)
	assert.InDelta(t, rush.Score, again.Score, 1e-12, "every attacker meets the same seeds")
	assert.InDelta(t, 1-(rush.Score+trickle.Score+again.Score)/3, result.Merit, 1e-12)
	ticks := 0
	for _, n := range defender.TicksInState {
		ticks += n
	}
	assert.Equal(t, result.Ticks, ticks)

	same, err := bot.Play(t.Context(), colosseumGame{}, match)
	require.NoError(t, err)
	assert.Equal(t, result, same)
	match.Seed++
	other, err := bot.Play(t.Context(), colosseumGame{}, match)
	require.NoError(t, err)
	assert.NotEqual(t, result.Merit, other.Merit)
}

func TestColosseumRefusesTheWrongSides(t *testing.T) {
	two := colosseumMatch(t, "warden", "rush")
	two.Players = append(two.Players, two.Players[0])
	for message, match := range map[string]bot.Match{
		"exactly one defender":  two,
		"at least one attacker": colosseumMatch(t, "warden"),
		"as a player":           colosseumMatch(t, "rush", "rush"),
		"as an opponent":        colosseumMatch(t, "warden", "warden"),
	} {
		_, err := bot.Play(t.Context(), colosseumGame{}, match)
		assert.ErrorContains(t, err, message)
	}
}

func TestColosseumStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := bot.Play(ctx, colosseumGame{}, colosseumMatch(t, "warden", "rush"))
	assert.ErrorIs(t, err, context.Canceled)
}
