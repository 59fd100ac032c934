package catalog_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	arena "example.com/botd/internal/arena/tremulous"
	"example.com/botd/internal/catalog"
	"example.com/botd/personality"
)

func tryTremulous(t testing.TB, match bot.Match, characters ...string) (bot.Result, error) {
	t.Helper()
	game, err := catalog.Game("tremulous")
	require.NoError(t, err)
	for _, name := range characters {
		p, err := personality.Load("tremulous/" + name)
		require.NoError(t, err)
		match.Players = append(match.Players, p)
	}
	return bot.Play(t.Context(), game, match)
}

func playTremulous(t testing.TB, match bot.Match, characters ...string) bot.Result {
	t.Helper()
	result, err := tryTremulous(t, match, characters...)
	require.NoError(t, err)
	return result
}

func TestTremulousDefaultMatchShowsEveryStateAndRepeats(t *testing.T) {
	t.Parallel()
	result := playTremulous(t, bot.Match{Seed: 1}, "soldier")
	for _, state := range livingStates {
		assert.True(t, slices.ContainsFunc(result.Bots, func(b bot.Standing) bool { return b.TicksInState[state] > 0 }), state)
	}
	assert.Equal(t, result, playTremulous(t, bot.Match{Seed: 1}, "soldier"))
}

func TestTremulousEitherSideCanWin(t *testing.T) {
	t.Parallel()
	matches, wins := max(*soakMatches, 5), bot.Figures{}
	for seed := range matches {
		for name, x := range playTremulous(t, bot.Match{Seed: uint64(seed + 1)}, "soldier").Figures {
			wins[name] += x
		}
	}
	t.Log(wins)
	assert.GreaterOrEqual(t, min(wins["human_wins"], wins["alien_wins"]), float64(matches/5))
}

func TestTremulousCharactersFillTheTeamInTurnOverSeveralRounds(t *testing.T) {
	result := playTremulous(t, bot.Match{Rounds: 2, Options: map[string]string{"team-size": "3", "minutes": "1"}}, "engineer", "novice")
	var names []string
	for _, b := range result.Bots {
		names = append(names, b.Name)
	}
	assert.Equal(t, []string{"engineer", "novice", "engineer (2)"}, names)
	assert.Equal(t, 1200, result.Ticks)
	assert.Equal(t, "humans won 0 of 2 matches", result.Outcome)
}

func TestTremulousMeritRewardsTheBetterTeam(t *testing.T) {
	match := bot.Match{Rounds: 3, Options: map[string]string{"minutes": "3"}}
	assert.Greater(t, playTremulous(t, match, "marksman").Merit, playTremulous(t, match, "berserker").Merit)
}

func TestTremulousRefusesWhatItCannotPlay(t *testing.T) {
	for want, match := range map[string]bot.Match{
		`aliens must be a whole number from 1 to 32, not "0"`:     {Options: map[string]string{"aliens": "0"}},
		`team-size must be a whole number from 1 to 32, not "33"`: {Options: map[string]string{"team-size": "33"}},
		`minutes must be a whole number from 1 to 120, not "1.5"`: {Options: map[string]string{"minutes": "1.5"}},
		"no opponents to choose":                                  {Against: []bot.Opponent{{Name: "tyrant"}}},
	} {
		_, err := tryTremulous(t, match, "soldier")
		assert.ErrorContains(t, err, want)
	}
}

// Matches may end early, so the time is also given for ten minutes of play.
func BenchmarkTremulousMatch(b *testing.B) {
	seed, ticks := uint64(0), 0
	for b.Loop() {
		seed++
		ticks += playTremulous(b, bot.Match{Seed: seed, Options: map[string]string{"team-size": "5", "minutes": "10"}}, "soldier").Ticks
	}
	b.ReportMetric(b.Elapsed().Seconds()*600*arena.TicksPerSecond/float64(ticks), "s/10min")
}
