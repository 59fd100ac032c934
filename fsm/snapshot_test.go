package fsm_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/fsm"
	"example.com/botd/internal/property"
)

// drawChart makes a chart with tiers, regions, markers, events and timers over two small facts.
func drawChart(t *rapid.T) fsm.Chart {
	var sources, targets []string
	var drawStates func(depth int) []fsm.State
	drawStates = func(depth int) (states []fsm.State) {
		for range rapid.IntRange(1, 3).Draw(t, "children") {
			s := fsm.State{Name: fmt.Sprint("s", len(targets))}
			sources, targets = append(sources, s.Name), append(targets, s.Name)
			if depth < 2 && rapid.Bool().Draw(t, "tier") {
				s.States, s.Parallel = drawStates(depth+1), pick(t, "", "", "parallel") != ""
				if history := pick(t, "", "shallow", "deep"); history != "" {
					s.States = append(s.States, fsm.State{Name: "h" + s.Name, History: fsm.History(history)})
					targets = append(targets, "h"+s.Name)
				}
			}
			states = append(states, s)
		}
		return states
	}
	chart := fsm.Chart{
		Name: "random", States: drawStates(0), Events: []string{"e", "f"},
		Facts: []fsm.Decl{{Name: "n", Type: fsm.Integer, Min: new(0.0), Max: new(3.0)}, {Name: "b", Type: fsm.Bool}},
	}
	for range rapid.IntRange(1, 10).Draw(t, "rows") {
		row := fsm.Row{
			From: []string{pick(t, sources...)}, To: []string{pick(t, targets...)}, Interrupt: pick(t, "", "", "", "yes") != "",
			When: pick(t, "", "b", "not b", "n > 1", "n > 0 and not b", "n == 0 or b", "n > 3", "time_in_state >= 2",
				`time_since("s0") > 1`, `in_state("`+pick(t, sources...)+`")`),
		}
		switch trigger := pick(t, "", "", "e", "f", "for"); trigger {
		case "for":
			row.For = "2"
		case "e", "f":
			row.Events = []string{trigger}
		}
		chart.Rows = append(chart.Rows, row)
	}
	return chart
}

type input struct {
	wait   float64
	facts  fsm.Facts
	events []fsm.EventID
}

var inputs = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) input {
	whole := func(most int) float64 { return float64(rapid.IntRange(0, most).Draw(t, "whole")) }
	return input{whole(2), fsm.Facts{whole(3), whole(1)}, rapid.SliceOfN(rapid.SampledFrom([]fsm.EventID{0, 1}), 0, 2).Draw(t, "events")}
}), 8, 30)

func play(t require.TestingT, in *fsm.Instance, steps []input) []string {
	d := listen(in)
	for _, step := range steps {
		now, _ := in.Now()
		require.NoError(t, in.Step(now+step.wait, step.facts, step.events...))
	}
	return d.heard
}

func TestARestoredSnapshotMakesTheSameMoves(t *testing.T) {
	property.Check(t, 400, func(t *rapid.T) {
		chart, steps := drawChart(t), inputs.Draw(t, "steps")
		cut := rapid.IntRange(0, len(steps)).Draw(t, "cut")
		in := compile(t, chart).New()
		play(t, in, steps[:cut])
		stored, err := json.Marshal(in.Snapshot(steps[0].facts))
		require.NoError(t, err)
		var snapshot fsm.Snapshot
		require.NoError(t, json.Unmarshal(stored, &snapshot))
		restored, restoredFacts, err := compile(t, chart).Restore(snapshot)
		require.NoError(t, err)
		require.Equal(t, steps[0].facts, restoredFacts)
		require.Equal(t, play(t, in, steps[cut:]), play(t, restored, steps[cut:]))
	})
}

func TestListeningChangesNothing(t *testing.T) {
	property.Check(t, 400, func(t *rapid.T) {
		m, steps := compile(t, drawChart(t)), inputs.Draw(t, "steps")
		heard, unheard := m.New(), m.New()
		for i, step := range steps {
			listen(heard)
			require.NoError(t, heard.Step(float64(i), step.facts))
			require.NoError(t, unheard.Step(float64(i), step.facts))
			require.Equal(t, heard.Snapshot(step.facts), unheard.Snapshot(step.facts))
		}
	})
}

func TestExplainNamesTheRowsThatFire(t *testing.T) {
	property.Check(t, 200, func(t *rapid.T) {
		in := compile(t, drawChart(t)).New()
		for i, step := range inputs.Draw(t, "steps") {
			require.NoError(t, in.Advance(float64(i)))
			var foretold, fired []string
			for _, row := range in.Explain(step.facts).Rows {
				if row.Verdict == fsm.Fires {
					foretold = append(foretold, "!"+row.Name)
				}
			}
			for _, heard := range play(t, in, []input{{facts: step.facts}}) {
				if heard[0] == '!' {
					fired = append(fired, heard)
				}
			}
			require.ElementsMatch(t, foretold, fired)
		}
	})
}

const patrol = `
facts: {seen: bool, weapon: {type: choice, of: [fists, rifle]}}
states: {alive: {states: {patrol: , chase: }}, dead: }
transitions: [{name: spotted, from: patrol, to: chase, when: seen, for: 2}]`

// What release 1 stored must open in every later one.
const storedSnapshot = `{"version":1,"chart":"c","time":5,"state":["patrol"],"entered":{"alive":0,"patrol":3},"left":{"chase":3},
"timers":[{"row":"spotted","from":"patrol","since":4}],"facts":{"seen":true,"weapon":"rifle"}}`

func TestVersion1SnapshotOpens(t *testing.T) {
	var snapshot fsm.Snapshot
	require.NoError(t, json.Unmarshal([]byte(storedSnapshot), &snapshot))
	in, now, err := machine(t, patrol).Restore(snapshot)
	require.NoError(t, err)
	assert.Equal(t, fsm.Facts{1, 1}, now)
	assert.Empty(t, play(t, in, []input{{wait: 0.5, facts: now}}))
	assert.Equal(t, []string{"!spotted", "-patrol", "+chase"}, play(t, in, []input{{wait: 0.5, facts: now}}))
}

func TestASnapshotThatDoesNotFitIsRefused(t *testing.T) {
	for want, spoil := range map[string]func(*fsm.Snapshot){
		"version 2 is not known":    func(s *fsm.Snapshot) { s.Version = 2 },
		`of chart "other"`:          func(s *fsm.Snapshot) { s.Chart = "other" },
		"cannot be active together": func(s *fsm.Snapshot) { s.State = []string{"patrol", "dead"} },
		"unknown fact":              func(s *fsm.Snapshot) { s.Facts["gone"] = fsm.Datum{} },
		"lies after":                func(s *fsm.Snapshot) { s.Entered["patrol"] = 9 },
	} {
		var snapshot fsm.Snapshot
		require.NoError(t, json.Unmarshal([]byte(storedSnapshot), &snapshot))
		spoil(&snapshot)
		_, _, err := machine(t, patrol).Restore(snapshot)
		assert.ErrorContains(t, err, want)
	}
}

func TestAdoptGoesToTheNearestTierThatExists(t *testing.T) {
	old := start(t, machine(t, patrol), "chase")
	in, now := machine(t, "facts: {weapon: {type: choice, of: [rifle, fists]}}\nstates: {dead: , alive: {states: {roam: }}}").Adopt(old, fsm.Facts{1, 1})
	assert.Equal(t, []string{"roam"}, in.LeafNames())
	assert.Equal(t, fsm.Facts{0}, now, "still the rifle")
}
