package tabletest

import (
	"fmt"
	"testing"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// Run runs a test file from "go test", with a subtest for each case. It returns the
// coverage of each chart by the whole file, for the caller to insist on.
func Run(t *testing.T, path string) []Coverage {
	t.Helper()
	suite, err := Load(path, &personality.Library{})
	if err != nil {
		t.Fatal(err)
	}
	report := Execute(suite)
	for _, result := range report.Results {
		t.Run(result.Name, func(t *testing.T) {
			if f := result.Failure; f != nil {
				t.Errorf("%v: step %d\n%v", f.At, f.Step, f)
			}
		})
	}
	return report.Coverage
}

// Facts are values by name: each a bool, a number, or the name of a choice.
type Facts map[string]any

// T is the part of [testing.TB] that a [Case] needs.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// Case is a table test case written in Go:
//
//	tabletest.Start(t, p.Machine, "camp").
//		Step(tabletest.Facts{"health": 0.5}).Expect("heal").By("wounded").
//		Wait(2).Step(nil, "died").Expect("dead")
type Case struct {
	t       T
	session *session
	wait    float64
}

// Start begins a case in the named states, or in the initial ones.
func Start(t T, m *fsm.Machine, state ...string) *Case {
	t.Helper()
	s, err := begin(m, state, true)
	c := &Case{t: t, session: s}
	c.must(err)
	return c
}

func (c *Case) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatalf("%v", err)
	}
}

// Wait makes the next step come this much later.
func (c *Case) Wait(duration float64) *Case {
	c.wait += duration
	return c
}

// Step changes some facts, and makes one step with the given events.
func (c *Case) Step(facts Facts, events ...string) *Case {
	c.t.Helper()
	m := c.session.in.Machine()
	for name, value := range facts {
		c.must(yamlfile.AssignFacts(m, c.session.facts, fmt.Sprintf("%s=%q", name, fmt.Sprint(value))))
	}
	ids := make([]fsm.EventID, len(events))
	for i, name := range events {
		var err error
		ids[i], err = m.Event(name)
		c.must(err)
	}
	c.must(c.session.step(c.wait, ids))
	c.wait = 0
	return c
}

// Expect checks that the states are active.
func (c *Case) Expect(states ...string) *Case {
	c.t.Helper()
	for _, name := range states {
		c.verify(inState(c.session.in.Machine(), name))
	}
	return c
}

// By checks that the last step fired exactly these rows, in this order.
func (c *Case) By(rows ...string) *Case {
	c.t.Helper()
	return c.verify(byRows(c.session.in.Machine(), rows))
}

// ExpectScore checks a score's total.
func (c *Case) ExpectScore(name string, total float64) *Case {
	c.t.Helper()
	return c.verify(scored(c.session.in.Machine(), name, total))
}

func (c *Case) verify(verify verifier, err error) *Case {
	c.t.Helper()
	c.must(err)
	if failure := verify(c.session); failure != nil {
		c.t.Errorf("\n%v", failure)
	}
	return c
}
