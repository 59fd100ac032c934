package fsm_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/transitions"
)

func compile(t require.TestingT, chart fsm.Chart) *fsm.Machine {
	m, err := fsm.Compile(chart)
	require.NoError(t, err)
	return m
}

// machine compiles a chart written in YAML, which is shorter than Go values.
func machine(t testing.TB, text string) *fsm.Machine {
	t.Helper()
	chart, err := transitions.Parse("c.yaml", []byte("chart: c\n"+text))
	require.NoError(t, err)
	return compile(t, chart)
}

func start(t require.TestingT, m *fsm.Machine, states ...string) *fsm.Instance {
	in, err := m.NewIn(states...)
	require.NoError(t, err)
	return in
}

func events(t require.TestingT, m *fsm.Machine, names ...string) []fsm.EventID {
	ids := make([]fsm.EventID, len(names))
	for i, name := range names {
		var err error
		ids[i], err = m.Event(name)
		require.NoError(t, err)
	}
	return ids
}

// diary notes what a listener hears: "!row", "-state" and "+state".
type diary struct {
	m     *fsm.Machine
	heard []string
}

func listen(in *fsm.Instance) *diary {
	d := &diary{m: in.Machine()}
	in.Listen(d)
	return d
}

func (d *diary) Fired(id fsm.RowID)     { d.heard = append(d.heard, "!"+d.m.RowNames()[id]) }
func (d *diary) Exited(id fsm.StateID)  { d.heard = append(d.heard, "-"+d.m.StateNames()[id]) }
func (d *diary) Entered(id fsm.StateID) { d.heard = append(d.heard, "+"+d.m.StateNames()[id]) }
