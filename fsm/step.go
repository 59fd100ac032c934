package fsm

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// noEvent stands for the selection among rows without an event.
const noEvent EventID = -1

// Step advances the instance to the time now, with the given facts and events. It
// does not allocate. On an error, which is a [*TimeError] unless the facts or
// events are not this machine's, nothing changes.
func (in *Instance) Step(now float64, facts Facts, events ...EventID) error {
	if in.shortcut == nil || len(events) > 0 || len(facts) != int(in.factCount) || !(now >= in.now && now <= math.MaxFloat64) {
		return in.stepInFull(now, facts, events)
	}
	in.now = now
	switch e := in.shortcut.run(in, facts); {
	case e == nil:
	case e.lands != nil && in.listener == nil:
		in.hop(e)
	default:
		in.take([]*edge{e})
	}
	return nil
}

// CheckTime returns the error that a step at the time now would give.
func (in *Instance) CheckTime(now float64) error {
	if !finite(now) || in.started && now < in.now {
		return &TimeError{Now: now, Last: in.now}
	}
	return nil
}

// Advance sets the clock, or starts it, without trying any row.
func (in *Instance) Advance(now float64) error {
	if err := in.CheckTime(now); err != nil {
		return err
	}
	in.now = now
	if !in.started {
		in.started, in.shortcut = true, in.leaves[0].shortcut
		for s := range in.active {
			in.stamps[s.id] = now
		}
	}
	return nil
}

// Linger lets time pass as if the facts had held throughout and no row had been
// tried. It sets the scene for [Instance.Explain].
func (in *Instance) Linger(duration float64, facts Facts) error {
	if err := cmp.Or(in.checkInput(facts, nil), in.Advance(in.now)); err != nil {
		return err
	}
	in.runTimers(facts)
	return in.Advance(in.now + duration)
}

func (in *Instance) stepInFull(now float64, facts Facts, events []EventID) error {
	if err := in.checkInput(facts, events); err != nil {
		return err
	}
	if err := in.Advance(now); err != nil {
		return err
	}
	var one [1]*edge
	chosen := one[:0]
	if in.wide != nil {
		chosen = in.wide.chosen
	}
	for _, event := range events {
		in.take(in.choose(chosen, facts, event))
	}
	in.runTimers(facts)
	in.take(in.choose(chosen, facts, noEvent))
	return nil
}

func (in *Instance) checkInput(facts Facts, events []EventID) error {
	if len(facts) != int(in.factCount) {
		return fmt.Errorf("chart %s has %d facts, not %d", in.machine.chart.Name, in.factCount, len(facts))
	}
	for _, event := range events {
		if event < 0 || int(event) >= len(in.machine.chart.Events) {
			return fmt.Errorf("chart %s has no event number %d", in.machine.chart.Name, event)
		}
	}
	return nil
}

func (in *Instance) runTimers(facts Facts) {
	for s := range in.active {
		for _, e := range s.timers {
			since := &in.stamps[e.timer]
			if e.guard.eval(scene{in, facts, s}) == 0 {
				*since = math.NaN()
			} else if math.IsNaN(*since) {
				*since = in.now
			}
		}
	}
}

// choose makes one selection, and appends its edges to chosen, which is empty.
func (in *Instance) choose(chosen []*edge, facts Facts, event EventID) []*edge {
	for _, interrupts := range [...]bool{true, false} {
		for _, leaf := range in.leaves {
			if e := in.firstEnabled(leaf, facts, event, interrupts); e != nil {
				chosen = admit(chosen, e)
			}
		}
	}
	return chosen
}

func (in *Instance) firstEnabled(leaf *state, facts Facts, event EventID, interrupts bool) *edge {
	switch {
	case event == noEvent && interrupts:
		return leaf.interrupts.run(in, facts)
	case event == noEvent:
		return leaf.rules.run(in, facts)
	}
	for s := leaf; s != nil; s = s.parent {
		for _, e := range s.edges {
			if e.interrupt == interrupts && slices.Contains(e.events, event) && e.guard.eval(scene{in, facts, s}) != 0 {
				return e
			}
		}
	}
	return nil
}

// admit settles conflicts as SCXML does: of two edges that would leave the same
// state the earlier one wins, unless the later one's source lies inside its source.
func admit(chosen []*edge, e *edge) []*edge {
	for _, earlier := range chosen {
		displaces := earlier.interrupt == e.interrupt && earlier.source != e.source && earlier.source.contains(e.source)
		if e.conflicts(earlier) && !displaces {
			return chosen
		}
	}
	return append(slices.DeleteFunc(chosen, e.conflicts), e)
}

func (e *edge) conflicts(other *edge) bool {
	return e.domain.contains(other.domain) || other.domain.contains(e.domain)
}
