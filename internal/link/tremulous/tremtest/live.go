// Package tremtest is what tests of the Tremulous link play against: the real
// dedicated server, a recording of it, a lossy network, scripted players and small maps.
package tremtest

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/botd/internal/reference"
)

// Patience is how long a test waits for what should take a few seconds.
const Patience = 2 * time.Minute

// Live is a dedicated server on loopback.
type Live struct {
	Address string
	Maps    string // its folder of maps

	t       testing.TB
	command []string
	process *exec.Cmd
	console io.Writer
	ended   chan struct{}

	mu     sync.Mutex
	unread []string
}

// Start runs the program that $TREMULOUS_SERVER names until the test ends, and skips the test without one.
// The lines are console commands, the last of which loads a map.
func Start(t testing.TB, lines ...string) *Live {
	t.Helper()
	program := os.Getenv("TREMULOUS_SERVER")
	if program == "" {
		t.Skip("set TREMULOUS_SERVER to the tremded program, where it was built")
	}
	program, err := filepath.Abs(program)
	require.NoError(t, err)
	home, build := t.TempDir(), filepath.Dir(program)
	s := &Live{t: t, Address: FreeAddress(t), Maps: filepath.Join(home, "base", "maps")}
	install(t, filepath.Join(home, "base"), filepath.Join(build, "..", "..", "assets"))

	host, port, _ := net.SplitHostPort(s.Address)
	s.command = []string{program}
	for _, setting := range [][2]string{
		{"fs_basepath", build}, {"fs_homepath", home}, {"vm_game", "0"},
		// Only with dedicated 2 does a server talk to master servers.
		{"dedicated", "1"}, {"sv_master1", ""}, {"sv_master2", ""},
		{"net_enabled", "1"}, {"net_ip", host}, {"net_port", port}, {"sv_pure", "0"}, {"sv_maxclients", "24"},
		{"sv_timeout", "3600"}, // a quickened server has little patience with a busy machine
	} {
		s.command = append(s.command, "+set", setting[0], setting[1])
	}
	for _, line := range lines {
		s.command = append(s.command, strings.Fields("+"+line)...)
	}
	t.Cleanup(s.Kill)
	s.Run()
	return s
}

// install gives a server the reference maps, and the source tree's assets unless it has its own.
func install(t testing.TB, base, assets string) {
	packed, err := filepath.Glob(filepath.Join(reference.Path(t, "tremulous/maps"), "*.bsp.gz"))
	require.NoError(t, err)
	if _, err := os.Stat(assets); err == nil {
		for _, part := range []string{"configs", "armour", "models/players"} {
			require.NoError(t, os.CopyFS(filepath.Join(base, part), os.DirFS(filepath.Join(assets, part))))
		}
	}
	require.NoError(t, os.MkdirAll(filepath.Join(base, "maps"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(base, "default.cfg"), []byte("// empty\n"), 0o600))
	for _, path := range packed {
		file, err := os.Open(path)
		require.NoError(t, err)
		unpacker, err := gzip.NewReader(file)
		require.NoError(t, err)
		data, err := io.ReadAll(unpacker)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		require.NoError(t, os.WriteFile(filepath.Join(base, "maps", strings.TrimSuffix(filepath.Base(path), ".gz")), data, 0o600))
	}
}

// Run starts the server again after Kill, and waits for its map.
func (s *Live) Run() {
	s.t.Helper()
	s.process, s.ended = exec.Command(s.command[0], s.command[1:]...), make(chan struct{})
	s.unread = nil
	output, err := s.process.StderrPipe()
	require.NoError(s.t, err)
	s.console, err = s.process.StdinPipe()
	require.NoError(s.t, err)
	require.NoError(s.t, s.process.Start())
	go func() {
		defer close(s.ended)
		for lines := bufio.NewScanner(output); lines.Scan(); {
			s.mu.Lock()
			s.unread = append(s.unread, lines.Text())
			s.mu.Unlock()
		}
	}()
	s.Await("InitGame:")
}

// Kill ends the server without a word to its clients.
func (s *Live) Kill() {
	if s.process.Process != nil && s.process.ProcessState == nil {
		require.NoError(s.t, s.process.Process.Kill())
		<-s.ended
		_ = s.process.Wait() // it reports the kill
	}
}

// Console types a line at the server's console.
func (s *Live) Console(line string) {
	_, err := fmt.Fprintln(s.console, line)
	require.NoError(s.t, err)
}

// Await fails the test unless the server prints the text. It reads up to that line.
func (s *Live) Await(text string) {
	s.t.Helper()
	if _, ok := s.Printed(text, Patience); !ok {
		require.Failf(s.t, "the server never printed "+text, "%s", strings.Join(s.Unread(), "\n"))
	}
}

// Printed waits for an unread line that holds the text, and reads up to it.
func (s *Live) Printed(text string, within time.Duration) (line string, ok bool) {
	for start := time.Now(); !ok && time.Since(start) < within; time.Sleep(20 * time.Millisecond) {
		s.mu.Lock()
		if i := slices.IndexFunc(s.unread, func(line string) bool { return strings.Contains(line, text) }); i >= 0 {
			line, ok, s.unread = s.unread[i], true, s.unread[i+1:]
		}
		s.mu.Unlock()
	}
	return line, ok
}

// Unread returns the lines after the last one that was awaited.
func (s *Live) Unread() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.unread)
}
