package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/personality"
)

// The analysis trusts what a chart assumes of its facts, so the games must keep their word.
func TestGamesKeepTheirChartsAssumptions(t *testing.T) {
	for _, game := range catalog.Games() {
		info := game.Info()
		for _, name := range []string{info.Character, "by-the-book"} {
			t.Run(info.Name+" "+name, func(t *testing.T) {
				library := &personality.Library{Game: info.Name}
				p, err := library.Load(name)
				require.NoError(t, err)
				against, err := bot.Opponents(game, library, info.Against, nil)
				require.NoError(t, err)
				broken := map[string]int{}
				result, err := bot.Play(t.Context(), game, bot.Match{
					Seed: 3, Rounds: 1, Players: []*personality.Personality{p}, Against: against,
					Watch: func(c *bot.Core) {
						c.Observe(bot.Observer{Ticked: func() {
							for _, assumption := range c.Instance().Unmet(c.Facts()) {
								broken[assumption]++
							}
						}})
					},
				})
				require.NoError(t, err)
				assert.Positive(t, result.Ticks)
				assert.Empty(t, broken)
			})
		}
	}
}
