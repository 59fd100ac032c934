// Package catalog lists the built-in games: which chart, states, arena and links belong together.
package catalog

import (
	"slices"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/daemon"
	"example.com/botd/personality"
)

type builtin interface {
	bot.Game
	// fit makes a bot and drops it, to see whether the states accept a personality of one of the game's charts.
	fit(bot.Options) error
}

var builtins = []builtin{tremulousGame{}, robocodeGame{}, colosseumGame{}}

// Games returns the built-in games.
func Games() (games []bot.Game) {
	for _, game := range builtins {
		games = append(games, game)
	}
	return games
}

// Links returns the kinds of real server that bots can join.
func Links() []daemon.Link {
	return []daemon.Link{
		tankRoyaleLink(),
		tremulousLink(),
	}
}

// Names returns the names of the built-in games.
func Names() (names []string) {
	for _, game := range Games() {
		names = append(names, game.Info().Name)
	}
	return names
}

// Game finds a built-in game by name.
func Game(name string) (bot.Game, error) {
	i := fsm.IndexOf(Names(), name)
	if i < 0 {
		return nil, fsm.Unknown("game", name, Names())
	}
	return Games()[i], nil
}

// Fit returns the error with which a built-in game's states would refuse a personality.
// One with a chart of a user's own fits.
func Fit(p *personality.Personality) error {
	for _, game := range builtins {
		if slices.Contains(game.Info().Charts, p.Machine.Chart().Base) {
			return game.fit(bot.Options{Personality: p})
		}
	}
	return nil
}
