// Package replay answers questions about a recorded bot by running its facts through
// a machine again: why it moved, what another personality would have done, and how
// a table test can reach the same moment.
package replay

import (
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
		Events: recording.Names(machine.Chart().Events, events), Explained: report.Explain(machine, in.Explain(facts, events...)), Taken: []Taken{},
	}
	in.Listen(onFired(func(row fsm.RowID) {
		decl := &machine.Chart().Rows[row]
		moment.Taken = append(moment.Taken, Taken{decl.Name, decl.To, in.Reason(row, facts, events...)})
	}))
	err = in.Step(tick.Time, facts, events...)
	moment.After = in.LeafNames()
	return moment, err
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
