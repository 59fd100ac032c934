package daemon

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
)

func TestBotReconnectsWithWhatItLearned(t *testing.T) {
	w := newToyWorld(t)
	w.roster("ann.yaml")
	assert.Equal(t, toyAnswer{"flee", 6, 1, 1}, w.tick("ann", 9))
	w.send("ann", toyTick{danger: hangUp})
	assert.Equal(t, toyAnswer{"flee", 6, 2, 2}, w.tick("ann", 0))

	assert.Contains(t, w.logged(), `transition: bot=ann server=toy://one row=fright from=calm to=flee reason="danger (9) > nerve (6)"`)
	assert.Contains(t, w.logged(), `disconnected: bot=ann server=toy://one error="the server hung up"`)
	for _, line := range []string{
		`botd_bots{character="toy/ann",state="flee"} 1`, `botd_bots{character="toy/ann",state="calm"} 0`,
		`botd_transitions_total{character="toy/ann",row="fright"} 1`, `botd_tick_seconds_count 2`,
		`botd_reconnects_total{server="toy://one"} 1`, `botd_missed_ticks_total{server="toy://one"} 3`,
		`botd_connections{phase="playing",server="toy://one"} 1`,
	} {
		assert.Contains(t, w.scrape(), line+"\n")
	}
}

func TestPanicCostsOnlyThatBotItsMemory(t *testing.T) {
	w := newToyWorld(t)
	var watched, left []string
	note := func(names *[]string) func(*bot.Core) {
		return func(c *bot.Core) {
			w.lock.Lock()
			defer w.lock.Unlock()
			*names = append(*names, c.Name())
		}
	}
	w.Watch, w.Left = func(string) func(*bot.Core) { return note(&watched) }, note(&left)
	w.roster("ann.yaml, bob.yaml")
	w.tick("ann", 9)
	w.tick("bob", 9)
	w.send("ann", toyTick{during: func() { panic("a bug") }})
	assert.Equal(t, toyAnswer{"calm", 6, 1, 1}, w.tick("ann", 0))
	assert.Equal(t, toyAnswer{"flee", 7, 2, 1}, w.tick("bob", 0))
	assert.Contains(t, w.logged(), "panic: a bug")
	assert.Contains(t, w.scrape(), "botd_panics_total 1\n")
	assert.Contains(t, w.scrape(), `botd_bots{character="toy/ann",state="flee"} 0`)
	w.Close()
	assert.ElementsMatch(t, []string{"ann", "ann", "bob"}, watched)
	assert.ElementsMatch(t, watched, left)
}

func TestHungTickHoldsUpNobodyAndIsGivenUp(t *testing.T) {
	w := newToyWorld(t)
	w.pace.hung = 300 * time.Millisecond
	w.roster("ann.yaml, bob.yaml")
	release := make(chan struct{})
	late := w.send("ann", toyTick{danger: 9, during: func() { <-release }})
	assert.Equal(t, "flee", w.tick("bob", 9).state)
	assert.Equal(t, "calm", w.tick("ann", 0).state)
	close(release)
	<-late
	assert.Contains(t, w.scrape(), `botd_bots{character="toy/ann",state="flee"} 0`, "the abandoned bot is not counted")
	assert.Contains(t, w.logged(), "a tick has taken more than 300ms")
}

func TestDeadServerAffectsNoOtherAndIsLoggedOnce(t *testing.T) {
	w := newToyWorld(t)
	require.NoError(t, w.save("roster.yaml", "servers:\n- {url: 'toy://dead', bots: bob.yaml}\n- {url: 'toy://one', bots: ann.yaml}"))
	w.tick("ann", 0)
	require.Eventually(t, func() bool {
		var attempts int
		_, rest, _ := strings.Cut(w.scrape(), `botd_reconnects_total{server="toy://dead"} `)
		_, _ = fmt.Sscan(rest, &attempts)
		return attempts >= 5
	}, time.Minute, time.Millisecond)
	assert.Equal(t, 1, strings.Count(w.logged(), "nobody answers"))
	assert.Regexp(t, `^bob on toy://dead: (connecting|backing_off)$`, w.Ready())
	w.roster("ann.yaml")
	assert.NoError(t, w.Ready())
}

func TestRefusedBotReturnsOnceItsSecretIsMended(t *testing.T) {
	w := newToyWorld(t)
	w.secret = "open-sesame"
	w.write("secret", "open-barley\n")
	require.NoError(t, w.save("roster.yaml", "servers: [{url: 'toy://one?key=hidden', secret_file: secret, bots: [ann.yaml, bob.yaml]}]"))
	require.EqualError(t, <-w.Hopeless(), "toy://one: the secret is wrong")
	assert.EqualError(t, w.Ready(), "ann on toy://one: refused\nbob on toy://one: refused")
	assert.Contains(t, w.load().Files, "secret")
	require.NoError(t, w.save("secret", "open-sesame\n"))
	w.tick("ann", 0)
	assert.NotRegexp(t, "open-|hidden", w.logged()+w.scrape())
}

func TestReloadKeepsStateMemoryAndConnection(t *testing.T) {
	w := newToyWorld(t)
	w.roster("ann.yaml")
	assert.ElementsMatch(t, []string{"roster.yaml", "ann.yaml", "parent.yaml", "toy.yaml"}, w.load().Files)
	w.tick("ann", 9)
	require.NoError(t, w.save("parent.yaml", "chart: toy.yaml\nnerve: 2\n"))
	assert.Equal(t, toyAnswer{"flee", 2, 2, 1}, w.tick("ann", 0))
	w.roster("{character: bob.yaml, name: ann, set: {nerve: 1}}")
	assert.Equal(t, toyAnswer{"flee", 1, 3, 1}, w.tick("ann", 0))
	require.NoError(t, w.save("toy.yaml", strings.ReplaceAll(toyChart, "flee", "run")))
	assert.Equal(t, toyAnswer{"hide", 1, 4, 1}, w.tick("ann", 0), "the first state of the nearest tier")
	assert.Contains(t, w.scrape(), `botd_bots{character="toy/ann",state="flee"} 0`)
	assert.Contains(t, w.scrape(), `botd_bots{character="toy/bob",state="hide"} 1`)
}

func TestBrokenFilesChangeNothing(t *testing.T) {
	w := newToyWorld(t)
	w.roster("ann.yaml, bob.yaml")
	require.ErrorContains(t, w.save("parent.yaml", "chart: toy.yaml\nnerv: 1\n"), `parent.yaml:2:1: unknown parameter "nerv"`)
	require.ErrorContains(t, w.save("bob.yaml", "chart: toy.yaml\nnerve: 3\n"), "parent.yaml:2:1")
	assert.Equal(t, toyAnswer{"calm", 6, 1, 1}, w.tick("ann", 0))
	assert.Equal(t, toyAnswer{"calm", 3, 1, 1}, w.tick("bob", 0), "another's broken file does not hold this one back")

	require.ErrorContains(t, w.save("bob.yaml", "chart: toy.yaml\nnerve: -1\n"), "negative nerve")
	for _, roster := range []string{"", "servers:", "servers:\n  - url: toy://one\n", "servers:\n  - url: toy://one\n    bots: [bob.yaml, nobody]"} {
		require.ErrorContains(t, w.save("roster.yaml", roster), "roster.yaml:")
	}
	assert.Equal(t, toyAnswer{"calm", 6, 2, 1}, w.tick("ann", 0))
	assert.Equal(t, toyAnswer{"calm", 3, 2, 1}, w.tick("bob", 0))
}

func TestRosterChangesTouchOnlyTheBotsThatTheyName(t *testing.T) {
	w := newToyWorld(t)
	w.roster("{character: ann.yaml, count: 2}, bob.yaml")
	for _, name := range []string{"ann", "ann-2", "bob"} {
		w.tick(name, 0)
	}
	w.roster("{character: ann.yaml, count: 3}")
	assert.Equal(t, 2, w.tick("ann-2", 0).ticks)
	assert.Equal(t, 1, w.tick("ann-3", 0).ticks)
	w.await(w.logged, "left: bot=bob")
	w.Close()
	assert.ElementsMatch(t, []string{"bob", "ann", "ann-2", "ann-3"}, w.left, "each said goodbye")
	assert.NotRegexp(t, `botd_(bots|connections)\{.*\} [^0]`, w.scrape())
}

func TestChangedOptionsSeatTheBotsAfresh(t *testing.T) {
	w := newToyWorld(t)
	w.roster("ann.yaml")
	w.tick("ann", 9)
	require.NoError(t, w.save("roster.yaml", "servers: [{url: 'toy://one', side: blue, bots: ann.yaml}]"))
	w.await(w.logged, "left: bot=ann")
	assert.Equal(t, toyAnswer{"calm", 6, 1, 1}, w.tick("ann", 0))
}

func TestLifecycleIgnoresReportsThatDoNotFit(t *testing.T) {
	w := newToyWorld(t)
	life := newLifecycle(w.Log, w.Metrics.Gauge("phases", "", "phase"))
	for _, step := range [][2]string{
		{playing, playing}, {playing, playing}, {waiting, waiting}, {backingOff, backingOff}, {playing, backingOff},
		{connecting, connecting}, {refused, refused}, {waiting, refused}, {stopped, stopped}, {connecting, stopped},
	} {
		life.enter(step[0])
		assert.Equal(t, step[1], life.phase(), step)
	}
}

func TestTurnstileSpacesAttempts(t *testing.T) {
	var door turnstile
	for turn := range 3 {
		assert.InDelta(t, turn, door.queue(time.Hour).Hours(), 0.1)
	}
}

func TestBrokenFileDoesNotUncoverAShippedNamesake(t *testing.T) {
	w := newToyWorld(t)
	w.load = w.Loader(Source{Links: w.links(), Roster: "roster.yaml", Dirs: []string{"."}})
	w.write("mine.yaml", "name: soldier\nchart: toy.yaml\nnerve: 8")
	w.roster("soldier")
	require.EqualError(t, w.save("mine.yaml", ""), "mine.yaml:1:1: the file is empty")
	assert.InDelta(t, 8, w.tick("soldier", 0).nerve, 0)
}
