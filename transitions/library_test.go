package transitions_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/personality"
	"example.com/botd/transitions"
)

const parent = `chart: parent
facts: {x: number}
events: [e]
params: {p: {type: number, default: 1, max: 5, doc: Kept}}
scores: {s: {t: {per: x, points: 1}}}
states: {tier: {states: {a: , b: }}, c: }
transitions:
  - {name: first, from: a, to: b, when: x > p}
  - {name: second, from: b, to: c}
  - {from: c, to: a, event: e}
`

func ExampleParse() {
	_, err := transitions.Parse("door.yaml", []byte(`
chart: door
states: {shut: , open: }
transitions:
  - {from: shut, to: opne}`))
	fmt.Println(err)
	// Output: door.yaml:5:22: unknown state "opne"; did you mean "open"?
}

func write(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func TestExtendsGivesOnlyWhatDiffers(t *testing.T) {
	write(t, map[string]string{"parent.yaml": parent, "sub/child.yaml": `chart: child
extends: ..\parent.yaml
params: {P: {default: 3}, q: {type: bool, default: on}}
scores: {s: {t: 4}}
states: {tier: {states: {d: }}}
remove: [c_to_a]
transitions:
  - {name: last, from: d, to: a}
  - {name: Second, from: b, to: d, when: q}
  - {name: early, from: a, to: d, before: first}
`})
	var library transitions.Library
	m, err := library.Load("sub/child.yaml")
	require.NoError(t, err)
	chart := m.Chart()
	assert.Equal(t, "parent", chart.Base)
	assert.Equal(t, []string{"early", "first", "Second", "last"}, m.RowNames())
	assert.Equal(t, []string{"tier", "a", "b", "d", "c"}, m.StateNames())
	assert.Equal(t, "p 3 5 or less Kept", fmt.Sprint(chart.Params[0].Name, " ", chart.Params[0].Plain(), " ", chart.Params[0].Allowed(), " ", chart.Params[0].Doc))
	assert.Equal(t, 4.0, chart.Scores[0].Terms[0].Points)
	assert.Equal(t, []string{"parent.yaml", filepath.FromSlash("sub/child.yaml")}, library.Files())

	untouched, err := library.Load("parent.yaml")
	require.NoError(t, err)
	assert.Len(t, untouched.Chart().States[0].States, 2)
	assert.Equal(t, 1.0, untouched.Chart().Scores[0].Terms[0].Points)
}

func TestEachMistakeIsReportedOnce(t *testing.T) {
	write(t, map[string]string{"parent.yaml": parent, "loop.yaml": "chart: loop\nextends: c.yaml\nfacts: {}"})
	for text, want := range map[string]string{
		"extends: loop.yaml":                                    "cycle: c.yaml -> loop.yaml -> c.yaml",
		"extends: tremolous":                                    `c.yaml:2:10: unknown built-in chart "tremolous"; did you mean "tremulous"`,
		"extends: gone.yaml":                                    "c.yaml:2:10: cannot read gone.yaml",
		"facts: {}":                                             `"states" is missing`,
		"version: 2\nstates: {a: }":                             "format version 2 is not known",
		"states: {a: {sates: {}}}":                              `did you mean "states"`,
		"states: {a: , b: {states: {A: }}}":                     `already a state called "A"`,
		"+facts: {y: nubmer}":                                   `did you mean "number"`,
		"+facts: {y: text}":                                     "a fact cannot be a text",
		"+facts: {P: bool}":                                     "already the name of a fact",
		"+facts: {and: bool}":                                   "reserved word",
		"+params: {q: number}":                                  `q needs a "default"`,
		"+params: {p: {default: 9}}":                            "allowed: 5 or less",
		"+params: {p.q: {type: bool, default: no}}":             `starts with "p"`,
		"+conditions: {i: j, j: i}":                             "in terms of itself",
		"+conditions: {i: !x}":                                  `leading "!"`,
		"+transitions: [{from: a, to: b, when: max(x, 1) > 2}]": "put that value in quotes",
		"+remove: frist":                                        `did you mean "first"`,
		"+transitions: [{from: a}]":                             `"to" is missing`,
		"+transitions: [{from: a, to: [b, c]}]":                 "not in different regions",
		"+transitions: [{from: a, to: b, when: }]":              "the value is blank",
		"+transitions: [{from: a, to: b, event: []}]":           "the list is empty",
		"+transitions: [{from: a, to: b, event: e, for: 1}]":    `"for" is not allowed with "event"`,
		"+transitions: [{from: a, to: b, before: zeroth}]":      "unknown row",
		"+transitions: [{name: first, from: a, to: b}, {name: first, from: a, to: c}]": "already a row",
	} {
		file := "chart: c\n" + strings.Replace(text, "+", "extends: parent.yaml\n", 1)
		require.NoError(t, os.WriteFile("c.yaml", []byte(file), 0o600))
		_, err := transitions.Load("c.yaml")
		var problems fsm.Errors
		require.ErrorAs(t, err, &problems, text)
		assert.Len(t, problems, 1, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func FuzzChart(f *testing.F) {
	f.Add(parent)
	f.Add(`{chart: c, events: e, facts: {b: bool}, params: {g: {type: group, fields: {f: {type: ranking, of: [x, y]}}, default: {one: {f: y}}}},
assume: {a: b}, conditions: {k: not b}, initial: [l, m], states: {p: {parallel: yes, states: {r: {states: {l: , n: , h: {history: deep, default: n}}}, m: }}},
transitions: [{from: l, to: h, when: k, for: 1, interrupt: on}, {from: [n, m], to: [l, m], event: e}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		chart, err := transitions.Parse(filepath.Join(t.Name(), "c.yaml"), []byte(text))
		if err != nil {
			return
		}
		m, err := fsm.Compile(chart)
		require.NoError(t, err)
		in, facts := m.New(), m.NewFacts()
		for id := range chart.Events {
			require.NoError(t, in.Step(0, facts, fsm.EventID(id)))
		}
		require.NoError(t, in.Step(1, facts))
		require.Equal(t, in.LeafNames(), in.Explain(facts).State)
		_, _, err = m.Restore(in.Snapshot(facts))
		require.NoError(t, err)
		m.Analyse()
		require.NotEmpty(t, m.Mermaid(fsm.WithGuards))
	})
}

// largeChart has tiers of ten states, and five rows with different guards out of each.
func largeChart(states int) []byte {
	random := rand.New(rand.NewPCG(5, 6))
	var text strings.Builder
	text.WriteString("chart: large\nfacts:\n")
	for i := range 50 {
		fmt.Fprintf(&text, "  f%d: number\n", i)
	}
	text.WriteString("states:\n")
	for i := range states {
		if i%10 == 0 {
			fmt.Fprintf(&text, "  t%d:\n    states:\n", i)
		}
		fmt.Fprintf(&text, "      s%d:\n", i)
	}
	text.WriteString("transitions:\n")
	for i := range 5 * states {
		fmt.Fprintf(&text, "  - {from: s%d, to: s%d, when: f%d > %d and f%d < %d}\n", i/5,
			(i/5+1+i%5*random.IntN(states))%states, random.IntN(50), random.IntN(1000), random.IntN(50), random.IntN(1000))
	}
	return []byte(text.String())
}

// BenchmarkLoadAndCheck has the target of under a second for 1,000 states, and about ten times as long for 10,000.
func BenchmarkLoadAndCheck(b *testing.B) {
	for _, states := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(states, "_states"), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "large.yaml")
			require.NoError(b, os.WriteFile(path, largeChart(states), 0o600))
			for b.Loop() {
				p, err := personality.Load(path)
				require.NoError(b, err)
				p.Analyse()
			}
		})
	}
}
