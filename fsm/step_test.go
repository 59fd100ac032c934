package fsm_test

import (
	"context"
	"math"
	"strings"
	"testing"

	looplab "github.com/looplab/fsm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/transitions/tabletest"
)

type facts = tabletest.Facts

const regions = `
events: [go, back, split]
states:
  both:
    parallel: true
    states:
      legs: {states: {stand: , walk: }}
      arms: {states: {rest: , wave: }}
      last: {history: deep}
  away:
transitions:
  - {name: walk, from: stand, to: walk, event: go}
  - {name: wave, from: rest, to: wave, event: go}
  - {name: leave, from: both, to: away, event: go}
  - {name: resume, from: away, to: last, event: back}
  - {name: split, from: away, to: [walk, rest], event: split}
`

func TestNotificationsComeInSCXMLOrder(t *testing.T) {
	m := machine(t, regions)
	in := m.New()
	d := listen(in)
	for _, step := range []struct{ event, want string }{
		{"go", "!walk !wave -rest -stand +walk +wave"},
		{"go", "!leave -wave -arms -walk -legs -both +away"},
		{"back", "!resume -away +both +legs +walk +arms +wave"},
		{"back", ""},
		{"go", "!leave -wave -arms -walk -legs -both +away"},
		{"split", "!split -away +both +legs +walk +arms +rest"},
	} {
		d.heard = nil
		require.NoError(t, in.Step(0, nil, events(t, m, step.event)...))
		assert.Equal(t, step.want, strings.Join(d.heard, " "))
	}
}

func TestHistory(t *testing.T) {
	m := machine(t, `
events: [next, out, shallow, deep]
states:
  outside:
  tier:
    states:
      first:
      second: {states: {a: , b: }}
      h: {history: shallow, default: b}
      hh: {history: deep}
transitions:
  - {from: first, to: b, event: next}
  - {from: tier, to: outside, event: out}
  - {from: outside, to: h, event: shallow}
  - {from: outside, to: hh, event: deep}
`)
	tabletest.Start(t, m).Step(nil, "shallow").Expect("b")
	tabletest.Start(t, m).Step(nil, "deep").Expect("first").
		Step(nil, "next", "out", "deep").Expect("b").
		Step(nil, "out", "shallow").Expect("a")
}

func TestPriority(t *testing.T) {
	m := machine(t, `
facts: {inner: bool, later: bool, outer: bool, alarm: bool}
events: [poke]
states: {tier: {states: {a: , b: , c: }}, d: , e: }
transitions:
  - {name: outer, from: tier, to: d, when: outer}
  - {name: inner, from: a, to: b, when: inner}
  - {name: later, from: a, to: c, when: later}
  - {name: alarm, from: tier, to: e, when: alarm, interrupt: true}
  - {name: onwards, from: b, to: c}
  - {name: poked, from: a, to: b, event: poke}
`)
	tabletest.Start(t, m).Step(facts{"outer": true}).By("outer")
	tabletest.Start(t, m).Step(facts{"outer": true, "later": true}).By("later")
	tabletest.Start(t, m).Step(facts{"inner": true, "later": true}).By("inner").Step(nil).By("onwards")
	tabletest.Start(t, m).Step(facts{"inner": true, "alarm": true}).By("alarm")
	tabletest.Start(t, m).Step(facts{"alarm": true}, "poke").By("poked", "alarm")
	tabletest.Start(t, m).Step(nil, "poke").By("poked", "onwards")
}

func TestTimers(t *testing.T) {
	m := machine(t, `
facts: {seen: bool, shuffle: bool}
events: [again]
states: {tier: {states: {a: , b: }}, alert: }
transitions:
  - {name: shuffle, from: [a, b], to: b, when: shuffle}
  - {name: noticed, from: tier, to: alert, when: seen and time_since("alert") > 5, for: 0.3}
  - {name: again, from: tier, to: tier, event: again}
  - {name: calm, from: alert, to: tier, when: time_in_state >= 2}
`)
	seen := facts{"seen": true}
	t.Run("counts from the first true step, to within 1e-9", func(t *testing.T) {
		tabletest.Start(t, m).Wait(0.4).Step(seen).By().Wait(0.2).Step(nil).By().Wait(0.1).Step(nil).By("noticed")
	})
	t.Run("starts again after a false step", func(t *testing.T) {
		tabletest.Start(t, m).Step(seen).Wait(0.2).Step(facts{"seen": false}).Wait(0.2).Step(seen).By().Wait(0.3).Step(nil).By("noticed")
	})
	t.Run("starts again when the source is re-entered", func(t *testing.T) {
		tabletest.Start(t, m).Step(seen).Wait(1).Step(nil, "again").By("again").Wait(0.3).Step(nil).By("noticed")
	})
	t.Run("runs while other rows outrank it", func(t *testing.T) {
		tabletest.Start(t, m).Step(facts{"seen": true, "shuffle": true}).Wait(1).Step(nil).By("shuffle").Step(facts{"shuffle": false}).By("noticed")
	})
	t.Run("time_in_state and time_since", func(t *testing.T) {
		tabletest.Start(t, m, "alert").Wait(1.9).Step(seen).By().Wait(0.1).Step(nil).By("calm").
			Wait(5).Step(nil).Wait(1).Step(nil).By().Wait(0.3).Step(nil).By("noticed")
	})
}

func TestABadStepChangesNothing(t *testing.T) {
	m := machine(t, "facts: {x: bool}\nstates: {a: , b: }\ntransitions: [{from: a, to: b, when: x}]")
	in := m.New()
	require.NoError(t, in.Step(-5, fsm.Facts{0}))
	for _, now := range []float64{-6, math.NaN(), math.Inf(1)} {
		var late *fsm.TimeError
		require.ErrorAs(t, in.Step(now, fsm.Facts{1}), &late)
	}
	require.ErrorContains(t, in.Step(0, fsm.Facts{1, 1}), "has 1 facts, not 2")
	require.ErrorContains(t, in.Step(0, fsm.Facts{1}, 3), "no event number 3")
	now, _ := in.Now()
	assert.InDelta(t, -5, now, 0)
	assert.Equal(t, []string{"a"}, in.LeafNames())
}

func TestLooplabExport(t *testing.T) {
	_, err := machine(t, regions).New().Looplab(nil)
	require.ErrorContains(t, err, `parallel or history state "both"`)

	m := tableMachine(t)
	in, entered := start(t, m, "camp"), 0
	exported, err := in.Looplab(looplab.Callbacks{"enter_state": func(context.Context, *looplab.Event) { entered++ }})
	require.NoError(t, err)
	tr, moves := newTrace(t, m, 0.5), 0
	for i, frame := range tr.frames {
		require.Equal(t, tr.states[i], exported.Current())
		require.NoError(t, in.Drive(t.Context(), exported, float64(i), frame))
		if exported.Current() != tr.states[i] {
			moves++
		}
	}
	assert.Equal(t, moves, entered)
	require.Error(t, exported.Event(t.Context(), "healed"), "the row does not lead out of camp")
	require.NoError(t, exported.Event(t.Context(), "died"))
	assert.Equal(t, "dead", exported.Current())
}

func TestExplain(t *testing.T) {
	m := machine(t, `
facts: {health: {type: fraction, default: 1}, foes: integer}
events: [died]
params: {low: {type: fraction, default: 0.3}, delay: {type: number, default: 2}}
scores: {fear: {foes: {per: foes, points: 2}, hurt: {per: health < low, points: 5}}}
states: {a: , b: }
transitions:
  - {name: blocked, from: a, to: b, when: foes > 0 and health < low}
  - {name: slow, from: a, to: b, when: foes > 0, for: delay}
  - {name: fires, from: a, to: b, when: not fear < 4}
  - {name: late, from: a, to: b}
  - {name: killed, from: a, to: b, event: died}
`)
	in, now := m.New(), fsm.Facts{0.5, 2}
	require.NoError(t, in.Linger(1.5, now))
	explanation := in.Explain(now)
	var got []string
	for _, row := range explanation.Rows {
		got = append(got, row.Name+" "+string(row.Verdict)+": "+row.Why)
	}
	assert.Equal(t, []string{
		"killed needs_event: needs the event died",
		"blocked blocked: needs health (0.5) < low (0.3)",
		"slow waiting: has held for 1.5 of delay (2)",
		"fires fires: fear (4) >= 4",
		"late outranked: fires comes first",
	}, got)
	assert.Equal(t, []string{"low"}, explanation.Rows[3].Params, "through the score")
	assert.Equal(t, "4", explanation.Scores["fear"].Terms["foes"].String())
	assert.Equal(t, []string{"a"}, in.LeafNames())
}
