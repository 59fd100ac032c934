package replay

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
)

const (
	// maxLookBack is the most ticks before a moment that are searched for what led to it.
	maxLookBack = 1 << 18
	// shrinkWork is the most steps to run while making a script shorter.
	shrinkWork = 20_000_000
)

var errUnreachable = errors.New("no table test reaches this moment: the chart has changed, or it depends on ticks that are not in the recording")

// script is what a table test can do: enter some states at time 0, and take steps.
// Timers, time in a state and history can only be had by steps that lead to them.
type script struct {
	machine *fsm.Machine
	state   []string
	steps   []step // the last is the moment
}

type step struct {
	time   float64
	facts  fsm.Facts
	events []fsm.EventID
}

// run plays the script as a table test would, adding up its waits, and returns the instance before the last step.
func (s script) run() (in *fsm.Instance, now float64, err error) {
	if in, err = s.machine.NewIn(s.state...); err != nil {
		return nil, 0, err
	}
	err = in.Advance(0)
	for i := 0; err == nil; i++ {
		if now += s.wait(i); i == len(s.steps)-1 {
			return in, now, nil
		}
		err = in.Step(now, s.steps[i].facts, s.steps[i].events...)
	}
	return nil, 0, err
}

func (s script) wait(i int) float64 {
	if i == 0 {
		return s.steps[0].time
	}
	wait := s.steps[i].time - s.steps[i-1].time
	if rounded := roundTo(wait, 9); math.Abs(rounded-wait) < 1e-10 {
		return rounded
	}
	return wait
}

func roundTo(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // what was just printed
	return rounded
}

// likeness says whether a script's last step serves for a recorded moment.
type likeness func(got, want Moment) bool

func sameMove(got, want Moment) bool {
	return slices.Equal(got.State, want.State) && slices.Equal(got.After, want.After) &&
		slices.EqualFunc(got.Taken, want.Taken, func(a, b Taken) bool { return a.Row == b.Row })
}

// sameReasons also asks that every row fares alike, so that a case about a bot that waits does test the wait.
func sameReasons(got, want Moment) bool {
	return sameMove(got, want) && slices.EqualFunc(got.Rows, want.Rows, func(a, b fsm.RowAccount) bool {
		return a.Name == b.Name && a.Verdict == b.Verdict &&
			slices.EqualFunc(a.Clauses, b.Clauses, func(a, b fsm.Clause) bool { return a.Holds == b.Holds })
	})
}

// search looks for a short script that ends in a recorded moment.
type search struct {
	reel    recording.Reel
	machine *fsm.Machine
	want    Moment
	like    likeness
}

func findScript(ctx context.Context, reel recording.Reel, machine *fsm.Machine, want Moment) (script, error) {
	for _, like := range []likeness{sameReasons, sameMove} {
		s := search{reel, machine, want, like}
		if found, err := s.reach(ctx); !errors.Is(err, errUnreachable) {
			return s.tidy(s.shrink(found)), err
		}
	}
	return script{}, errUnreachable
}

func (s search) serves(candidate script) bool {
	in, now, err := candidate.run()
	if err != nil {
		return false
	}
	last := candidate.steps[len(candidate.steps)-1]
	got, err := explain(&recording.Tick{Time: now}, "", in, last.facts, last.events)
	return err == nil && s.like(got, s.want)
}

// reach replays ever more of the ticks before the moment.
func (s search) reach(ctx context.Context) (script, error) {
	first, _ := s.reel.Span()
	first = max(first, s.want.Tick-maxLookBack)
	for back := 0; ctx.Err() == nil; back = 2*back + 1 {
		from := max(first, s.want.Tick-back)
		start, steps, err := s.gather(from)
		if err != nil {
			return script{}, err
		}
		exhausted := from == first || len(steps) <= back
		for _, candidate := range s.openings(start, steps, exhausted) {
			if s.serves(candidate) {
				return candidate, nil
			}
		}
		if exhausted {
			return script{}, errUnreachable
		}
	}
	return script{}, ctx.Err()
}

// gather returns the steps from a tick, or from a later reload or restore, up to the moment, and how things stood before them.
func (s search) gather(from int) (start fsm.Snapshot, steps []step, err error) {
	var t translation
	cursor := s.reel.Cursor()
	for tick := from; tick <= s.want.Tick; tick++ {
		if err := cursor.Seek(tick); err != nil {
			return start, nil, err
		}
		if tick == from || cursor.Restored() {
			start, steps, t = cursor.Before().Snapshot(nil), steps[:0], translate(cursor.Personality.Machine, s.machine)
		}
		t.apply(cursor.Tick)
		steps = append(steps, step{cursor.Time, writable(s.machine, t.facts), slices.Clone(t.events)})
	}
	return start, steps, nil
}

// writable returns the nearest facts that a test file allows: finite, and within their declared range.
func writable(machine *fsm.Machine, facts fsm.Facts) fsm.Facts {
	const huge = 1e15
	out := machine.NewFacts()
	for i, decl := range machine.Chart().Facts {
		low, high := decl.Range()
		x := min(max(facts[i], low, -huge), high, huge)
		if decl.Type == fsm.Integer || decl.Type == fsm.Bool {
			x = math.Round(x)
		}
		if !math.IsNaN(x) {
			out[i] = x
		}
	}
	return out
}

// openings returns the steps with time 0 at the entry of each active state in turn, the latest first.
// With pad, steps that the recording lacks are made up to start the timers that were running.
func (s search) openings(start fsm.Snapshot, steps []step, pad bool) (candidates []script) {
	origins := slices.Compact(slices.Sorted(maps.Values(start.Entered)))
	if len(origins) == 0 {
		origins = []float64{steps[0].time}
	}
	var padding []step
	for _, timer := range start.Timers {
		if pad {
			padding = append(padding, step{time: timer.Since, facts: steps[0].facts})
		}
	}
	slices.SortFunc(padding, func(a, b step) int { return cmp.Compare(a.time, b.time) })
	for _, origin := range slices.Backward(origins) {
		for skipped := len(padding); skipped >= 0; skipped-- {
			shifted := slices.Concat(padding[skipped:], steps)
			for i := range shifted {
				shifted[i].time -= origin
			}
			candidates = append(candidates, script{s.machine, start.State, shifted})
		}
	}
	return candidates
}

// shrink drops ever smaller runs of steps that the moment does not need.
func (s search) shrink(found script) script {
	const costOfTrial = 1000 // in steps
	work := shrinkWork
	for size := len(found.steps) / 2; size > 0; size = min(size, len(found.steps)) / 2 {
		for at := 0; at < len(found.steps)-1 && work > 0; {
			shorter := found
			shorter.steps = slices.Concat(found.steps[:at], found.steps[min(at+size, len(found.steps)-1):])
			if work -= len(shorter.steps) + costOfTrial; s.serves(shorter) {
				found = shorter
			} else {
				at += size
			}
		}
	}
	return found
}

// tidy makes the changes that help a reader, where they make no difference.
func (s search) tidy(found script) script {
	if len(found.steps) == 0 {
		return found
	}
	opening := found.steps[0].time
	for _, change := range []func(*step){
		func(st *step) { st.time -= opening },
		func(st *step) { st.time = math.Round(st.time*1e6) / 1e6 },
		func(st *step) {
			st.facts = slices.Clone(st.facts)
			for i, x := range st.facts {
				if x != math.Trunc(x) {
					st.facts[i] = roundTo(x, 6)
				}
			}
			st.facts = writable(s.machine, st.facts)
		},
	} {
		changed := script{found.machine, found.state, slices.Clone(found.steps)}
		for i := range changed.steps {
			change(&changed.steps[i])
		}
		if s.serves(changed) {
			found = changed
		}
	}
	return found
}
