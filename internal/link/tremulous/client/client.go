// Package client keeps one connection to a Tremulous server: the handshake,
// reliable commands, config strings and the pace of input. It plays no game.
package client

import (
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/botd/internal/link/tremulous/wire"
)

const (
	// FrameTime is the time between two snapshots.
	FrameTime = 50 * time.Millisecond
	// lateAfter is how long Next waits for a snapshot. A player moves only on input, so some must go out regardless.
	lateAfter = FrameTime * 3 / 2
	// maxSilence leaves a server time to load a map.
	maxSilence = 20 * time.Second
	// repeatedInputs is how many inputs a datagram carries, so that a lost one costs nothing.
	repeatedInputs = 3
	// maxPending is how many commands may await acknowledgement.
	maxPending = 64
	// farewells is how often the last datagram is sent, since nothing confirms it.
	farewells = 3
)

// Client is a connection. One goroutine calls Next and Send in turn.
type Client struct {
	socket  *socket
	channel wire.Channel
	decoder wire.Decoder
	request wire.Request // what the next datagram will say
	frame   Frame
	pieces  string // a long config string so far

	commandsSent int32
	heard        time.Time // when the newest message came
	snapshotAt   time.Time
	snapshot     *wire.Snapshot // the newest of this map
}

// Frame is the news since the last one. It is valid until the next call of Next.
type Frame struct {
	Game     *Game          // nil until the first gamestate; another one for each map
	Snapshot *wire.Snapshot // nil when none came in time, or the client is not in the game yet
	Commands [][]string     // the server's commands, in words
	Skipped  int            // snapshots that came before this one, while the caller was busy
}

// Next waits for the next snapshot, but not much longer than one should take.
// A caller that has fallen behind gets the newest.
func (c *Client) Next(ctx context.Context) (*Frame, error) {
	c.frame = Frame{Game: c.frame.Game, Commands: c.frame.Commands[:0]}
	late := time.After(lateAfter)
	for c.frame.Snapshot == nil || len(c.socket.datagrams) > 0 {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-late:
			if len(c.socket.datagrams) == 0 && time.Since(c.heard) > maxSilence {
				return nil, fmt.Errorf("the server has been silent for %v", maxSilence)
			}
			return &c.frame, nil
		case datagram, open := <-c.socket.datagrams:
			if !open {
				return nil, c.socket.err
			}
			if err := c.receive(datagram); err != nil {
				return nil, err
			}
		}
	}
	return &c.frame, nil
}

func (c *Client) receive(datagram []byte) error {
	payload, ok := c.channel.Unpack(datagram)
	if !ok {
		return nil
	}
	m, err := c.decoder.Decode(c.channel.Received(), payload)
	if err != nil {
		return fmt.Errorf("the server does not speak plain Tremulous 1.2: %w", err)
	}
	c.heard = time.Now()
	c.request.Received, c.request.WantFull = c.channel.Received(), m.Snapshot == nil
	c.request.Commands = slices.DeleteFunc(c.request.Commands, func(sent wire.Command) bool { return sent.Number <= m.Executed })
	for _, command := range m.Commands {
		if err := c.execute(command); err != nil {
			return err
		}
	}
	if m.Gamestate != nil {
		return c.begin(m.Gamestate)
	}
	if m.Snapshot != nil && c.frame.Game != nil {
		if c.frame.Snapshot != nil {
			c.frame.Skipped++
		}
		c.snapshot, c.snapshotAt, c.frame.Snapshot = m.Snapshot, c.heard, m.Snapshot
		if m.Snapshot.Placeholder {
			c.snapshot, c.frame.Snapshot = nil, nil
		}
	}
	return nil
}

// begin starts a map, and with it the server's time.
func (c *Client) begin(g *wire.Gamestate) error {
	c.frame = Frame{Game: NewGame(g)}
	c.snapshot, c.request.Inputs = nil, nil
	c.request.ChecksumFeed, c.request.ServerID = g.ChecksumFeed, c.frame.Game.serverID()
	if g.LastCommand != c.request.LastCommand.Number {
		c.request.LastCommand = wire.Command{Number: g.LastCommand}
	}
	if c.frame.Game.info(configSystem)["sv_pure"] == "1" {
		return errPure
	}
	return nil
}

// Command queues a command for the next Send, and repeats it until the server has it.
// Each argument stays one word of plain text. While too many are unanswered, it is dropped.
func (c *Client) Command(verb string, args ...string) {
	if len(c.request.Commands) < maxPending {
		c.queue(wire.Line(verb, args...))
	}
}

func (c *Client) queue(line string) {
	c.commandsSent++
	c.request.Commands = append(c.request.Commands, wire.Command{Number: c.commandsSent, Text: line})
}

// Send stamps the input with the server's time, and sends it with the queued commands.
func (c *Client) Send(in wire.Input) error {
	if c.frame.Game != nil {
		c.addInput(in)
	}
	return c.flush()
}

func (c *Client) addInput(in wire.Input) {
	inputs := c.request.Inputs
	in.Time = 0
	if c.snapshot != nil {
		in.Time = c.snapshot.Time + int32(time.Since(c.snapshotAt).Milliseconds())
	}
	if len(inputs) > 0 {
		in.Time = max(in.Time, inputs[len(inputs)-1].Time+1)
	}
	inputs = append(inputs, in)
	c.request.Inputs = slices.Delete(inputs, 0, max(0, len(inputs)-repeatedInputs))
}

func (c *Client) flush() error {
	for _, datagram := range c.channel.Pack(c.request.Encode()) {
		if err := c.socket.write(datagram); err != nil {
			return err
		}
	}
	return nil
}

// Close gives the slot back.
func (c *Client) Close() {
	c.queue("disconnect")
	for range farewells {
		_ = c.flush() // a server that is gone needs no farewell
	}
	c.socket.close()
}
