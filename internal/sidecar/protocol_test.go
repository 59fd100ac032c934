package sidecar

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/go-faster/jx"
	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/internal/property"
)

// twoGuards has bots a and b, at time 1.
func twoGuards(t require.TestingT, s *Server) *direct {
	d := newDirect(t, s)
	d.must(`{"op":"spawn","bot":"a","character":"guard"}`)
	d.must(`{"op":"spawn","bot":"b","character":"sentry/guard","state":"chase","set":{"chase.courage":1}}`)
	d.must(`{"op":"step","time":1,"bots":[{"bot":"a"},{"bot":"b"}]}`)
	return d
}

func TestConversation(t *testing.T) {
	s := newServer(t, "testdata")
	d := newDirect(t, s)
	for _, exchange := range [][2]string{
		{`{"op":"spawn","bot":"b1","character":"tremulous/soldier","state":["camp"],"set":{"rush.threshold":3}}`, `{"ok":true,"state":["camp"]}`},
		{
			`{"op":"step","time":0.05,"bots":[{"bot":"b1","facts":{"health":0.4},"events":[]}]}`,
			`{"ok":true,"bots":[{"bot":"b1","state":["heal"],"taken":["wounded"],"exited":["camp"],"entered":["heal"]}]}`,
		},
		{`{"id":"x","op":"spawn","bot":"\"é\"","character":"Guard","state":null,"set":[]}`, `{"ok":true,"id":"x","state":["patrol"]}`},
		{
			` { "bots" : [ {"facts": {"Seen": true}, "events": {}, "bot": "\"\u00e9\""}, {"bot": "b1", "facts": null} ], "time": 1e0, "op": "step", "id": [1] }`,
			`{"ok":true,"id":[1],"bots":[{"bot":"\"é\"","state":["chase"],"taken":["spotted"],"exited":["patrol"],"entered":["chase"]},{"bot":"b1","state":["heal"]}]}`,
		},
		{
			`{"op":"step","time":1,"bots":[{"events":["died","spawned"],"bot":"\"é\""}]}`,
			`{"ok":true,"bots":[{"bot":"\"é\"","state":["chase"],"taken":["killed","revived"],"exited":["chase","alive","dead"],"entered":["dead","alive","chase"]}]}`,
		},
		{`{"op":"step","time":0,"bots":[]}`, `{"ok":true,"bots":[]}`},
		{
			`{"op":"params","character":"guard","set":{"chase":{"reaction":0.5},"nerve.fit":1,"motto":"\ud83d\ude00\/: #"}}`,
			`{"ok":true,"params":{"chase.courage":4,"chase.reaction":0.5,"motto":"😀/: #"},"scores":{"nerve.armed":2,"nerve.fit":1}}`,
		},
		{`{"op":"despawn","bot":"b1","id":null}`, `{"ok":true,"id":null}`},
		{`{"op":"explain","bot":"b1","id":9007199254740993}`, `{"ok":false,"id":9007199254740993,"error":"unknown bot \"b1\"; this connection has not spawned it"}`},
	} {
		assert.Equal(t, exchange[1], d.ask("%s", exchange[0]))
	}
	explanation := d.ask(`{"op":"explain","bot":"\"é\""}`)
	assert.Contains(t, explanation, `"scores":{"nerve":{"total":4,"terms":{"armed":0,"fit":4}`)
	assert.Contains(t, explanation, `{"name":"lost","from":"chase","to":["patrol"],"verdict":"blocked"`)
	for _, line := range []string{
		`botd_bots{character="sentry/guard",state="chase"} 1`, `botd_bots{character="tremulous/soldier",state="heal"} 0`,
		`botd_transitions_total{character="sentry/guard",row="killed"} 1`, `botd_bot_steps_total 4`, `botd_failed_requests_total 1`,
	} {
		assert.Contains(t, scrape(s), line+"\n")
	}
}

// mistakes follow a change to bot a wherever they can, which must not last.
var mistakes = func() map[string]string {
	step := func(rest string) string {
		return `{"op":"step","time":2,"bots":[{"bot":"a","facts":{"seen":true}},` + rest + `]}`
	}
	return map[string]string{
		step(`{"bot":"b","facts":{"helth":1}}`):                                                         `bot "b": unknown fact "helth"; did you mean "health"?`,
		step(`{"facts":{"health":1.5},"bot":"b"}`):                                                      `1.5 is out of range`,
		step(`{"bot":"b","facts":{"health":"1"}}`):                                                      `expected a value of type fraction`,
		step(`{"bot":"b","facts":{"health":null}}`):                                                     `fact health must be of type fraction, not null`,
		step(`{"bot":"b","facts":{"seen":1}}`):                                                          `expected a value of type bool`,
		step(`{"bot":"b","facts":{"weapon":0}}`):                                                        `expected a value of type choice`,
		step(`{"bot":"b","facts":{"weapon":"rifel"}}`):                                                  `did you mean "rifle"?`,
		step(`{"bot":"b","facts":{"shots":1.5}}`):                                                       `not a whole number`,
		step(`{"bot":"b","facts":{"shots":1e999}}`):                                                     `1e999 is too large`,
		step(`{"bot":"b","facts":{"shots":NaN}}`):                                                       `not JSON`,
		step(`{"bot":"b","facts":{"shots":1,"Shots":2}}`):                                               `given twice`,
		step(`{"bot":"b","fact":{}}`):                                                                   `did you mean "facts"?`,
		step(`{"bot":"b","events":["dyed"]}`):                                                           `did you mean "died"?`,
		step(`{"bot":"b","events":"died"}`):                                                             `"events" must be a list, not a string`,
		step(`{"bot":"b","events":[` + strings.Repeat(`"died",`, maxEvents) + `"died"]}`):               `limit of 1024 events`,
		step(`{"bot":"a"}`):                                                                             `listed twice`,
		step(`{"bot":"c"}`):                                                                             `unknown bot "c"`,
		step(`{"bot":7}`):                                                                               `a bot's name must be a string`,
		step(`{}`):                                                                                      `needs "bot"`,
		step(`{"bot":"b"}`) + `{`:                                                                       `after top-level value`,
		step(`{"bot":"b"}`) + ` 1`:                                                                      `after top-level value`,
		step("{\"bot\":\"\xff\"}"):                                                                      `not UTF-8`,
		`{"op":"step","bots":[{"bot":"a","facts":{"seen":true}}]}`:                                      `step needs "time"`,
		`{"bots":[{"bot":"a","events":["died"]}],"time":0.5,"op":"step"}`:                               `time runs backwards, from 1 to 0.5`,
		`{"op":"step","time":"2","bots":[]}`:                                                            `"time" must be a number`,
		`{"op":"step","time":2,"time":3,"bots":[]}`:                                                     `"time" is repeated`,
		`{"op":"despawn","bot":"a","time":2}`:                                                           `despawn takes no "time"`,
		`{"op":"spawn","bot":"a","character":"guard"}`:                                                  `already exists`,
		`{"op":"spawn","bot":"","character":"guard"}`:                                                   `a bot needs a name`,
		`{"op":"spawn","bot":"c","character":"testdata/guard.yaml"}`:                                    `is a path`,
		`{"op":"spawn","bot":"c","character":"testdata/guard"}`:                                         `unknown character`,
		`{"op":"spawn","bot":"c","character":"guard","state":["nap"]}`:                                  `unknown state "nap"`,
		`{"op":"spawn","bot":"c","character":"guard","set":{"chase.courage":"x"}}`:                      `expected a number`,
		`{"op":"spawn","bot":"c","character":"guard","set":{"extends":"a.yaml"}}`:                       `unknown parameter "extends"`,
		`{"op":"spawn","bot":"c","character":"guard","set":{"motto=a":1}}`:                              `unknown parameter "motto=a"`,
		`{"op":"params"}`:                                                                               `params needs either`,
		`{"op":"restore","bot":"a","snapshot":{"version":2,"new":1}}`:                                   `version 2 is not known`,
		`{"op":"restore","bot":"a","snapshot":{"version":1,"chart":"sentry","state":["nap"]}}`:          `unknown state "nap"`,
		`{"op":"restore","bot":"a","snapshot":{"version":1,"state":7}}`:                                 `state cannot be a JSON number`,
		`{"op":"restore","bot":"c","snapshot":{"version":1,"chart":"sentry","character":"guard.yaml"}}`: `is a path`,
		`{"op":"spwan"}`:                       `did you mean "spawn"?`,
		`{}`:                                   `a request needs "op"`,
		`[1]`:                                  `a request must be an object, not a list`,
		`{"id":` + strings.Repeat("[", 20_000): `not JSON`,
	}
}()

func TestMistakesChangeNothing(t *testing.T) {
	s := newServer(t, "testdata")
	d := twoGuards(t, s)
	before := d.saved("a") + d.saved("b")
	for request, want := range mistakes {
		r := d.reply("%s", request)
		assert.False(t, r.OK, request)
		assert.Contains(t, r.Error, want)
		assert.Equal(t, before, d.saved("a")+d.saved("b"), request)
	}
	assert.Len(t, d.bots, 2)
	assert.EqualValues(t, 2, s.personalities.used.Load())
}

func FuzzRequest(f *testing.F) {
	for request := range mistakes {
		f.Add([]byte(request[:min(len(request), 300)]))
	}
	s := newServer(f, "testdata")
	f.Add(fmt.Appendf(nil, `{"op":"restore","bot":"c","snapshot":%s}`, twoGuards(f, s).saved("b")))
	f.Add([]byte(`{"id":{"a":[1.5e3,true]},"op":"step","time":2,"bots":[{"bot":"a","facts":{"seen":true,"weapon":"rifle"},"events":["died"]}]}`))
	f.Add([]byte(`{"op":"params","character":"guard","set":{"nerve":{"new":{"per":"shots > 1","points":2}}}}`))
	// Compiling is slow, so one session serves for every input and is put back after each.
	d := twoGuards(f, s)
	start := map[string]string{"a": d.saved("a"), "b": d.saved("b")}
	f.Fuzz(func(t *testing.T, line []byte) {
		if d.t = t; bytes.ContainsRune(line, '\n') {
			return
		}
		if r := d.reply("%s", line); !r.OK {
			require.Equal(t, start["a"]+start["b"], d.saved("a")+d.saved("b"))
			require.Len(t, d.bots, 2)
			return
		}
		require.True(t, json.Valid(line), "accepted what is not JSON")
		for name, a := range d.bots {
			if d.must(`{"op":"explain","bot":%s}`, encode(name)); start[name] == "" {
				d.remove(a)
			}
		}
		for name, snapshot := range start {
			d.must(`{"op":"restore","bot":%q,"snapshot":%s}`, name, snapshot)
		}
	})
}

func TestNumbersAreReadExactly(t *testing.T) {
	property.Check(t, 2000, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,17})?(e-?[0-9]{1,2})?`).Draw(t, "number")
		want, err := strconv.ParseFloat(text, 64)
		require.NoError(t, err)
		got, err := readNumber(jx.DecodeStr(text))
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

// randomStep steps the named bots, in any order, with any facts in any order.
func randomStep(t *rapid.T, time float64, names ...string) string {
	var bots []string
	for _, name := range rapid.Permutation(names).Draw(t, "order") {
		facts := rapid.Permutation([]string{
			fmt.Sprintf(`"seen":%v`, rapid.Bool().Draw(t, "seen")), fmt.Sprintf(`"health":%v`, rapid.Float64Range(0, 1).Draw(t, "health")),
			`"weapon":` + rapid.SampledFrom([]string{`"fists"`, `"rifle"`}).Draw(t, "weapon"),
		}).Draw(t, "facts")[:rapid.IntRange(0, 3).Draw(t, "count")]
		events := rapid.SampledFrom([]string{"", "", "", `"died"`, `"spawned"`}).Draw(t, "events")
		bots = append(bots, fmt.Sprintf(`{"bot":%q,"facts":{%s},"events":[%s]}`, name, strings.Join(facts, ","), events))
	}
	return fmt.Sprintf(`{"op":"step","time":%v,"bots":[%s]}`, time, strings.Join(bots, ","))
}

func TestSnapshotRestoresElsewhereToTheSameDecisions(t *testing.T) {
	here, elsewhere := newServer(t, "testdata"), newServer(t, "testdata")
	property.Check(t, 40, func(t *rapid.T) {
		original, copied, names := newDirect(t, here), newDirect(t, elsewhere), []string{"a", "b", "c"}
		for _, name := range names {
			original.must(`{"op":"spawn","bot":%q,"character":"guard","set":{"chase.reaction":0.5,"chase.courage":2}}`, name)
		}
		split := rapid.IntRange(0, 10).Draw(t, "split")
		for i := range split {
			original.must("%s", randomStep(t, 0.3*float64(i), names...))
		}
		for _, name := range names {
			copied.must(`{"op":"restore","bot":%q,"snapshot":%s}`, name, original.saved(name))
		}
		for i := split; i < 20; i++ {
			step := randomStep(t, 0.3*float64(i), names...)
			require.Equal(t, original.ask("%s", step), copied.ask("%s", step))
		}
	})
}

func TestVersion1SnapshotRestoresAndTurnsTheClockBack(t *testing.T) {
	stored, err := os.ReadFile("testdata/snapshot-v1.json")
	require.NoError(t, err)
	d := twoGuards(t, newServer(t, "testdata"))
	d.must(`{"op":"step","time":50,"bots":[{"bot":"b"}]}`)
	assert.JSONEq(t, `{"ok":true,"state":["patrol"]}`, d.ask(`{"op":"restore","bot":"b","snapshot":%s}`, bytes.TrimSpace(stored)))
	assert.Contains(t, d.reply(`{"op":"step","time":1.5,"bots":[{"bot":"b"}]}`).Error, "backwards")
	assert.NotContains(t, d.ask(`{"op":"step","time":2.5,"bots":[{"bot":"b"}]}`), "spotted")
	assert.Contains(t, d.ask(`{"op":"step","time":3,"bots":[{"bot":"b"}]}`), "spotted")

	d.must(`{"op":"restore","bot":"c","character":"sentry","snapshot":%s}`, bytes.TrimSpace(stored))
	assert.InDelta(t, 0, d.must(`{"op":"params","bot":"c"}`).Params["chase.reaction"], 0, "another character does not get the snapshot's set")
}

func TestDespawnedBotIsNotSteppedAsAnothersFollower(t *testing.T) {
	d := twoGuards(t, newServer(t, "testdata"))
	const step = `{"op":"step","time":1,"bots":[{"bot":"a"},{"bot":"b"}]}`
	d.must(step)
	d.must(`{"op":"despawn","bot":"b"}`)
	assert.Contains(t, d.reply(step).Error, `unknown bot "b"`)
	d.must(`{"op":"spawn","bot":"b","character":"guard","state":"dead"}`)
	assert.Contains(t, d.ask(step), `{"bot":"b","state":["dead"]}`)
}

func TestStepDoesNotAllocate(t *testing.T) {
	d := twoGuards(t, newServer(t, "testdata"))
	step := []byte(`{"op":"step","time":2,"bots":[{"bot":"a","facts":{"seen":true,"health":0.30000000000000004,"weapon":"rifle"},"events":["died","spawned"]},{"bot":"b"}]}`)
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		d.answer(step)
		d.out.buffer = d.out.buffer[:0]
	}))
}

func TestTransitionIsLoggedWithItsReason(t *testing.T) {
	var log bytes.Buffer
	s := newServer(t, "testdata")
	s.Log = hclog.New(&hclog.LoggerOptions{Level: hclog.Debug, Output: &log})
	twoGuards(t, s).must(`{"op":"step","time":2,"bots":[{"bot":"a","events":["died"]}]}`)
	assert.Contains(t, log.String(), `bot=a connection=test row=killed from=patrol to=dead reason="event died"`)
}

func TestEverySlipOfOneByteIsJudgedAsEncodingJSONWould(t *testing.T) {
	const request = `{"id":[-0.5e+3,"\u00e9\n",{"a":null}],"op":"step","time":10.25,"bots":[{"facts":{"shots":-10,"seen":true},"bot":"a"},{"bot":"b","events":["died"],"facts":{}}]}`
	d, accepted := twoGuards(t, newServer(t, "testdata")), 0
	for i := range len(request) {
		for _, slip := range append(strings.Split("{}[]:,\"\\01-+.eE \t\x00\x1f/nx", ""), "") {
			for _, line := range []string{request[:i] + slip + request[i:], request[:i] + slip + request[i+1:], request[:i] + slip} {
				if _, err := d.parse([]byte(line)); err == nil {
					accepted++
					require.True(t, json.Valid([]byte(line)), line)
				} else if id, _ := salvage([]byte(line)); id != nil {
					require.True(t, json.Valid(id), line)
				}
			}
		}
	}
	assert.Greater(t, accepted, len(request))
}
