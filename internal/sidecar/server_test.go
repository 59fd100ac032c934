package sidecar

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

const (
	spawnA  = `{"op":"spawn","bot":"a","character":"guard"}`
	spawned = `{"ok":true,"state":["patrol"]}`
)

func TestStreamAsShellsAndEditorsWriteIt(t *testing.T) {
	s := newServer(t, "testdata")
	s.limits.line = 2 * bufferSize
	padded := func(length int) string {
		return `{"op":"step","time":0,"bots":[]` + strings.Repeat(" ", length-32) + "}"
	}
	input := "\uFEFF" + spawnA + "\r\n\r\n" + padded(s.limits.line) + "\n" + padded(s.limits.line+1) + "\n" + padded(5*bufferSize) + "\n" + `{"op":"despawn","bot":"a"}`
	const tooLong = `{"ok":false,"error":"the line is longer than the limit of 131072 bytes"}`
	for _, in := range []io.Reader{strings.NewReader(input), iotest.HalfReader(strings.NewReader(input))} {
		var out bytes.Buffer
		require.NoError(t, s.ServeStream(t.Context(), in, &out))
		assert.Equal(t, []string{spawned, `{"ok":true,"bots":[]}`, tooLong, tooLong, `{"ok":true}`, ""}, strings.Split(out.String(), "\n"))
	}
}

func TestClosedOutputEndsTheStream(t *testing.T) {
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	err := newServer(t, "testdata").ServeStream(t.Context(), strings.NewReader(spawnA), writer)
	assert.ErrorContains(t, err, "cannot send a reply")
}

func TestBotsBelongToTheirConnection(t *testing.T) {
	s := newServer(t, "testdata")
	address := listenOn(t, s)
	first, second := dial(t, address), dial(t, address)
	assert.JSONEq(t, spawned, first.ask(spawnA))
	assert.Contains(t, second.ask(`{"op":"despawn","bot":"a"}`), "unknown bot")
	assert.JSONEq(t, spawned, second.ask(spawnA))
	require.NoError(t, first.Close())
	require.Eventually(t, func() bool {
		return s.bots.used.Load() == 1 && s.personalities.used.Load() == 1 && s.connections.used.Load() == 1
	}, time.Minute, time.Millisecond)
	assert.Contains(t, scrape(s), `botd_bots{character="sentry/guard",state="patrol"} 1`)
}

func TestStalledAndBabblingClientsHoldUpNobody(t *testing.T) {
	s := newServer(t, "testdata")
	address := listenOn(t, s)
	deaf, mute, babbler, good := dial(t, address), dial(t, address), dial(t, address), dial(t, address)
	// Replies as long as the requests pile up unread, until the server cannot write and so stops reading.
	request := fmt.Appendf(nil, `{"op":"step","time":0,"bots":[],"id":"%s"}`+"\n", strings.Repeat("x", 1<<20))
	for err := error(nil); err == nil; {
		require.NoError(t, deaf.SetWriteDeadline(time.Now().Add(500*time.Millisecond)))
		_, err = deaf.Write(request)
	}
	_, err := io.WriteString(mute, `{"op":"spa`)
	require.NoError(t, err)
	assert.Contains(t, babbler.ask("\x00\xff\xfe GET / HTTP/1.1"), "not JSON")
	s.Load().Commit()
	assert.JSONEq(t, spawned, good.ask(spawnA))
	assert.JSONEq(t, spawned, babbler.ask(spawnA))
}

func TestTokenComesFirst(t *testing.T) {
	s := newServer(t, "testdata")
	s.Token, s.limits.connections = "sesame", 1
	address := listenOn(t, s)
	dial(t, address) // a stranger who says nothing takes up no place
	for request, want := range map[string]string{
		spawnA: "needs its token first", `{"op":"auth","token":"sesam"}`: "the token is wrong", strings.Repeat("x", 2*bufferSize): "needs its token first",
	} {
		c := dial(t, address)
		assert.Contains(t, c.ask(request), want)
		_, err := c.replies.ReadByte()
		assert.ErrorIs(t, err, io.EOF)
	}
	const auth = `{"op":"auth","token":"sesame","id":1}`
	c := dial(t, address)
	assert.JSONEq(t, `{"ok":true,"id":1}`, c.ask(auth))
	assert.JSONEq(t, spawned, c.ask(spawnA))
	assert.Contains(t, dial(t, address).ask(auth), "the limit of 1 connections is reached")
}

func TestSilentStrangerIsTurnedAway(t *testing.T) {
	s := newServer(t)
	s.Token, s.limits.greeting = "sesame", time.Millisecond
	assert.Contains(t, dial(t, listenOn(t, s)).read(), "needs its token first")
}

func TestLimits(t *testing.T) {
	s := newServer(t, "testdata")
	s.limits.bots, s.limits.allBots, s.limits.personalities, s.limits.allPersonalities, s.limits.set = 3, 4, 2, 3, 50
	first, second := newDirect(t, s), newDirect(t, s)
	spawn := func(d *direct, name, set string) string {
		return d.reply(`{"op":"spawn","bot":%q,"character":"guard","set":{%s}}`, name, set).Error
	}
	assert.Empty(t, spawn(first, "a", `"motto":"a","chase.courage":1`))
	assert.Empty(t, spawn(first, "b", `"motto":"b"`))
	assert.Contains(t, spawn(first, "c", `"motto":"c"`), "2 different personalities on one connection")
	assert.Empty(t, spawn(first, "c", `"chase.courage": 1.0, "motto": "a"`), "the same set, written another way")
	assert.Contains(t, spawn(first, "d", `"motto":"b"`), "3 bots on one connection")
	assert.Empty(t, spawn(second, "a", ""))
	assert.Contains(t, spawn(second, "b", `"motto":"b"`), "3 different personalities on all connections")
	assert.Contains(t, spawn(second, "b", ""), "4 bots on all connections")
	assert.Contains(t, spawn(second, "b", strings.Repeat(" ", 50)), "limit of 50 bytes")
	first.must(`{"op":"despawn","bot":"b"}`)
	assert.Empty(t, spawn(second, "b", `"motto":"b"`))
}

func TestReload(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
	s := newServer(t, dir)
	save := func(name, text string) error {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		outcome := s.Load()
		outcome.Commit()
		return outcome.Err
	}
	d := twoGuards(t, s)
	param := func(bot, name string) any { return d.must(`{"op":"params","bot":%q}`, bot).Params[name] }
	d.must(`{"op":"step","time":1,"bots":[{"bot":"b","facts":{"weapon":"rifle","shots":3}}]}`)
	before := d.saved("b")

	require.NoError(t, save("guard.yaml", "chart: sentry.yaml\nchase.courage: 9\nmotto: new"))
	assert.EqualValues(t, 9, param("a", "chase.courage"))
	assert.EqualValues(t, 1, param("b", "chase.courage"), "its set still applies")
	assert.Equal(t, "new", param("b", "motto"))
	assert.Equal(t, before, d.saved("b"))

	for _, broken := range []string{"", "chart: sentry.yaml\nchase.courage: [", "chart: sentry.yaml\nmoto: x"} {
		require.ErrorContains(t, save("guard.yaml", broken), "guard.yaml:")
		assert.Equal(t, "new", param("a", "motto"))
		assert.Equal(t, "new", newDirect(t, s).must(`{"op":"params","character":"sentry/guard"}`).Params["motto"])
	}
	require.Error(t, save("scout.yaml", "chart: sentry.yaml"), "the other is still broken")
	d.must(`{"op":"spawn","bot":"c","character":"scout"}`)
	require.NoError(t, save("guard.yaml", "chart: sentry.yaml"))

	chart, err := os.ReadFile("testdata/sentry.yaml")
	require.NoError(t, err)
	require.NoError(t, save("sentry.yaml", strings.NewReplacer("chase:", "hunt:", "chase,", "hunt,", "[fists,", "[fists, knife,").Replace(string(chart))))
	assert.JSONEq(t, `{"ok":true,"bots":[{"bot":"b","state":["patrol"]}]}`, d.ask(`{"op":"step","time":2,"bots":[{"bot":"b"}]}`))
	assert.Contains(t, d.saved("b"), `"shots":3,"weapon":"rifle"`)
	assert.Contains(t, scrape(s), `botd_bots{character="sentry/guard",state="chase"} 0`)
	assert.Contains(t, scrape(s), `botd_bots{character="sentry/guard",state="patrol"} 2`)
	assert.EqualValues(t, 3, s.personalities.used.Load())
}

func TestBrokenFileDoesNotUncoverAShippedNamesake(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.yaml")
	require.NoError(t, os.WriteFile(path, []byte("name: soldier\nchart: tremulous\nrush.threshold: 77"), 0o600))
	s := newServer(t, filepath.Dir(path))
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	s.Load().Commit()
	assert.EqualValues(t, 77, newDirect(t, s).must(`{"op":"params","character":"tremulous/soldier"}`).Params["rush.threshold"])
}

// diary is a [Track] that notes its calls.
type diary struct{ calls []string }

func (d *diary) Before(p *personality.Personality, in *fsm.Instance) {
	d.calls = append(d.calls, fmt.Sprint(p.Name, in.LeafNames()))
}

func (d *diary) After(facts fsm.Facts, events []fsm.EventID, fired []fsm.RowID) {
	if d.calls = append(d.calls, fmt.Sprint(facts, events, fired)); len(events) > 0 {
		panic("a bug")
	}
}

func (d *diary) Close() { d.calls = append(d.calls, "closed") }

func TestTrackFollowsABotAndItsPanicIsContained(t *testing.T) {
	s, track := newServer(t, "testdata"), &diary{}
	s.Follow = func(_, _ string) Track { return track }
	input := spawnA + `
{"op":"step","time":1,"bots":[{"bot":"a","facts":{"seen":true}}]}
{"op":"step","time":2,"bots":[{"bot":"a","events":["died"]}]}`
	require.EqualError(t, s.ServeStream(t.Context(), strings.NewReader(input), io.Discard), "panic: a bug")
	assert.Equal(t, []string{"guard[patrol]", "[1 1 0 0] [] [0]", "guard[chase]", "[1 1 0 0] [0] [2]", "closed"}, track.calls)
	assert.Zero(t, s.bots.used.Load())
}
