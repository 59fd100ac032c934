// Package livetest runs the real Tank Royale server for tests, on loopback only.
package livetest

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Secret is what bots need to join.
const Secret = "live-test-bot-secret"

// patience is how long the server may take over any one step on a crowded machine.
const patience = 2 * time.Minute

// Server is a running server. Its methods fail the test, and belong to the test's goroutine.
type Server struct {
	URL string

	t          testing.TB
	jar        string
	address    string
	process    *exec.Cmd
	output     bytes.Buffer
	controller *controller
	rounds     int // of the latest game
}

// Start runs the jar named by $TANKROYALE_SERVER_JAR until the test ends, or skips the test.
func Start(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, jar: os.Getenv("TANKROYALE_SERVER_JAR"), address: "127.0.0.1:0"}
	if s.jar == "" {
		t.Skip("set TANKROYALE_SERVER_JAR to the Tank Royale server's jar")
	}
	t.Cleanup(func() {
		if s.Kill(); t.Failed() {
			t.Logf("the server said:\n%s", &s.output)
		}
	})
	s.Restart()
	return s
}

// Restart kills the server if it runs, and starts it again at the same URL.
func (s *Server) Restart() {
	s.t.Helper()
	s.Kill()
	// The server would listen on every interface, so it is handed its socket.
	var listener net.Listener
	require.EventuallyWithT(s.t, func(t *assert.CollectT) { // the port may be held for a moment after a kill
		var err error
		listener, err = net.Listen("tcp", s.address)
		assert.NoError(t, err)
	}, patience, 10*time.Millisecond)
	defer listener.Close()
	socket, err := listener.(*net.TCPListener).File()
	require.NoError(s.t, err)
	defer socket.Close()
	s.address = listener.Addr().String()
	s.URL = "ws://" + s.address

	// On several processors it handles messages out of order, and may end with a stale list of bots.
	process := exec.CommandContext(s.t.Context(), "java", "-XX:ActiveProcessorCount=1",
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx512m", "-jar", s.jar,
		"--port", "inherit", "--tps", "-1", "--bot-secrets", Secret, "--controller-secrets", controllerSecret)
	process.Stdin, process.Stdout, process.Stderr = socket, &s.output, &s.output
	require.NoError(s.t, process.Start())
	s.process = process
	// Our copies must go, or a server that fails to start would seem to listen.
	require.NoError(s.t, socket.Close())
	require.NoError(s.t, listener.Close())
	s.control()
}

// Kill ends the server without warning.
func (s *Server) Kill() {
	if s.process != nil {
		_ = s.process.Process.Kill() // fails only if it has ended
		_ = s.process.Wait()         // it was killed
		s.process = nil
	}
	if s.controller != nil {
		s.controller.close()
		s.controller = nil
	}
}
