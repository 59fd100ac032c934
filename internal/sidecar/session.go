package sidecar

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"runtime/debug"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/internal/listen"
)

// session is one connection with its bots. It shares nothing that can block with
// another, so a client that stops reading holds up only itself.
type session struct {
	server *Server
	name   string
	log    hclog.Logger
	out    replies

	shelf  *shelf // from which the casts were taken
	casts  map[castKey]*cast
	bots   map[string]*agent
	latest float64 // no bot's clock is later

	request request
	batch   batch
	moves   moves
}

func (s *Server) newSession(name string, out io.Writer) *session {
	log := s.Log.With("connection", name)
	return &session{
		server: s, name: name, log: log, out: replies{to: out}, moves: moves{log: log, explain: log.IsDebug()},
		shelf: s.shelf.Load(), casts: map[castKey]*cast{}, bots: map[string]*agent{}, latest: math.Inf(-1),
	}
}

// converse answers requests until the input ends, and then drops the bots.
func (s *session) converse(in *lines) (err error) {
	s.server.clients.Inc()
	defer func() {
		if cause := recover(); cause != nil { // half a reply may have been sent, so the connection cannot go on
			s.server.Metrics.Panics.Inc()
			s.log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
		for _, a := range s.bots {
			s.remove(a)
		}
		s.server.clients.Dec()
	}()
	for {
		// The replies to requests that came together go out together.
		if s.out.full() || !in.waiting() {
			s.out.flush()
		}
		if s.out.err != nil {
			return fmt.Errorf("cannot send a reply: %w", s.out.err)
		}
		switch line, err := in.next(s.server.limits.line); {
		case errors.Is(err, errLongLine):
			s.refuse(nil, fmt.Errorf("the line is longer than the limit of %d bytes", s.server.limits.line))
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(line) > 0:
			s.answer(line)
		}
	}
}

func (s *session) answer(line []byte) {
	if shelf := s.server.shelf.Load(); shelf != s.shelf {
		s.takeUp(shelf)
	}
	op, err := s.parse(line)
	if err == nil {
		err = op.do(s)
	}
	if err != nil {
		s.refuse(line, err)
	}
}

// refuse answers a request with an error. If the line is not even JSON, that is what it says.
func (s *session) refuse(line []byte, reason error) {
	id, malformed := salvage(line)
	if line != nil && malformed != nil {
		reason = malformed
	}
	s.server.failures.Inc()
	s.out.begin(false, id)
	s.out.field("error", reason.Error())
	s.out.end()
}

var errToken = errors.New(`this server needs its token first: {"op":"auth","token":"..."}`)

// greet reads the request with the token, if the server has one.
func (s *session) greet(conn net.Conn, in *lines) (line []byte, err error) {
	if s.server.Token == "" {
		return nil, nil
	}
	_ = conn.SetReadDeadline(time.Now().Add(s.server.limits.greeting)) // if it is closed, reading says so
	for err == nil && len(line) == 0 {
		line, err = in.next(bufferSize / 2)
	}
	if err != nil {
		return nil, errToken
	}
	if op, err := s.parse(line); err != nil || op.name != "auth" {
		return line, errToken
	}
	if err := s.checkToken(); err != nil {
		return line, err
	}
	return line, conn.SetReadDeadline(time.Time{})
}

func (s *session) checkToken() error {
	if s.server.Token != "" && !listen.Matches(s.server.Token, s.request.token) {
		return errors.New("the token is wrong")
	}
	return nil
}

// turnAway reads on for a moment after its reply, since closing a socket with unread input can discard the reply.
func (s *session) turnAway(conn net.Conn, line []byte, reason error) {
	_ = conn.SetDeadline(time.Now().Add(time.Second))
	s.refuse(line, reason)
	s.out.flush()
	if half, ok := conn.(interface{ CloseWrite() error }); ok && half.CloseWrite() == nil {
		_, _ = io.Copy(io.Discard, conn)
	}
}
