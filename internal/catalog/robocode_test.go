package catalog

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/internal/link/classic"
	"example.com/botd/personality"
)

func playTanks(t *testing.T, options map[string]string, players []string, against ...string) (bot.Result, error) {
	t.Helper()
	library, match := &personality.Library{Game: "robocode"}, bot.Match{Seed: 3, Rounds: 1, Options: options}
	for _, name := range players {
		p, err := library.Load(name)
		require.NoError(t, err)
		match.Players = append(match.Players, p)
	}
	var err error
	match.Against, err = bot.Opponents(robocodeGame{}, library, against, options)
	require.NoError(t, err)
	return bot.Play(t.Context(), robocodeGame{}, match)
}

func TestRobocodeMatchesRepeatAndFollowTheirOptions(t *testing.T) {
	seen := map[int]bool{}
	for _, options := range []map[string]string{nil, {"rules": "classic"}, {"field": "500 X 400"}} {
		first, err := playTanks(t, options, []string{"by-the-book"}, "spinner")
		require.NoError(t, err)
		again, err := playTanks(t, options, []string{"by-the-book"}, "spinner")
		require.NoError(t, err)
		assert.Equal(t, first, again)
		assert.Equal(t, bot.Figures{"score_share": first.Merit, "skipped_turns": 0}, first.Bots[0].Figures)
		seen[first.Ticks] = true
	}
	assert.Len(t, seen, 3)
}

func TestRobocodeTeamsShareTheirMerit(t *testing.T) {
	result, err := playTanks(t, map[string]string{"teams": "true"}, []string{"rammer", "rammer"}, "sitting-duck")
	require.NoError(t, err)
	assert.Equal(t, "rammer (2)", result.Bots[1].Name)
	assert.InDelta(t, result.Bots[0].Figures["score_share"]+result.Bots[1].Figures["score_share"], result.Merit, 1e-9)
	assert.Contains(t, result.Outcome, "the team of rammer wins")
}

func TestRobocodeWithoutPointsIsADraw(t *testing.T) {
	result := judgeTanks(9, []tankResult{{tankSeat{name: "a", side: 1}, 0, bot.Figures{}}, {tankSeat{name: "b", side: 2}, 0, bot.Figures{}}})
	assert.Equal(t, "a draw", result.Outcome)
	assert.InDelta(t, 50, result.Merit, 0)
}

func TestRobocodeRefusesOptionsThatDoNotGoTogether(t *testing.T) {
	for want, options := range map[string]map[string]string{
		"which needs --engine classic":    nil,
		"--window needs --engine classic": {"window": "true"},
		"a size such as 800x600":          {"field": "big"},
		"a time such as 10ms":             {"allowance": "10"},
		"cannot play by tank-royale":      {"engine": "classic", "rules": "tank-royale"},
		"or one classic team":             {"engine": "classic", "teams": "true"},
	} {
		against := []string{"sample.Walls"}
		if options["teams"] != "" {
			against = append(against, "rammer")
		}
		_, err := playTanks(t, options, []string{"rammer"}, against...)
		assert.ErrorContains(t, err, want)
	}
}

func TestLiveClassicMatch(t *testing.T) {
	if err := classic.Installed(); err != nil {
		t.Skip(err)
	}
	options := map[string]string{"engine": "classic", "allowance": "1m"}
	result, err := playTanks(t, options, []string{"by-the-book"}, "sample.SittingDuck", "sitting-duck", "sample.SittingDuck")
	require.NoError(t, err)
	var names []string
	for _, b := range result.Bots {
		names = append(names, b.Name)
	}
	assert.Equal(t, []string{"by-the-book", "sample.SittingDuck", "sitting-duck", "sample.SittingDuck (2)"}, names)
	assert.Contains(t, result.Outcome, "by-the-book wins")
	assert.Contains(t, result.Bots[0].Figures, "cpu_us_per_turn")
}
