// Package catalog lists the built-in games: which chart, states, arena and links belong together.
package catalog

import (
	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/daemon"
)

// Games returns the built-in games.
func Games() []bot.Game {
	return []bot.Game{
		// one to a line
		robocodeGame{},
		tremulousGame{},
		colosseumGame{},
	}
}

// Links returns the kinds of real server that bots can join.
func Links() []daemon.Link {
	return []daemon.Link{
		tankRoyaleLink(),
		// one to a line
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
