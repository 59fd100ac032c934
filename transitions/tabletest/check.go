package tabletest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/botd/fsm"
)

// Failure is an expectation that did not hold.
type Failure struct {
	At       fsm.Pos  `json:"at"`
	Step     int      `json:"step"` // from 1
	Expected string   `json:"expected"`
	Got      string   `json:"got"`
	Why      []string `json:"why"`
}

// String tells what was expected, what happened and why, on several lines.
func (f *Failure) String() string {
	return fmt.Sprintf("expected: %s\ngot:      %s\nwhy:      %s", f.Expected, f.Got, strings.Join(f.Why, "\n          "))
}

type check struct {
	at     fsm.Pos
	verify verifier
}

// verifier returns nil if what it expects is so after a step. It goes by names, so it also serves a mutant.
type verifier func(*session) *Failure

func inState(m *fsm.Machine, name string) (verifier, error) {
	id, err := m.State(name)
	if err != nil {
		return nil, err
	}
	name = m.StateNames()[id]
	return func(s *session) *Failure {
		if s.in.In(id) {
			return nil
		}
		return &Failure{
			Expected: name, Got: strings.Join(s.in.LeafNames(), ", "),
			Why: s.why("no row leads there", func(row fsm.RowAccount) bool {
				return slices.ContainsFunc(row.To, func(target string) bool {
					to, _ := m.State(target) // the machine named it
					return within(m, to, id) || within(m, id, to)
				})
			}),
		}
	}, nil
}

func within(m *fsm.Machine, id, tier fsm.StateID) bool {
	for more := true; more; id, more = m.Parent(id) {
		if id == tier {
			return true
		}
	}
	return false
}

func byRows(m *fsm.Machine, names []string) (verifier, error) {
	var problems fsm.Errors
	rows := make([]string, len(names))
	for i, name := range names {
		id, err := m.Row(name)
		if problems.Include(fsm.Pos{}, err); err == nil {
			rows[i] = m.RowNames()[id]
		}
	}
	describe := func(rows []string) string { return "by " + cmp.Or(strings.Join(rows, ", "), "no row") }
	return func(s *session) *Failure {
		if slices.Equal(s.fired, rows) {
			return nil
		}
		return &Failure{
			Expected: describe(rows), Got: describe(s.fired),
			Why: s.why("no such row leads out", func(row fsm.RowAccount) bool { return slices.Contains(rows, row.Name) }),
		}
	}, problems.Err()
}

func scored(m *fsm.Machine, name string, want float64) (verifier, error) {
	var names []string
	for _, score := range m.Chart().Scores {
		names = append(names, score.Name)
	}
	i := fsm.IndexOf(names, name)
	if i < 0 {
		return nil, fsm.Unknown("score", name, names)
	}
	return func(s *session) *Failure {
		const tolerance = 1e-9
		account := s.in.Scores(s.facts)[names[i]]
		if math.Abs(account.Total.Number-want) <= tolerance {
			return nil
		}
		failure := &Failure{Expected: names[i] + " " + fsm.FormatNumber(want), Got: names[i] + " " + fsm.FormatNumber(account.Total.Number)}
		for _, item := range account.Items {
			if item.Worth.Number != 0 {
				failure.Why = append(failure.Why, fmt.Sprintf("%s adds %v (%v x %v)", item.Name, item.Worth, item.Per, item.Points))
			}
		}
		if failure.Why == nil {
			failure.Why = []string{"no term adds anything"}
		}
		return failure
	}, nil
}
