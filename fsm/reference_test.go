package fsm_test

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/reference"
)

type referenceState struct {
	ID, Kind         string
	History          fsm.History
	Initial, Default []string
	States           []referenceState
}

func convert(states []referenceState) (converted []fsm.State) {
	for _, s := range states {
		converted = append(converted, fsm.State{
			Name: s.ID, Parallel: s.Kind == "parallel", History: s.History, Initial: s.Initial, Default: s.Default, States: convert(s.States),
		})
	}
	return converted
}

// The cases are SCION's conformance tests for SCXML.
func TestReferenceConformance(t *testing.T) {
	data, err := os.ReadFile(reference.Path(t, "statecharts/cases.json"))
	require.NoError(t, err)
	var file struct {
		Cases []struct {
			Name                   string
			Initial, ExpectInitial []string
			States                 []referenceState
			Transitions            []struct {
				From       string
				Events, To []string
			}
			Events []struct {
				Event  string
				Expect []string
			}
		}
	}
	require.NoError(t, json.Unmarshal(data, &file))
	require.NotEmpty(t, file.Cases)
	for _, c := range file.Cases {
		t.Run(c.Name, func(t *testing.T) {
			chart := fsm.Chart{Name: "case", Initial: c.Initial, States: convert(c.States)}
			for _, row := range c.Transitions {
				chart.Rows = append(chart.Rows, fsm.Row{From: []string{row.From}, To: row.To, Events: row.Events})
				chart.Events = append(chart.Events, row.Events...)
			}
			for _, step := range c.Events {
				chart.Events = append(chart.Events, step.Event)
			}
			chart.Events = slices.Compact(slices.Sorted(slices.Values(chart.Events)))
			m := compile(t, chart)
			in := m.New()
			assert.ElementsMatch(t, c.ExpectInitial, in.LeafNames())
			for i, step := range c.Events {
				require.NoError(t, in.Step(0, nil, events(t, m, step.Event)...))
				assert.ElementsMatch(t, step.Expect, in.LeafNames(), "after event %d", i)
			}
		})
	}
}
