package replay

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/personality"
)

// Alternative gives the personality to try in place of a recorded one.
type Alternative func(recorded *personality.Personality) (*personality.Personality, error)

// Difference is a run of ticks at which another personality, in the recorded bot's place, would have gone elsewhere.
type Difference struct {
	Tick     int      `json:"tick"`
	Through  int      `json:"through"` // the last tick of the run
	Time     float64  `json:"time"`
	From     []string `json:"from"`
	Recorded []string `json:"recorded"`
	Other    []string `json:"other"`
	Why      string   `json:"why"` // at the first tick, as the other sees it
}

// Compare finds the first differences, up to most. After each, the other personality
// is put back where the recorded bot went, since the facts that follow come of that.
func Compare(ctx context.Context, reel recording.Reel, alternative Alternative, most int) ([]Difference, error) {
	found, shadow := []Difference{}, newShadow(reel, alternative)
	for tick, end := reel.Span(); tick < end && ctx.Err() == nil; tick++ {
		if err := shadow.step(tick); err != nil {
			return nil, err
		}
		if !shadow.strayed {
			continue
		}
		next := Difference{
			Tick: tick, Through: tick, Time: shadow.cursor.Time,
			From: shadow.cursor.Before().LeafNames(), Recorded: reel.State(tick), Other: shadow.in.LeafNames(),
		}
		switch {
		case len(found) > 0 && next.continues(found[len(found)-1]):
			found[len(found)-1].Through = tick
		case len(found) == most:
			return found, nil
		default:
			moment, err := shadow.explain()
			if err != nil {
				return nil, err
			}
			next.Why = moment.dissent(recording.Names(shadow.recorded.Machine.RowNames(), shadow.cursor.Fired))
			found = append(found, next)
		}
	}
	return found, ctx.Err()
}

func (d Difference) continues(last Difference) bool {
	return d.Tick == last.Through+1 && slices.Equal(d.Recorded, last.Recorded) && slices.Equal(d.Other, last.Other)
}

// dissent names the row that the other takes or, if it takes none, says what is wrong with the recorded one.
func (m Moment) dissent(recorded []string) string {
	for _, taken := range m.Taken {
		if !slices.Contains(recorded, taken.Row) {
			return taken.Row + ": " + taken.Why
		}
	}
	for _, row := range m.Rows {
		if slices.Contains(recorded, row.Name) && row.Verdict != fsm.Fires {
			return row.Name + " " + row.Why
		}
	}
	return "its rows lead elsewhere"
}

// ExplainOther explains a tick as another personality would have seen it in the recorded bot's place.
func ExplainOther(ctx context.Context, reel recording.Reel, alternative Alternative, at int) (Moment, error) {
	if err := reel.Has(at); err != nil {
		return Moment{}, err
	}
	shadow := newShadow(reel, alternative)
	// Its timers run on guards of its own, so they need the ticks before.
	for tick, _ := reel.Span(); tick <= at; tick++ {
		if err := cmp.Or(ctx.Err(), shadow.step(tick)); err != nil {
			return Moment{}, err
		}
	}
	return shadow.explain()
}

// shadow steps another personality's machine beside a recorded bot.
type shadow struct {
	cursor      *recording.Cursor
	alternative Alternative

	recorded, other *personality.Personality
	translation     translation
	in              *fsm.Instance
	timers          []fsm.Timer // as they were when its first row fired in this tick
	fired           []fsm.RowID
	astray          bool // it did not move as the recorded bot did
	strayed         bool // and ended in other states
}

func newShadow(reel recording.Reel, alternative Alternative) *shadow {
	return &shadow{cursor: reel.Cursor(), alternative: alternative}
}

// step takes the tick after the last.
func (s *shadow) step(tick int) error {
	if err := s.cursor.Seek(tick); err != nil {
		return err
	}
	if s.cursor.Personality != s.recorded {
		if err := s.choose(s.cursor.Personality); err != nil {
			return err
		}
	}
	if s.in == nil || s.astray || s.cursor.Restored() {
		if err := s.rejoin(); err != nil {
			return err
		}
	}
	s.translation.apply(s.cursor.Tick)
	s.fired = s.fired[:0]
	if err := s.in.Step(s.cursor.Time, s.translation.facts, s.translation.events...); err != nil {
		return err
	}
	if s.astray, s.strayed = false, false; len(s.fired) > 0 || len(s.cursor.Fired) > 0 {
		recorded := s.recorded.Machine
		s.strayed = !slices.Equal(s.in.LeafNames(), recording.Names(recorded.StateNames(), s.cursor.Leaves))
		s.astray = s.strayed || !slices.Equal(recording.Names(s.other.Machine.RowNames(), s.fired), recording.Names(recorded.RowNames(), s.cursor.Fired))
	}
	return nil
}

func (s *shadow) choose(recorded *personality.Personality) (err error) {
	if s.other, err = s.alternative(recorded); err != nil {
		return err
	}
	if base(s.other) != base(recorded) {
		return fmt.Errorf("%s has the chart %s, but the bot was recorded with %s", s.other.ID, s.other.Machine.Chart().Name, recorded.Machine.Chart().Name)
	}
	s.recorded, s.translation, s.in = recorded, translate(recorded.Machine, s.other.Machine), nil
	return nil
}

func base(p *personality.Personality) string {
	return fsm.Fold(cmp.Or(p.Machine.Chart().Base, p.Machine.Chart().Name))
}

// rejoin puts the shadow where the recorded bot is before this tick, with its own timers where their states have lasted.
func (s *shadow) rejoin() error {
	if s.in != nil && len(s.fired) == 0 {
		s.timers = s.in.Snapshot(nil).Timers
	}
	adopted, _ := s.other.Machine.Adopt(s.cursor.Before(), nil)
	if snapshot := adopted.Snapshot(nil); s.in != nil && snapshot.Time != nil && len(s.timers)+len(snapshot.Timers) > 0 {
		snapshot.Timers = slices.DeleteFunc(slices.Clone(s.timers), func(timer fsm.Timer) bool {
			entered, active := snapshot.Entered[timer.From]
			return !active || timer.Since < entered || timer.Since > *snapshot.Time
		})
		var err error
		if adopted, _, err = s.other.Machine.Restore(snapshot); err != nil {
			return err
		}
	}
	s.in = adopted
	s.in.Listen(onFired(func(row fsm.RowID) {
		if s.fired = append(s.fired, row); len(s.fired) == 1 {
			s.timers = s.in.Snapshot(nil).Timers
		}
	}))
	return nil
}

// explain accounts for the tick that was last taken.
func (s *shadow) explain() (Moment, error) {
	trial := shadow{cursor: s.cursor, other: s.other, in: s.in, fired: s.fired, timers: s.timers}
	if err := trial.rejoin(); err != nil {
		return Moment{}, err
	}
	return explain(s.cursor.Tick, s.other.ID, trial.in, s.translation.facts, s.translation.events)
}
