//go:build unix

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/catalog"
	"example.com/botd/internal/daemon"
)

func TestServiceCommandLinesThatCannotWork(t *testing.T) {
	t.Setenv("BOTD_TOKEN", "")
	t.Setenv("SERVER_URL", "")
	folder(t, map[string]string{"empty.yaml": "servers: []", "typo.yaml": "server: []", "mine.yaml": "extends: robocode/rammer", "earlier.rec": "precious"})
	for line, want := range map[string]struct {
		status  int
		message string
	}{
		"run":                                   {2, "needs a roster"},
		"run mine.yaml":                         {2, "to run a character, give --server URL"},
		"run empty.yaml --count 2":              {2, "--count does not go with a roster"},
		"run empty.yaml mine.yaml":              {2, "give one roster"},
		"run --server nowhere:1 rammer":         {2, "expected ws://HOST:PORT"},
		"run --server ws://x --count 0 rammer":  {2, "--count must be"},
		"run --server ws://x --maps . rammer":   {2, "robocode has no --maps"},
		"run --server ws://x ramer":             {1, `did you mean "rammer"?`},
		"run --server ws://x tremulous/soldier": {1, "robocode or one that extends it"},
		"run typo.yaml":                         {1, `typo.yaml:1:1: unknown key "server"`},
		"run gone.yaml":                         {1, "cannot read gone.yaml"},
		"run empty.yaml --http 0.0.0.0:0":       {2, "needs a token"},
		"serve --listen :0":                     {2, "needs a token"},
		"serve --characters gone":               {1, "cannot read gone"},
		"serve --token-file gone":               {1, "cannot read the secret"},
	} {
		r := botd(t, strings.Fields(line+" --record earlier.rec")...)
		assert.Equal(t, want.status, r.status, line)
		assert.Contains(t, r.err, want.message, line)
	}
	kept, err := os.ReadFile("earlier.rec")
	require.NoError(t, err)
	assert.Equal(t, "precious", string(kept))
}

func TestRunTakesWhatALauncherSays(t *testing.T) {
	t.Setenv("BOTD_SECRET", "")
	t.Setenv("SERVER_URL", "ws://launched:1")
	t.Setenv("SERVER_SECRET", "sesame")
	t.Setenv("BOT_NAME", "Launched")
	var flags serverFlags
	flags.register(&cobra.Command{})
	book := func() []string {
		source, err := flags.source([]string{"rammer"})
		require.NoError(t, err)
		b := source.Bookings[0]
		return []string{b.URL.String(), b.Secret, b.Groups[0].Name}
	}
	assert.Equal(t, []string{"ws://launched:1", "sesame", "Launched"}, book())
	flags.url = "ws://another:1"
	assert.Equal(t, []string{"ws://another:1", "", ""}, book(), "the secret is for the launcher's server only")
}

func TestExampleRosterIsSound(t *testing.T) {
	assert.NoError(t, daemon.CheckRoster("../../examples/daemon/roster.yaml", catalog.Links(), nil))
}

func TestRunKeepsTryingAndFollowsItsRoster(t *testing.T) {
	notAGame := httptest.NewServer(http.NotFoundHandler())
	defer notAGame.Close()
	t.Chdir(t.TempDir())
	const roster = "servers: [{url: 'ws://%s', bots: [{character: rammer, count: %d}]}]"
	saveByRename(t, "roster.yaml", roster, notAGame.Listener.Addr(), 2)
	p := startProcess(t, "run", "roster.yaml")
	p.await("retries", func() bool { return p.metric("botd_reconnects_total") >= 2 })
	assert.Equal(t, "200 ok\n", p.get("/healthz"))
	assert.Regexp(t, `^503 rammer on ws:.*\nrammer-2 on ws:`, p.get("/readyz"))
	assert.Equal(t, 2.0, p.metric("botd_connections"))
	saveByRename(t, "roster.yaml", roster, notAGame.Listener.Addr(), 0)
	p.await("readiness", func() bool { return p.get("/readyz") == "200 ok\n" })
	p.terminate()
}
