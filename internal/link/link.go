// Package link is what the clients of real servers have in common. A client
// lives for one connection; reconnecting is the daemon's job.
package link

import "github.com/hashicorp/go-hclog"

// Phase is how far a connection has come.
type Phase string

// A connection moves between these phases for as long as it lasts.
const (
	Waiting Phase = "waiting" // accepted by the server, and not in a game
	Playing Phase = "playing"
)

// Session is what a client needs for one connection of one bot.
type Session struct {
	Name   string // the bot's name in the game
	Secret string // the server's password, if any; never logged
	Log    hclog.Logger
	Report func(Phase)     // called when the phase changes
	Missed func(ticks int) // called for ticks that went unanswered
}

// RefusedError means that trying again cannot help until a person changes a
// setting, such as a wrong secret or version. Its text says what to change.
type RefusedError struct{ Reason string }

func (e *RefusedError) Error() string { return e.Reason }
