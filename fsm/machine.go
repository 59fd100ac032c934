package fsm

// StateID is a state's place in the chart, in document order, from 0.
type StateID int

// RowID is a row's place in the chart's Rows.
type RowID int

// EventID is an event's place in the chart's Events.
type EventID int

// Machine is a compiled chart. It is immutable, and shared by all its instances.
type Machine struct {
	chart       Chart
	root        *state // holds the top-level states, and is itself never entered or left
	states      []*state
	markers     []*state
	rows        []*row
	scores      []*expr
	conditions  []*expr
	assumptions []*expr
	defaults    Facts
	stampCount  int

	factNames, eventNames, stateNames, rowNames index
}

// Chart returns the chart with every row named and every value settled. The caller
// must not change what its slices hold.
func (m *Machine) Chart() Chart { return m.chart }

// Params returns the parameters with their values, for reading only.
func (m *Machine) Params() Params { return m.chart.Params }

// Event finds an event by name.
func (m *Machine) Event(name string) (EventID, error) {
	id, err := m.eventNames.lookUp("event", name)
	return EventID(id), err
}

// State finds a state by name.
func (m *Machine) State(name string) (StateID, error) {
	id, err := m.stateNames.lookUp("state", name)
	return StateID(id), err
}

// Row finds a row by name.
func (m *Machine) Row(name string) (RowID, error) {
	id, err := m.rowNames.lookUp("row", name)
	return RowID(id), err
}

// StateNames returns the name of every state, indexed by [StateID], for reading only.
func (m *Machine) StateNames() []string { return m.stateNames.names }

// RowNames returns the name of every row, indexed by [RowID], for reading only.
func (m *Machine) RowNames() []string { return m.rowNames.names }

// IsLeaf reports whether a state is neither a tier nor a history marker.
func (m *Machine) IsLeaf(id StateID) bool { return m.states[id].leaf() && m.states[id].history == "" }

// Parent returns the tier that holds a state, or false at the top.
func (m *Machine) Parent(id StateID) (StateID, bool) {
	parent := m.states[id].parent
	return parent.id, parent != m.root
}
