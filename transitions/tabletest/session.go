package tabletest

import (
	"fmt"
	"slices"
	"strings"

	"example.com/botd/fsm"
)

// session is one case under way. Its states are entered at time 0.
type session struct {
	in     *fsm.Instance
	facts  fsm.Facts
	events []fsm.EventID
	fired  []string // in the last step

	verbose bool // keep what a failure needs to say why
	before  fsm.Explanation
	reasons []string
}

func begin(m *fsm.Machine, state []string, verbose bool) (*session, error) {
	in, err := m.NewIn(state...)
	if err != nil {
		return nil, err
	}
	s := &session{in: in, facts: m.NewFacts(), verbose: verbose}
	in.Listen(s)
	return s, in.Advance(0)
}

func (s *session) step(wait float64, events []fsm.EventID) error {
	now, _ := s.in.Now()
	if err := s.in.Advance(now + wait); err != nil {
		return err
	}
	s.events, s.fired, s.reasons = events, nil, nil
	if s.verbose {
		s.before = s.in.Explain(s.facts, events...)
	}
	return s.in.Step(now+wait, s.facts, events...)
}

func (s *session) Fired(id fsm.RowID) {
	name := s.in.Machine().RowNames()[id]
	if s.fired = append(s.fired, name); s.verbose {
		s.reasons = append(s.reasons, fmt.Sprintf("%s fired: %s", name, s.in.Reason(id, s.facts, s.events...)))
	}
}

func (*session) Exited(fsm.StateID) {}

func (*session) Entered(fsm.StateID) {}

// why tells what made rows fire, and what held back those that were wanted.
func (s *session) why(otherwise string, wanted func(fsm.RowAccount) bool) []string {
	lines := slices.Clone(s.reasons)
	for _, row := range s.before.Rows {
		if wanted(row) && !slices.Contains(s.fired, row.Name) {
			lines = append(lines, fmt.Sprintf("%s did not fire: %s", row.Name, row.Why))
		}
	}
	if len(lines) == 0 {
		return []string{otherwise + " from " + strings.Join(s.before.State, ", ")}
	}
	return lines
}

// run plays a case on a machine, its own or a mutant of it, up to its first failure.
func (c testCase) run(m *fsm.Machine, verbose bool) (fired []string, failure *Failure) {
	s, err := begin(m, c.state, verbose)
	for i := 0; i < len(c.steps) && err == nil; i++ {
		step := c.steps[i]
		for id, x := range step.facts {
			s.facts[id] = x
		}
		err = s.step(step.wait, step.events)
		fired = append(fired, s.fired...)
		for _, check := range step.checks {
			if failure = check.verify(s); failure != nil {
				failure.At, failure.Step = check.at, i+1
				return fired, failure
			}
		}
	}
	if err != nil {
		return fired, &Failure{At: c.at, Expected: "the case to run", Got: "an error", Why: []string{err.Error()}}
	}
	return fired, nil
}
