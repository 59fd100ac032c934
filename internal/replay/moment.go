// Package replay answers questions about a recorded bot by running its facts through
// a machine again: why it moved, what another personality would have done, and how
// a table test can reach the same moment.
package replay

import (
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/report"
)

// Moment explains one tick. Its State is the one before the tick.
type Moment struct {
	Tick      int                  `json:"tick"`
	Time      float64              `json:"time"`
	Character string               `json:"character"`
	Facts     map[string]fsm.Datum `json:"facts"`
	Events    []string             `json:"events"`
	report.Explained
	Taken []Taken  `json:"taken"`
	After []string `json:"after"` // the active leaves
}

// Taken is a row that fired.
type Taken struct {
	Row string   `json:"row"`
	To  []string `json:"to"`
	Why string   `json:"why"`
}

// Explain says why a bot did what it did at a cursor's tick.
func Explain(c *recording.Cursor) (Moment, error) {
	return explain(c.Tick, c.Personality.ID, c.Before(), c.Facts, c.Events)
}

func explain(tick *recording.Tick, character string, before *fsm.Instance, facts fsm.Facts, events []fsm.EventID) (Moment, error) {
	in, err := poised(before, tick.Time)
	if err != nil {
		return Moment{}, err
	}
	machine := in.Machine()
	moment := Moment{
		Tick: tick.Number, Time: tick.Time, Character: character, Facts: in.Snapshot(facts).Facts,
		Events: recording.Names(machine.Chart().Events, events), Taken: []Taken{},
	}
	// A step with events makes several selections, each from where the last one led.
	explanation := in.Explain(facts, events...)
	var last []fsm.RowAccount // of the selection without an event
	in.Listen(onFired(func(id fsm.RowID) {
		row := &machine.Chart().Rows[id]
		moment.Taken = append(moment.Taken, Taken{row.Name, row.To, in.Reason(id, facts, events...)})
		switch {
		case len(row.Events) > 0:
			explanation.Rows = withEventRow(explanation.Rows, in.Explain(facts, events...).Rows, row.Name)
		case last == nil && len(events) > 0:
			last = in.Explain(facts).Rows
		}
	}))
	err = in.Step(tick.Time, facts, events...)
	if len(events) > 0 {
		if last == nil {
			last = in.Explain(facts).Rows
		}
		explanation.Rows = append(
			slices.DeleteFunc(explanation.Rows, func(row fsm.RowAccount) bool { return len(row.Events) == 0 }),
			slices.DeleteFunc(last, func(row fsm.RowAccount) bool { return len(row.Events) > 0 })...)
	}
	moment.Explained, moment.After = report.Explain(machine, explanation), in.LeafNames()
	return moment, err
}

// withEventRow makes sure that rows shows the firing of one that a later event fired.
func withEventRow(rows, later []fsm.RowAccount, name string) []fsm.RowAccount {
	named := func(row fsm.RowAccount) bool { return row.Name == name }
	if slices.ContainsFunc(rows, func(row fsm.RowAccount) bool { return named(row) && row.Verdict == fsm.Fires }) {
		return rows
	}
	fired := later[slices.IndexFunc(later, named)] // it leaves an active state
	if fired.Verdict != fsm.Fires {
		fired.Verdict, fired.Why = fsm.Fires, "on a later event of the same tick"
	}
	return append(slices.DeleteFunc(rows, named), fired)
}

// poised returns a copy of an instance whose clock has reached the time of the next step, which it has not yet taken.
func poised(before *fsm.Instance, time float64) (*fsm.Instance, error) {
	snapshot := before.Snapshot(nil)
	snapshot.Time = &time
	in, _, err := before.Machine().Restore(snapshot)
	return in, err
}

// onFired is a [fsm.Listener] that hears only of rows.
type onFired func(fsm.RowID)

func (f onFired) Fired(row fsm.RowID) { f(row) }

func (onFired) Exited(fsm.StateID) {}

func (onFired) Entered(fsm.StateID) {}
