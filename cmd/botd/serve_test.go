//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/recording"
)

// inStealthFolder works in a copy of the sidecar's example.
func inStealthFolder(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../../examples/sidecar")))
	t.Chdir(dir)
}

const bloodhoundStory = ` 1.25 bloodhound: investigate (saw_something)
 1.75 bloodhound: chase (intruder)
 6.00 bloodhound: investigate (lost_them)
11.50 bloodhound: patrol (only_the_wind)
14.00 bloodhound: investigate (heard_something)
17.00 bloodhound: patrol (only_the_wind)
`

func runInstalled(t *testing.T, program string, args ...string) string {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return string(output)
}

func TestPythonClient(t *testing.T) {
	inStealthFolder(t)
	putOnPath(t)
	story := runInstalled(t, "python3", "guards.py")
	for line := range strings.Lines(bloodhoundStory) {
		assert.Contains(t, story, line)
	}
	assert.Contains(t, story, " 2.00 watchman: investigate")
	assert.NotContains(t, story, "watchman: chase")
}

func TestCClient(t *testing.T) {
	inStealthFolder(t)
	runInstalled(t, "cc", "-Wall", "-Werror", "-o", "guard", "guard.c")
	p := startProcess(t, "serve", "--characters", ".", "--listen", "unix:botd.sock")
	assert.Equal(t, bloodhoundStory, runInstalled(t, "./guard", "botd.sock", "bloodhound"))
	p.terminate()
	assert.NoFileExists(t, "botd.sock")
}

func TestServeReloadsCountsAndRecords(t *testing.T) {
	inStealthFolder(t)
	p := startProcess(t, "serve", "--characters", ".", "--listen", "0", "--record", "guards.rec", "--log-json")
	conn, err := net.Dial("tcp", p.awaitLog(`"address":"([^"]+)"`)[1])
	require.NoError(t, err)
	defer conn.Close()
	replies := bufio.NewScanner(conn)
	ask := func(request string) string {
		fmt.Fprintln(conn, request)
		require.True(t, replies.Scan())
		return replies.Text()
	}
	ask(`{"op":"spawn","bot":"rex","character":"bloodhound"}`)
	assert.Contains(t, ask(`{"op":"step","time":0,"bots":[{"bot":"rex","facts":{"suspicion":0.5}}]}`), "investigate")

	saveByRename(t, "watchman.yaml", "chart: stealth.yaml\nalarmed_at: 2\n")
	p.awaitLog(`watchman.yaml:2:13: alarmed_at: 2 is out of range`)
	assert.NotContains(t, ask(`{"op":"step","time":1,"bots":[{"bot":"rex","facts":{"sees_player":true}}]}`), "chase")
	saveByRename(t, "watchman.yaml", "chart: stealth.yaml\nalarmed_at: 40%%\n")
	p.awaitMetric(`botd_reloads_total{result="ok"}`, 1)
	assert.Contains(t, ask(`{"op":"step","time":2,"bots":[{"bot":"rex"}]}`), `"taken":["intruder"]`)
	require.NoError(t, p.Process.Signal(syscall.SIGHUP))
	p.awaitMetric(`botd_reloads_total{result="ok"}`, 2)

	assert.Equal(t, 1.0, p.metric(`botd_bots{character="stealth/bloodhound",state="chase"}`))
	assert.Equal(t, "200 ok\n", p.get("/readyz"))
	p.terminate()
	rec, err := recording.Open("guards.rec")
	require.NoError(t, err)
	require.NoError(t, rec.Flaw)
	track, err := rec.Find("rex")
	require.NoError(t, err)
	_, ticks := track.Reel().Span()
	assert.Equal(t, 3, ticks)
}

func TestServeOnStandardStreams(t *testing.T) {
	var out, messages bytes.Buffer
	in := strings.NewReader(`{"op":"spawn","bot":"b1","character":"tremulous/soldier"}` + "\n{}\n")
	require.Zero(t, execute(t.Context(), []string{"serve"}, in, &out, &messages), &messages)
	assert.Regexp(t, `^\{"ok":true,.*\n\{"ok":false,.*\n$`, out.String())
	assert.Empty(t, messages.String())
}
