package sidecar

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/metrics"
)

// newServer knows the characters in dir.
func newServer(t testing.TB, dirs ...string) *Server {
	t.Helper()
	s := New(Config{Dirs: dirs, Log: hclog.NewNullLogger(), Metrics: metrics.New()})
	outcome := s.Load()
	require.NoError(t, outcome.Err)
	outcome.Commit()
	return s
}

func scrape(s *Server) string {
	page := httptest.NewRecorder()
	s.Metrics.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

// direct is a session without a socket.
type direct struct {
	*session
	t   require.TestingT
	got bytes.Buffer
}

func newDirect(t require.TestingT, s *Server) *direct {
	d := &direct{t: t}
	d.session = s.newSession("test", &d.got)
	return d
}

// ask returns the reply without its line end.
func (d *direct) ask(format string, args ...any) string {
	if len(args) > 0 {
		format = fmt.Sprintf(format, args...)
	}
	d.got.Reset()
	d.answer([]byte(format))
	d.out.flush()
	line, rest, _ := bytes.Cut(d.got.Bytes(), []byte("\n"))
	require.Empty(d.t, rest, "one line for each request")
	return string(line)
}

type reply struct {
	OK       bool
	Error    string
	Params   map[string]any
	Snapshot json.RawMessage
}

func (d *direct) reply(format string, args ...any) (r reply) {
	require.NoError(d.t, json.Unmarshal([]byte(d.ask(format, args...)), &r))
	return r
}

func (d *direct) must(format string, args ...any) reply {
	r := d.reply(format, args...)
	require.True(d.t, r.OK, r.Error)
	return r
}

func (d *direct) saved(bot string) string {
	return string(d.must(`{"op":"snapshot","bot":%q}`, bot).Snapshot)
}

// listenOn serves on a port of loopback until the test ends.
func listenOn(t testing.TB, s *Server) net.Addr {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		s.Serve(ctx, listener)
		close(done)
	}()
	t.Cleanup(func() {
		stop()
		<-done
	})
	return listener.Addr()
}

type client struct {
	net.Conn
	t       testing.TB
	replies *bufio.Reader
}

func dial(t testing.TB, address net.Addr) *client {
	t.Helper()
	conn, err := net.Dial(address.Network(), address.String())
	require.NoError(t, err)
	require.NoError(t, conn.SetDeadline(time.Now().Add(5*time.Minute)))
	t.Cleanup(func() { conn.Close() })
	return &client{conn, t, bufio.NewReaderSize(conn, bufferSize)}
}

func (c *client) ask(line string) string {
	c.t.Helper()
	_, err := io.WriteString(c, line+"\n")
	require.NoError(c.t, err)
	return c.read()
}

func (c *client) read() string {
	c.t.Helper()
	line, err := c.replies.ReadString('\n')
	require.NoError(c.t, err)
	return line
}
