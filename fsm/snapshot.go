package fsm

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// SnapshotVersion is the format that [Instance.Snapshot] writes.
const SnapshotVersion = 1

// Snapshot is everything that decides an instance's later moves. It names what it
// refers to, so it can be stored as JSON and restored in another process.
type Snapshot struct {
	Version int                 `json:"version"`
	Chart   string              `json:"chart"`
	Time    *float64            `json:"time,omitempty"`    // of the last step; nil before the first
	State   []string            `json:"state"`             // the active leaves
	Entered map[string]float64  `json:"entered,omitempty"` // when each active state was entered
	Left    map[string]float64  `json:"left,omitempty"`    // when each other state was last left
	History map[string][]string `json:"history,omitempty"` // what each marker remembers
	Timers  []Timer             `json:"timers,omitempty"`
	Facts   map[string]Datum    `json:"facts,omitempty"`
}

// Timer is a row with "for" whose guard holds.
type Timer struct {
	Row   string  `json:"row"`
	From  string  `json:"from"`
	Since float64 `json:"since"`
}

// Snapshot captures the instance and its facts.
func (in *Instance) Snapshot(facts Facts) Snapshot {
	m := in.machine
	snap := Snapshot{
		Version: SnapshotVersion, Chart: m.chart.Name, State: in.LeafNames(),
		Entered: map[string]float64{}, Left: map[string]float64{},
		History: map[string][]string{}, Facts: make(map[string]Datum, len(facts)),
	}
	for i := range facts {
		snap.Facts[m.chart.Facts[i].Name] = m.Datum(facts, FactID(i))
	}
	if !in.started {
		return snap
	}
	snap.Time = new(in.now)
	for _, s := range m.states {
		if stamp := in.stamps[s.id]; finite(stamp) {
			snap.Left[s.name] = stamp
		}
	}
	for _, id := range in.AppendActive(nil) {
		s := m.states[id]
		snap.Entered[s.name] = in.stamps[id]
		delete(snap.Left, s.name)
		for _, e := range s.timers {
			if since := in.stamps[e.timer]; !math.IsNaN(since) {
				snap.Timers = append(snap.Timers, Timer{Row: e.name, From: s.name, Since: since})
			}
		}
	}
	for i, marker := range m.markers {
		if memory := in.wide.memories[i]; len(memory) > 0 {
			snap.History[marker.name] = namesOf(memory)
		}
	}
	return snap
}

// Restore makes an instance and its facts from a snapshot. Anything in it that does not fit this machine is an error.
func (m *Machine) Restore(snap Snapshot) (*Instance, Facts, error) {
	if snap.Version != SnapshotVersion {
		return nil, nil, fmt.Errorf("snapshot version %d is not known; this build reads version %d", snap.Version, SnapshotVersion)
	}
	if Fold(snap.Chart) != Fold(m.chart.Name) {
		return nil, nil, fmt.Errorf("the snapshot is of chart %.80q, not %q", snap.Chart, m.chart.Name)
	}
	if len(snap.State) == 0 {
		return nil, nil, errors.New(`the snapshot has no "state"`)
	}
	in, err := m.NewIn(snap.State...)
	if err != nil {
		return nil, nil, err
	}
	facts, misfits := in.load(snap)
	if len(misfits) > 0 {
		return nil, nil, fmt.Errorf("the snapshot does not fit: %w", misfits[0])
	}
	return in, facts, nil
}

// Adopt carries an instance of another machine over to this one, with all that
// still has a meaning here. Where its state is gone, it goes to the nearest tier
// that exists. The old instance is not changed, and its listener is not carried over.
func (m *Machine) Adopt(old *Instance, facts Facts) (*Instance, Facts) {
	var kept []*state
	for _, leaf := range old.leaves {
		for s := leaf; s.parent != nil; s = s.parent {
			if id, found := m.stateNames.find(s.name); found && m.states[id].history == "" {
				kept = append(kept, m.states[id])
				break
			}
		}
	}
	var targets []*state
	for _, s := range innermost(kept) {
		if len(targets) == 0 || concurrent(targets[len(targets)-1], s) {
			targets = append(targets, s)
		}
	}
	in := m.blank()
	in.descend(m.root, targets)
	facts, _ = in.load(old.Snapshot(facts))
	return in, facts
}

// load gives a new instance the snapshot's clock, memories and facts, and lists what it had to leave out.
func (in *Instance) load(snap Snapshot) (facts Facts, misfits []error) {
	m := in.machine
	note := func(err error) {
		if err != nil && len(misfits) < MaxErrors {
			misfits = append(misfits, err)
		}
	}
	facts = m.NewFacts()
	for _, name := range slices.Sorted(maps.Keys(snap.Facts)) {
		note(m.loadFact(facts, name, snap.Facts[name]))
	}
	if snap.Time == nil {
		return facts, misfits
	}
	note(in.CheckTime(*snap.Time))
	in.now, in.started, in.shortcut = *snap.Time, true, in.leaves[0].shortcut
	for s := range in.active {
		in.stamps[s.id] = in.now
	}
	for name, stamp := range snap.Left {
		note(in.loadStamp(name, stamp, false))
	}
	for name, stamp := range snap.Entered {
		note(in.loadStamp(name, stamp, true))
	}
	for marker, memory := range snap.History {
		note(in.loadMemory(marker, memory))
	}
	for _, timer := range snap.Timers {
		note(in.loadTimer(timer))
	}
	return facts, misfits
}

func (m *Machine) loadFact(facts Facts, name string, value Datum) error {
	id, found := m.factNames.find(name)
	if !found {
		return fmt.Errorf("unknown fact %.80q", name)
	}
	x, err := m.chart.Facts[id].encode(value)
	if err != nil {
		return fmt.Errorf("fact %s: %w", name, err)
	}
	facts[id] = x
	return nil
}

func (in *Instance) loadStamp(name string, stamp float64, active bool) error {
	id, found := in.machine.stateNames.find(name)
	switch {
	case !found:
		return fmt.Errorf("unknown state %.80q", name)
	case !finite(stamp) || stamp > in.now:
		return fmt.Errorf("the time of state %q lies after the snapshot's", name)
	case in.In(StateID(id)) != active:
		in.stamps[id] = in.now
		return fmt.Errorf(`state %q is under the wrong one of "entered" and "left"`, name)
	}
	in.stamps[id] = stamp
	return nil
}

func (in *Instance) loadMemory(name string, remembered []string) error {
	id, found := in.machine.stateNames.find(name)
	if !found || in.machine.states[id].history == "" {
		return fmt.Errorf("unknown history marker %.80q", name)
	}
	marker := in.machine.states[id]
	memory, err := in.machine.findTargets(remembered)
	if err != nil {
		return err
	}
	for _, s := range memory {
		if s == marker.parent || !marker.parent.contains(s) || s.history != "" {
			return fmt.Errorf("marker %q cannot remember %q", name, s.name)
		}
	}
	in.wide.memories[marker.memory] = append(in.wide.memories[marker.memory][:0], memory...)
	return nil
}

func (in *Instance) loadTimer(timer Timer) error {
	id, found := in.machine.rowNames.find(timer.Row)
	if !found || !finite(timer.Since) || timer.Since > in.now {
		return fmt.Errorf("the timer of row %.80q is unknown or starts after the snapshot's time", timer.Row)
	}
	// A personality may switch the row or its delay off, and then has no such timer.
	for _, e := range in.machine.rows[id].edges {
		if slices.Contains(e.source.timers, e) && Fold(e.source.name) == Fold(timer.From) {
			in.stamps[e.timer] = timer.Since
		}
	}
	return nil
}
