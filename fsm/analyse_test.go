package fsm_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/fsm"
	"example.com/botd/internal/property"
)

func findings(m *fsm.Machine) (found []string) {
	for _, finding := range m.Analyse() {
		found = append(found, string(finding.Kind)+" "+finding.Subject)
	}
	return found
}

func TestAnalyse(t *testing.T) {
	const head = `
facts: {x: number, y: number, n: integer, health: fraction, flag: bool, weapon: {type: choice, of: [fists, rifle]}}
events: [back]
states: {a: , b: }
transitions:
  - {name: back, from: b, to: a, event: back}
`
	for name, c := range map[string]struct {
		rest string
		want []string
	}{
		"clean":         {`{name: r, from: a, to: b, when: x > 1}`, nil},
		"contradiction": {`{name: r, from: a, to: b, when: x > 1 and not x > 0}`, []string{"dead_end a", "unreachable b", "never_fires r"}},
		"out of range":  {"{from: a, to: b, when: flag}\n  - {name: r, from: a, to: b, when: health > 1}", []string{"never_fires r"}},
		"whole numbers": {"{from: a, to: b, when: flag}\n  - {name: r, from: a, to: b, when: n > 1 and n < 2}", []string{"never_fires r"}},
		"arithmetic":    {"{from: a, to: b, when: flag}\n  - {name: r, from: a, to: b, when: health * 2 + 1 > 3}", []string{"never_fires r"}},
		"two facts":     {"{from: a, to: b, when: x < y}\n  - {name: r, from: a, to: b, when: flag and y > x}", []string{"shadowed r"}},
		"shadowed by two together": {
			"{from: a, to: b, when: weapon == 'fists'}\n  - {from: a, to: b, when: weapon == 'rifle' and x < 9}\n  - {name: r, from: a, to: b, when: x < 5}",
			[]string{"shadowed r"},
		},
		"a slow row shadows nothing": {"{from: a, to: b, when: flag, for: 1}\n  - {from: a, to: b, when: flag and x > 1}", nil},
		"NaN needs its own row":      {"{from: a, to: b, when: x / y < 1}\n  - {from: a, to: b, when: x / y >= 1}\n  - {from: a, to: b}", nil},
		"unused": {
			"{from: a, to: b, when: x > used}\nparams: {used: {type: number, default: 1}, idle: {type: bool, default: no}, theirs: {type: number, default: 1, game: yes}}",
			[]string{"unused_param idle"},
		},
		"switched off": {
			"{name: r, from: a, to: b, when: health < low}\n  - {name: s, from: a, to: b, when: x > 0 and x < low}\nparams: {low: {type: fraction, default: 0}}",
			[]string{"dead_end a", "switched_off b", "switched_off r", "switched_off s"},
		},
		"outranked by choice": {
			"{from: a, to: b, when: eager and x > 1}\n  - {name: r, from: a, to: b, when: x > 2}\nparams: {eager: {type: bool, default: yes}}",
			[]string{"switched_off r"},
		},
		"parameters that cross": {
			"{from: a, to: b, when: flag}\n  - {name: r, from: a, to: b, when: x > near and x < far}\nparams: {near: {type: number, default: 9}, far: {type: number, default: 5}}",
			[]string{"never_fires r"},
		},
		"timer reset":         {"{name: r, from: a, to: a, when: flag}\n  - {from: a, to: b, when: time_in_state > 5}", []string{"timer_reset r"}},
		"a quicker self-loop": {"{from: a, to: b, when: flag, for: 5}\n  - {name: r, from: a, to: a, when: time_in_state > 2}", []string{"timer_reset r"}},
		"a slower self-loop":  {"{from: a, to: b, when: flag, for: 1}\n  - {from: a, to: a, when: time_in_state > 2}", nil},
		"spin":                {"{from: a, to: b, when: x > 1}\n  - {from: b, to: a, when: x < 2}", []string{"spin a"}},
		"hysteresis":          {"{from: a, to: b, when: x > 2}\n  - {from: b, to: a, when: x < 1}", nil},
		"a timer damps it":    {"{from: a, to: b, when: x > 1}\n  - {from: b, to: a, when: time_in_state > 1}", nil},
		"a cool-down too":     {"{from: a, to: b, when: time_since('b') > 3}\n  - {from: b, to: a, when: flag}", nil},
		"assumed away":        {"{from: a, to: b, when: x > 1}\n  - {from: b, to: a, when: flag}\nassume: {apart: not flag or x <= 0}", nil},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, findings(machine(t, head+"  - "+c.rest))) })
	}
}

func TestASpinsExampleReallySpins(t *testing.T) {
	m := machine(t, `
facts: {health: {type: fraction, default: 1}, allies: integer, cash: number, price: {type: number, default: 70}}
scores: {nerve: {allies: {per: allies, points: 2}}}
states: {camp: , rush: , retreat: }
transitions:
  - {from: camp, to: rush, when: nerve >= 7 and cash >= price}
  - {from: rush, to: retreat, when: health < 0.3 and health > 0.25}
  - {from: retreat, to: camp}`)
	found := m.Analyse()
	require.Len(t, found, 1)
	assert.Contains(t, found[0].Message, "camp -> rush -> retreat -> camp")
	in, now := m.New(), m.NewFacts()
	for name, value := range found[0].Example {
		id, err := m.Fact(name)
		require.NoError(t, err)
		now[id], err = m.Encode(id, value)
		require.NoError(t, err)
	}
	assert.Len(t, play(t, in, slices.Repeat([]input{{wait: 1, facts: now}}, 9)), 9*3, "a row, an exit and an entry at every step")
}

func TestAnalysisNeverCondemnsWhatHappens(t *testing.T) {
	property.Check(t, 500, func(t *rapid.T) {
		m := compile(t, drawChart(t))
		heard := play(t, m.New(), inputs.Draw(t, "steps"))
		for _, finding := range m.Analyse() {
			if sign, proved := map[fsm.FindingKind]string{fsm.Unreachable: "+", fsm.NeverFires: "!", fsm.Shadowed: "!"}[finding.Kind]; proved {
				require.NotContains(t, heard, sign+finding.Subject, finding.Message)
			}
		}
	})
}

func TestTheSolverNeverDeniesFactsThatExist(t *testing.T) {
	property.Check(t, 1000, func(t *rapid.T) {
		m := compile(t, guarded(condition(t, 3), someNumbers.Draw(t, "p")))
		if holds(t, m, drawFacts(t)) {
			require.NotContains(t, findings(m), "unreachable yes")
			require.False(t, m.SwitchedOff(0))
		}
	})
}

func TestMutantsThatActAlikeDo(t *testing.T) {
	alike := 0
	property.Check(t, 150, func(t *rapid.T) {
		m, steps := compile(t, drawChart(t)), inputs.Draw(t, "steps")
		for _, mutant := range m.Mutants() {
			if mutated := compile(t, mutant.Apply(m.Chart())); m.ActsLike(mutated) {
				alike++
				require.Equal(t, play(t, m.New(), steps), play(t, mutated.New(), steps), mutant.Change)
			}
		}
	})
	assert.Positive(t, alike)
}
