//go:build unix

package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Started by the name botd, the test binary is the command, for tests that need a process to signal.
func init() {
	if filepath.Base(os.Args[0]) == "botd" {
		main()
	}
}

// putOnPath has "botd" start the command.
func putOnPath(t testing.TB) {
	self, err := os.Executable()
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(self, filepath.Join(bin, "botd")))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("GORACE", "atexit_sleep_ms=0")
}

// process is botd run or botd serve, with --http.
type process struct {
	*exec.Cmd
	t            testing.TB
	logFile, url string
}

func startProcess(t testing.TB, args ...string) *process {
	putOnPath(t)
	p := &process{t: t, Cmd: exec.CommandContext(t.Context(), "botd", append(args, "--http", "0")...), logFile: filepath.Join(t.TempDir(), "log")}
	log, err := os.Create(p.logFile)
	require.NoError(t, err)
	defer log.Close()
	p.Stderr = log
	require.NoError(t, p.Start())
	t.Cleanup(func() { _ = p.Wait() }) // the test's context has killed it
	p.url = p.awaitLog(`http://127[\d.:]+`)[0]
	return p
}

func (p *process) log() string {
	data, _ := os.ReadFile(p.logFile)
	return string(data)
}

func (p *process) await(what string, done func() bool) {
	p.t.Helper()
	if !assert.Eventually(p.t, done, 2*time.Minute, 10*time.Millisecond) {
		log := p.log()
		p.t.Fatalf("waiting for %s; the log ends:\n%s", what, log[max(0, len(log)-4000):])
	}
}

func (p *process) awaitLog(pattern string) []string {
	p.t.Helper()
	line := regexp.MustCompile(pattern)
	p.await(pattern, func() bool { return line.MatchString(p.log()) })
	return line.FindStringSubmatch(p.log())
}

// get returns a page after its status.
func (p *process) get(path string) string {
	response, err := http.Get(p.url + path)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return fmt.Sprint(response.StatusCode, " ", string(body))
}

// metric sums the series that start with a prefix.
func (p *process) metric(prefix string) (sum float64) {
	for line := range strings.Lines(p.get("/metrics")) {
		if strings.HasPrefix(line, prefix) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64)
			sum += value
		}
	}
	return sum
}

func (p *process) awaitMetric(prefix string, want float64) {
	p.t.Helper()
	p.await(fmt.Sprint(prefix, " to be ", want), func() bool { return p.metric(prefix) == want })
}

func (p *process) terminate() {
	p.t.Helper()
	require.NoError(p.t, p.Process.Signal(syscall.SIGTERM))
	require.NoError(p.t, p.Wait(), p.log())
}

// saveByRename writes a file as careful editors do.
func saveByRename(t testing.TB, path, format string, args ...any) {
	require.NoError(t, os.WriteFile(path+"~", fmt.Appendf(nil, format, args...), 0o600))
	require.NoError(t, os.Rename(path+"~", path))
}
