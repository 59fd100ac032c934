package league_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/examples/mine/game"
	"example.com/botd/league"
	"example.com/botd/personality"
)

func TestLadderDependsOnNoOrder(t *testing.T) {
	entrants := []*personality.Personality{miner(t, "greedy"), miner(t, "steady"), miner(t, "timid")}
	var first *league.Ladder
	for _, runner := range runners() {
		entrants = slices.Concat(entrants[1:], entrants[:1])
		ladder, err := league.Rank(t.Context(), league.Setup{Game: game.Mine{}, Matches: 20, Runner: runner}, entrants...)
		require.NoError(t, err)
		if first == nil {
			first = ladder
		}
		assert.Equal(t, first, ladder)
	}
	last := first.Standings[2]
	assert.Equal(t, "greedy", last.Name)
	assert.Equal(t, league.Record{Lost: 40}, last.Record)
	assert.Less(t, last.High, first.Standings[0].Low)
}

func TestLadderShowsACircleThatRatingsCannot(t *testing.T) {
	inFolder(t)
	beats := map[string]string{"=rock": "scissors", "scissors": "pa,per", "pa,per": "=rock"}
	hands := formula{duel: true, merit: func(m bot.Match) float64 {
		if beats[m.Players[0].Name] == m.Against[0].Name {
			return 1
		}
		return 0
	}}
	ladder, err := league.Rank(t.Context(), league.Setup{Game: hands, Matches: 10}, named(t, "scissors"), named(t, "=rock"), named(t, "pa,per"))
	require.NoError(t, err)
	for _, s := range ladder.Standings {
		assert.Equal(t, 1, s.Rank)
		assert.InDelta(t, 1500, s.Rating, 0)
		for _, m := range s.Versus {
			assert.Equal(t, beats[s.Name] == m.Name, m.Verdict == league.Better)
		}
	}
	assert.Regexp(t, `1 =rock +\. +0- +100\+`, printed(t, ladder.Write))

	lines, err := csv.NewReader(strings.NewReader(printed(t, ladder.WriteCSV))).ReadAll()
	require.NoError(t, err)
	assert.Equal(t, []string{"vs =rock", "vs pa,per", "vs scissors"}, lines[0][10:])
	assert.Equal(t, "'=rock", lines[1][1], "a name must not become a formula")
	assert.Equal(t, []string{"10", "0", "10", "", "0", "1"}, lines[1][7:])
}

func TestLadderNeedsDifferentEntrants(t *testing.T) {
	p, setup := miner(t, "timid"), league.Setup{Game: game.Mine{}}
	_, err := league.Rank(t.Context(), setup, p)
	require.ErrorContains(t, err, "from 2 to 500 personalities")
	_, err = league.Rank(t.Context(), setup, p, miner(t, "steady"), p)
	assert.ErrorContains(t, err, "twice")
}
