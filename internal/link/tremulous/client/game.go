package client

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/botd/internal/link/tremulous/wire"
)

// The config strings that a bot needs.
const (
	configServer     = 0
	configSystem     = 1
	configMatchStart = 22
	configWinner     = 24
	configHumanStage = 29
	configPlayers    = 670

	maxConfigStrings = 1024
	maxConfigLength  = 8192
)

// Game is what the server has said about the current map, kept up to date.
type Game struct {
	Slot   int // the client's own
	feed   int32
	config map[int]string
	parsed map[int]wire.Info // the config strings that have been asked for
}

// NewGame returns the game that a gamestate begins.
func NewGame(g *wire.Gamestate) *Game {
	return &Game{Slot: int(g.Slot), feed: g.ChecksumFeed, config: g.ConfigStrings, parsed: map[int]wire.Info{}}
}

func (g *Game) info(index int) wire.Info {
	if g.parsed[index] == nil {
		g.parsed[index] = wire.ParseInfo(g.config[index])
	}
	return g.parsed[index]
}

// number reads a config string's leading number; one that the server has blanked is 0.
func (g *Game) number(index int) int {
	first, _, _ := strings.Cut(g.config[index], " ")
	n, _ := strconv.Atoi(first)
	return n
}

func (g *Game) serverID() int32 {
	id, _ := strconv.Atoi(g.info(configSystem)["sv_serverid"]) // without one, the server sends the gamestate again
	return int32(id)
}

// Setting returns one of the server's public settings, such as mapname.
func (g *Game) Setting(name string) string { return g.info(configServer)[name] }

// MatchID differs from one match to the next, and is the same for every client.
// The server id alone can come round again when the server is started anew.
func (g *Game) MatchID() int64 { return int64(uint16(g.feed))<<32 | int64(uint32(g.serverID())) }

// Winner returns the server's words for how the match ended, once it has.
func (g *Game) Winner() string { return g.config[configWinner] }

// MatchStart returns the server time at which the match began.
func (g *Game) MatchStart() int32 { return int32(g.number(configMatchStart)) }

// HumanStage returns the humans' stage, from 0.
func (g *Game) HumanStage() int { return g.number(configHumanStage) }

// Team returns the team of the player in a slot; 0 is a spectator or nobody.
func (g *Game) Team(slot int) int {
	team, _ := strconv.Atoi(cmp.Or(g.info(configPlayers + slot)["t"], "0"))
	return team
}

// execute runs a server command once, however often it is repeated.
func (c *Client) execute(command wire.Command) error {
	if command.Number <= c.request.LastCommand.Number {
		return nil
	}
	c.request.LastCommand = command
	words := wire.Words(command.Text)
	switch {
	case len(words) == 0:
	case words[0] == "disconnect":
		return dropped(strings.Join(words[1:], " "))
	case c.frame.Game != nil:
		if len(words) == 3 {
			c.configure(words[0], words[1], words[2])
		}
		c.frame.Commands = append(c.frame.Commands, words)
	}
	return nil
}

// configure applies a command if it changes a config string. A long one comes in pieces.
func (c *Client) configure(verb, number, text string) {
	switch verb {
	case "cs", "bcs0":
		c.pieces = text
	case "bcs1", "bcs2":
		c.pieces = c.pieces[:min(len(c.pieces), maxConfigLength)] + text
	}
	index, err := strconv.Atoi(number)
	if whole := verb == "cs" || verb == "bcs2"; !whole || err != nil || index < 0 || index >= maxConfigStrings {
		return
	}
	c.frame.Game.config[index] = c.pieces
	delete(c.frame.Game.parsed, index)
	if index == configSystem {
		c.request.ServerID = c.frame.Game.serverID()
	}
}

// dropped explains a server's farewell. A bot that was told to leave does not come straight back.
func dropped(reason string) error {
	if lower := strings.ToLower(reason); strings.Contains(lower, "kicked") || strings.Contains(lower, "banned") {
		return refused("the server's admin removed the bot (%q): it stays away for as long as it is banned", reason)
	}
	return fmt.Errorf("the server dropped the bot: %q", reason)
}
