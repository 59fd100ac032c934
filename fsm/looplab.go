package fsm

import (
	"context"
	"errors"
	"fmt"

	looplab "github.com/looplab/fsm"
)

// Looplab exports the table as a flat looplab/fsm machine, for programs built on
// that library. Its states are the leaves, and it starts in this instance's. Each
// row is an event of the row's name, open from every leaf under the row's sources.
// So is each of the chart's events, wherever no guard decides what it does.
//
// looplab knows no guards: fire its events yourself, or let [Instance.Drive] do it.
// A chart with parallel or history states cannot be exported.
func (in *Instance) Looplab(callbacks looplab.Callbacks) (*looplab.FSM, error) {
	m := in.machine
	for _, s := range m.states {
		if s.parallel || s.history != "" {
			return nil, fmt.Errorf("looplab/fsm is flat, and cannot express the parallel or history state %q", s.name)
		}
	}
	var events looplab.Events
	for _, s := range m.states {
		if s.leaf() {
			events = append(events, m.looplabEvents(s)...)
		}
	}
	return looplab.NewFSM(in.leaves[0].name, events, callbacks), nil
}

// looplabEvents lists the rows last, because looplab lets the last of two equal names win.
func (m *Machine) looplabEvents(leaf *state) looplab.Events {
	var byEvent, byRow looplab.Events
	decided := map[EventID]bool{}
	for _, e := range (&Instance{leaves: []*state{leaf}}).edgesByPriority() {
		if e.guard.never() {
			continue
		}
		destination := e.targets[0]
		for !destination.leaf() {
			destination = destination.initial[0]
		}
		edge := func(name string) looplab.EventDesc {
			return looplab.EventDesc{Name: name, Src: []string{leaf.name}, Dst: destination.name}
		}
		byRow = append(byRow, edge(e.name))
		for _, id := range e.events {
			if !decided[id] && e.guard.fixed {
				byEvent = append(byEvent, edge(m.chart.Events[id]))
			}
			decided[id] = true
		}
	}
	return append(byEvent, byRow...)
}

// Drive is [Instance.Step] for an instance exported by [Instance.Looplab]. It also
// fires each chosen row on the exported machine, so that its callbacks run. A
// callback that cancels gives an error, but does not hold the move back.
func (in *Instance) Drive(ctx context.Context, exported *looplab.FSM, now float64, facts Facts, events ...EventID) error {
	fired := &rowLog{next: in.listener}
	in.listener = fired
	err := in.Step(now, facts, events...)
	in.listener = fired.next
	for _, id := range fired.rows {
		// looplab reports a row back to the same state as an error.
		if failure := exported.Event(ctx, in.machine.rows[id].name); !errors.As(failure, &looplab.NoTransitionError{}) {
			err = errors.Join(err, failure)
		}
	}
	exported.SetState(in.leaves[0].name)
	return err
}

// rowLog notes the rows that fire, and passes everything on.
type rowLog struct {
	rows []RowID
	next Listener
}

func (l *rowLog) Fired(id RowID) {
	if l.rows = append(l.rows, id); l.next != nil {
		l.next.Fired(id)
	}
}

func (l *rowLog) Exited(id StateID) {
	if l.next != nil {
		l.next.Exited(id)
	}
}

func (l *rowLog) Entered(id StateID) {
	if l.next != nil {
		l.next.Entered(id)
	}
}
