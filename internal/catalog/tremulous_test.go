package catalog_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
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
