// Package sidecar steps bots for a game server in any language, which sends one JSON
// object per line and gets one back. The protocol is in docs/sidecar.md.
package sidecar

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/botd/fsm"
	"example.com/botd/internal/metrics"
	"example.com/botd/personality"
)

// limits bound what clients can make a server hold.
type limits struct {
	line, set                       int // bytes
	connections                     int
	bots, allBots                   int // of one connection, and of all
	personalities, allPersonalities int
	greeting                        time.Duration // for sending the token
}

var defaultLimits = limits{
	line: 16 << 20, set: 64 << 10, connections: 256,
	bots: 250_000, allBots: 1_000_000, personalities: 1024, allPersonalities: 4096,
	greeting: 10 * time.Second,
}

// Config is what a server needs.
type Config struct {
	Dirs    []string // folders whose personalities are known by name
	Token   string   // if not empty, what a client of a socket must send first
	Log     hclog.Logger
	Metrics *metrics.Set
	Follow  func(connection, bot string) Track // if not nil, called at each spawn, from any goroutine
}

// Track follows one bot, from the goroutine of its connection.
type Track interface {
	Before(*personality.Personality, *fsm.Instance)
	After(facts fsm.Facts, events []fsm.EventID, fired []fsm.RowID)
	Close()
}

// Server is what the connections of a sidecar share.
type Server struct {
	Config
	limits limits
	shelf  atomic.Pointer[shelf]

	connections, bots, personalities quota
	serial                           atomic.Int64

	clients         prometheus.Gauge
	steps, failures prometheus.Counter
}

// quota counts something of which the whole server may have only so many.
type quota struct{ used atomic.Int64 }

func (q *quota) take(limit int) bool {
	if q.used.Add(1) > int64(limit) {
		q.release()
		return false
	}
	return true
}

func (q *quota) release() { q.used.Add(-1) }

// New returns a server that knows the shipped characters. For those of its folders, see [Server.Load].
func New(config Config) *Server {
	s := &Server{
		Config: config, limits: defaultLimits,
		clients:  config.Metrics.Gauge("clients", "Open connections to the sidecar.").WithLabelValues(),
		steps:    config.Metrics.Counter("bot_steps_total", "Steps of one bot.").WithLabelValues(),
		failures: config.Metrics.Counter("failed_requests_total", "Requests that were answered with an error.").WithLabelValues(),
	}
	s.shelf.Store(&shelf{library: &personality.Library{}})
	return s
}

// ServeStream answers one client, which needs no token, until its input or the context ends.
func (s *Server) ServeStream(ctx context.Context, in io.Reader, out io.Writer) error {
	ended := make(chan error, 1)
	go func() { ended <- s.newSession("stdio", out).converse(newLines(in)) }() // nothing can interrupt a read of standard input
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}

// Serve answers the clients of a listener until the context ends, and closes it.
func (s *Server) Serve(ctx context.Context, listener net.Listener) {
	var clients sync.WaitGroup
	defer clients.Wait()
	context.AfterFunc(ctx, func() { listener.Close() })
	for {
		conn, err := listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil: // such as running out of descriptors, which passes
			s.Log.Warn("cannot accept a client", "error", err)
			time.Sleep(250 * time.Millisecond)
		default:
			clients.Go(func() { s.serveConn(ctx, conn) })
		}
	}
}

func (s *Server) serveConn(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	session, in := s.newSession(fmt.Sprint("client-", s.serial.Add(1)), conn), newLines(conn)
	// Only a client that has the token takes up a place.
	request, err := session.greet(conn, in)
	if err == nil && !s.connections.take(s.limits.connections) {
		err = fmt.Errorf("the limit of %d connections is reached", s.limits.connections)
	}
	if err != nil {
		session.log.Warn("turned away", "address", conn.RemoteAddr().String(), "error", err)
		session.turnAway(conn, request, err)
		return
	}
	defer s.connections.release()
	session.log.Debug("connected", "address", conn.RemoteAddr().String())
	if request != nil {
		session.answer(request)
	}
	session.log.Debug("disconnected", "error", session.converse(in))
}
