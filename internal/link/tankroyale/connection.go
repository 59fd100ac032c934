package tankroyale

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"example.com/botd/internal/link"
)

const (
	majorVersion    = "1"
	behaviorVersion = 1 // rises when the server's physics change

	greetingTimeout = 10 * time.Second
	// The server does not acknowledge a handshake; this much silence counts as acceptance.
	refusalWait = 250 * time.Millisecond
	goodbyeWait = time.Second
	maxFrame    = 1 << 20
	maxBacklog  = 64 // messages
)

// connection is one visit to the server.
type connection struct {
	link.Session
	tank    *Tank
	socket  *websocket.Conn
	inbox   chan *message
	readErr error // set before the inbox closes
	backlog []*message

	phase    link.Phase
	withheld bool // the last answer was ready too late to send
}

// Connect joins the server and plays every game that it is entered in, until the
// connection ends. When the context ends it leaves cleanly and returns nil.
func (t *Tank) Connect(ctx context.Context, session link.Session) error {
	err := t.visit(ctx, session)
	var closed websocket.CloseError
	switch {
	case ctx.Err() != nil:
		return nil
	case !errors.As(err, &closed):
		return err
	case closed.Code != websocket.StatusPolicyViolation || !strings.Contains(closed.Reason, "secret"):
		return fmt.Errorf("the server closed the connection with code %d %q", closed.Code, closed.Reason)
	case session.Secret == "":
		return &link.RefusedError{Reason: "the server wants a secret, and none was given: use one of its bot secrets (its --bot-secrets)"}
	}
	return &link.RefusedError{Reason: "the server refused the secret: use one of its bot secrets (its --bot-secrets), not a controller's"}
}

func (t *Tank) visit(ctx context.Context, session link.Session) error {
	greeting, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	socket, _, err := websocket.Dial(greeting, t.address, nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		return fmt.Errorf("cannot reach a Tank Royale server: %w", err)
	}
	socket.SetReadLimit(maxFrame)
	c := &connection{Session: session, tank: t, socket: socket, inbox: make(chan *message, maxBacklog)}

	// The end of a read's context cuts the socket, so it comes only after a goodbye has had its time.
	reading, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	var helpers sync.WaitGroup
	defer helpers.Wait()
	open, leave := context.WithCancel(ctx)
	defer leave()
	helpers.Go(func() { c.receive(reading, open.Done()) })
	helpers.Go(func() {
		<-open.Done()
		defer time.AfterFunc(goodbyeWait, cut).Stop()
		_ = socket.Close(websocket.StatusNormalClosure, "") // it is closed even if the server does not answer
	})

	if err := c.greet(greeting); err != nil {
		return err
	}
	return c.play()
}

// receive keeps reading while the player thinks, to learn of newer ticks and answer pings.
func (c *connection) receive(ctx context.Context, left <-chan struct{}) {
	defer close(c.inbox)
	var frame bytes.Buffer
	for {
		m, err := c.read(ctx, &frame)
		if c.readErr = err; err != nil {
			return
		}
		if m == nil {
			continue
		}
		select {
		case c.inbox <- m:
		case <-left: // read on to the server's goodbye
		}
	}
}

func (c *connection) read(ctx context.Context, frame *bytes.Buffer) (*message, error) {
	_, r, err := c.socket.Reader(ctx)
	if err == nil {
		frame.Reset()
		_, err = frame.ReadFrom(r)
	}
	if err != nil {
		return nil, fmt.Errorf("lost the server: %w", err)
	}
	return decode(frame.Bytes())
}

// send drops what it cannot write: the socket is then closed, and the reader learns why.
func send[M handshake | intent | ready](c *connection, m M) {
	frame, _ := json.Marshal(m) // its numbers are finite
	_ = c.socket.Write(context.Background(), websocket.MessageText, frame)
}

type ready struct {
	Type string `json:"type"`
}

func (c *connection) greet(ctx context.Context) error {
	var m *message
	select {
	case m = <-c.inbox:
		if m == nil {
			return c.readErr
		}
	case <-ctx.Done():
	}
	if m == nil || m.Type != serverHandshake {
		return errors.New("the server did not greet as a Tank Royale server does")
	}
	if major, _, _ := strings.Cut(m.Version, "."); major != majorVersion {
		return &link.RefusedError{Reason: fmt.Sprintf("the server is Tank Royale version %q, but botd speaks %s.x: run a server of that version", m.Version, majorVersion)}
	}
	if m.BehaviorVersion > behaviorVersion {
		c.Log.Warn("the server's physics are newer than those that the bot predicts with", "version", m.Version)
	}
	send(c, c.tank.profile.handshake(m.SessionID, c.Session))
	select {
	case m = <-c.inbox:
		if m == nil {
			return c.readErr
		}
		c.backlog = append(c.backlog, m)
	case <-time.After(refusalWait):
	}
	c.enter(link.Waiting)
	return nil
}

func (c *connection) enter(phase link.Phase) {
	if phase != c.phase {
		c.phase = phase
		c.Report(phase)
	}
}

func (c *connection) play() error {
	for {
		if len(c.backlog) == 0 {
			m := <-c.inbox
			if m == nil {
				return c.readErr
			}
			c.backlog = append(c.backlog, m)
		}
		m := c.backlog[0]
		c.backlog = slices.Delete(c.backlog, 0, 1)
		if err := c.handle(m); err != nil {
			return err
		}
	}
}

func (c *connection) handle(m *message) error {
	switch m.Type {
	case gameStarted: // also in mid-game, as bots are not told of an abort
		if err := c.tank.startGame(m); err != nil {
			return err
		}
		c.enter(link.Playing)
		send(c, ready{"BotReady"})
	case tickEvent:
		if c.phase == link.Playing {
			c.tick(m)
		}
	case skippedTurn:
		c.Missed(1)
	case gameEnded:
		c.Log.Info("the game ended", "score", m.Results.TotalScore)
		c.enter(link.Waiting)
	}
	return nil
}

// tick answers only the newest tick, because the server takes any intent for an
// answer to that. A player that has fallen behind sees just the ticks with news.
func (c *connection) tick(m *message) {
	next := c.peek()
	if next != nil && next.Type == tickEvent && !eventful(m) {
		return
	}
	if c.tank.act(m); next != nil || c.tank.obs.Dead {
		return
	}
	// A player that is always too slow is better heard late than never.
	if c.withheld = c.peek() != nil && !c.withheld; !c.withheld {
		send(c, c.tank.answer())
	}
}

// peek returns the message with which the server has moved on from the tick in hand, if it has.
func (c *connection) peek() *message {
	for len(c.inbox) > 0 && len(c.backlog) < maxBacklog {
		c.backlog = append(c.backlog, <-c.inbox)
	}
	if i := slices.IndexFunc(c.backlog, func(m *message) bool { return m.Type != skippedTurn }); i >= 0 {
		return c.backlog[i]
	}
	return nil
}
