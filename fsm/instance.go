package fsm

import (
	"fmt"
	"iter"
	"math"
)

// Listener hears of each move, in the order given here. It must not step the
// instance, and only Fired may inspect it.
type Listener interface {
	Fired(RowID)     // before any state is left, so [Instance.Reason] can tell why
	Exited(StateID)  // innermost first
	Entered(StateID) // outermost first
}

// Instance is one bot's place in a machine. It is not safe for concurrent use, and must not be copied.
type Instance struct {
	shortcut  *test // the active leaf's, once the clock has started
	now       float64
	factCount int32
	started   bool
	leaves    []*state // in document order
	one       [1]*state
	// One stamp per state: when it was entered if active, else when it was left, or
	// -Inf for never. Then one per timer: since when its guard holds, or NaN.
	stamps   []float64
	listener Listener
	machine  *Machine
	wide     *wide
}

// wide is what only charts with parallel or history states need.
type wide struct {
	memories [][]*state // by marker; empty while it remembers nothing
	chosen   []*edge
}

// New returns an instance in the initial states. Its clock starts at its first step.
func (m *Machine) New() *Instance {
	in := m.blank()
	in.descend(m.root, nil)
	return in
}

// NewIn returns an instance in the named states, and in the initial ones wherever those leave a choice.
func (m *Machine) NewIn(states ...string) (*Instance, error) {
	targets, err := m.findTargets(states)
	if err != nil {
		return nil, err
	}
	in := m.blank()
	in.descend(m.root, targets)
	return in, nil
}

// findTargets drops the tiers that other named states lie in, since those imply them.
func (m *Machine) findTargets(names []string) ([]*state, error) {
	named := make([]*state, len(names))
	for i, name := range names {
		id, err := m.State(name)
		if err != nil {
			return nil, err
		}
		named[i] = m.states[id]
	}
	targets := innermost(named)
	if a, b := arrange(targets); a != nil {
		return nil, fmt.Errorf("%q and %q cannot be active together", a.name, b.name)
	}
	return targets, nil
}

func innermost(states []*state) []*state {
	arrange(states)
	var inner []*state
	for i, s := range states {
		if i+1 == len(states) || !s.contains(states[i+1]) {
			inner = append(inner, s)
		}
	}
	return inner
}

// blank returns an instance in no state at all.
func (m *Machine) blank() *Instance {
	in := &Instance{machine: m, factCount: int32(len(m.defaults)), stamps: make([]float64, m.stampCount)}
	for i := range in.stamps {
		in.stamps[i] = math.Inf(-1)
		if i >= len(m.states) {
			in.stamps[i] = math.NaN()
		}
	}
	in.leaves = in.one[:0]
	if m.root.width > 1 || len(m.markers) > 0 {
		in.leaves = make([]*state, 0, m.root.width)
		in.wide = &wide{memories: make([][]*state, len(m.markers)), chosen: make([]*edge, 0, m.root.width)}
		for i, marker := range m.markers {
			in.wide.memories[i] = make([]*state, 0, marker.parent.width)
		}
	}
	return in
}

// Machine returns the machine that this is an instance of.
func (in *Instance) Machine() *Machine { return in.machine }

// Listen sets who hears of moves from now on; nil for nobody.
func (in *Instance) Listen(listener Listener) { in.listener = listener }

// Now returns the time of the last step, or false before the first.
func (in *Instance) Now() (float64, bool) { return in.now, in.started }

// In reports whether a state is active.
func (in *Instance) In(id StateID) bool { return in.inside(in.machine.states[id]) }

func (in *Instance) inside(s *state) bool {
	for _, leaf := range in.leaves {
		if s.contains(leaf) {
			return true
		}
	}
	return false
}

// Leaves yields the active leaves in document order.
func (in *Instance) Leaves() iter.Seq[StateID] {
	return func(yield func(StateID) bool) {
		for _, leaf := range in.leaves {
			if !yield(leaf.id) {
				return
			}
		}
	}
}

// LeafNames returns the names of the active leaves in document order.
func (in *Instance) LeafNames() []string { return namesOf(in.leaves) }

func namesOf(states []*state) []string {
	names := make([]string, len(states))
	for i, s := range states {
		names[i] = s.name
	}
	return names
}

// AppendActive appends every active state to ids, each tier before what it holds.
func (in *Instance) AppendActive(ids []StateID) []StateID {
	for i, leaf := range in.leaves {
		ids = in.appendLineage(ids, leaf, i)
	}
	return ids
}

func (in *Instance) appendLineage(ids []StateID, s *state, leaf int) []StateID {
	if !in.firstWithin(s, leaf) {
		return ids
	}
	return append(in.appendLineage(ids, s.parent, leaf), s.id)
}

// firstWithin reports whether s, which holds active leaf number i, holds no earlier one.
// Walking up from each leaf while that is so visits every active state once.
func (in *Instance) firstWithin(s *state, i int) bool {
	return s.parent != nil && (i == 0 || !s.contains(in.leaves[i-1]))
}

// active yields every active state once, in no useful order.
func (in *Instance) active(yield func(*state) bool) {
	for i, leaf := range in.leaves {
		for s := leaf; in.firstWithin(s, i); s = s.parent {
			if !yield(s) {
				return
			}
		}
	}
}
