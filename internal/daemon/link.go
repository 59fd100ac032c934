// Package daemon keeps bots connected to real game servers.
package daemon

import (
	"context"
	"net/url"

	"example.com/botd/bot"
	"example.com/botd/internal/link"
)

// Link is a kind of real server that bots can join.
type Link struct {
	Game    string       // also the name of the chart that its bots need
	Schemes []string     // of its servers' URLs
	Options []bot.Option // flags of "botd run", and keys of a roster's server
	// Paths names the options that are files or folders. A roster's start from its own folder.
	Paths    []string
	Launcher Launcher
	// Open prepares what the bots of one server share. It does not connect.
	Open func(address *url.URL, options map[string]string) (Server, error)
}

// Launcher names the environment variables with which a game's own launcher starts a bot, if it has one.
type Launcher struct{ URL, Secret, Name string }

// Server is one real server.
type Server interface {
	// Seat makes a bot for this server. It does not connect.
	Seat(bot.Options) (Seat, error)
}

// Seat is a bot with its way to a server. The bot keeps what it has learned from one connection to the next.
type Seat struct {
	Bot *bot.Core
	// Connect plays until the connection ends, or leaves the game cleanly once the context does.
	Connect func(context.Context, link.Session) error
}
