package tabletest_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/personality"
	"example.com/botd/transitions/tabletest"
)

const chart = `chart: c
facts: {x: number, calm: bool}
events: [reset]
params: {limit: {type: number, default: 10}, eager: {type: bool, default: no}}
scores: {twice: {x: {per: x, points: 2}}}
states: {low: , high: , odd: }
transitions:
  - {name: rise, from: low, to: high, when: x > limit}
  - {name: leap, from: low, to: odd, when: eager}
  - {name: fall, from: high, to: low, when: calm, for: 2}
  - {name: reset, from: [high, odd], to: low, event: reset}
`

func load(t *testing.T, cases string) (*tabletest.Suite, error) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("c.yaml", []byte(chart), 0o600))
	require.NoError(t, os.WriteFile("c_test.yaml", []byte("character: c.yaml\ncases:\n"+cases), 0o600))
	return tabletest.Load("c_test.yaml", &personality.Library{})
}

func suite(t *testing.T, cases string) *tabletest.Suite {
	s, err := load(t, cases)
	require.NoError(t, err)
	return s
}

func ExampleExecute() {
	s, err := tabletest.Load("../../examples/forager/bots/forager_test.yaml", &personality.Library{})
	if err != nil {
		fmt.Println(err)
		return
	}
	report := tabletest.Execute(s)
	fmt.Printf("%d failed, %v%% of the rows fired\n", report.Failed, report.Coverage[0].Percent)
	// Output: 0 failed, 100% of the rows fired
}

func TestFailuresSayWhatAndWhy(t *testing.T) {
	for cases, want := range map[string]string{
		"- {facts: {x: 5}, expect: high}":                                               "3:27 1 high | low | [rise did not fire: needs x (5) > limit (10)]",
		"- {facts: {x: 11}, by: []}":                                                    "3:24 1 by no row | by rise | [rise fired: x (11) > limit (10)]",
		"- {facts: {x: 2}, expect_scores: {twice: 5}}":                                  "3:35 1 twice 5 | twice 4 | [x adds 4 (2 x 2)]",
		"- {state: high, expect: odd}":                                                  "3:25 1 odd | high | [no row leads there from high]",
		"- {state: high, facts: {calm: on}, steps: [{by: []}, {wait: 1}], expect: low}": "3:74 2 low | high | [reset did not fire: needs the event reset fall did not fire: has held for 1 of 2]",
	} {
		f := tabletest.Execute(suite(t, cases)).Results[0].Failure
		require.NotNil(t, f, cases)
		assert.Equal(t, want, fmt.Sprintf("%d:%d %d %s | %s | %v", f.At.Line, f.At.Column, f.Step, f.Expected, f.Got, f.Why))
	}
}

func TestCoverageLeavesOutWhatNoCaseCouldFire(t *testing.T) {
	report := tabletest.Execute(suite(t, "- {facts: {x: 11}, by: rise}"))
	assert.Equal(t, tabletest.Coverage{Chart: "c", Fired: 1, Rows: 3, Percent: 100.0 / 3, Never: []string{"fall", "reset"}, Off: []string{"leap"}}, report.Coverage[0])
	report = tabletest.Execute(suite(t, "- {set: {eager: yes, limit: -1}, by: rise}"))
	assert.Equal(t, 1, report.Passed)
	assert.Contains(t, report.Coverage[0].Never, "leap")
}

func TestMistakesInATestFile(t *testing.T) {
	for cases, want := range map[string]string{
		"  []":                                "there are no cases",
		"- {facts: {x: 1}}":                   "expects nothing",
		"- {expect: []}":                      "the list is empty",
		"- {expcet: low}":                     `did you mean "expect"`,
		"- {expect: hihg}":                    `3:12: unknown state "hihg"`,
		"- {by: [rize]}":                      `did you mean "rise"`,
		"- {facts: {limit: 1}, expect: low}":  "is a parameter",
		"- {set: {x: 1}, expect: low}":        "is a fact",
		"- {wait: -1, expect: low}":           "out of range",
		"- {state: [low, high], expect: low}": "cannot be active together",
		"- {wait: 1, steps: [{expect: low}]}": "belongs in one of",
	} {
		_, err := load(t, cases)
		var problems fsm.Errors
		require.ErrorAs(t, err, &problems, cases)
		assert.Len(t, problems, 1, cases)
		assert.ErrorContains(t, err, want)
	}
}

func TestMutateListsWhatNoCaseNotices(t *testing.T) {
	const loose = `
- {facts: {x: 50}, by: rise}
- {facts: {x: 0}, by: []}
- {set: {eager: yes}, by: leap}
- {state: high, facts: {calm: yes}, steps: [{by: []}, {wait: 1.9, by: []}, {wait: 0.1, by: fall}]}
`
	mutation, err := tabletest.Mutate(t.Context(), suite(t, loose))
	require.NoError(t, err)
	var changes []string
	for _, mutant := range mutation.Unnoticed {
		changes = append(changes, mutant.Change)
	}
	assert.Equal(t, []string{
		"`x > limit` changed to `x >= limit`", "`x > limit` changed to `x > limit + 1`", "`x > limit` changed to `x > limit - 1`", "moved before rise",
	}, changes)

	mutation, err = tabletest.Mutate(t.Context(), suite(t, loose+"- {facts: {x: 10}, by: []}\n- {set: {eager: yes}, facts: {x: 10.5}, by: rise}"))
	require.NoError(t, err)
	assert.Empty(t, mutation.Unnoticed)
}

// witness is a test that only remembers its failures.
type witness struct {
	tabletest.T
	failures []string
}

func (w *witness) Errorf(format string, args ...any) {
	w.failures = append(w.failures, fmt.Sprintf(format, args...))
}

func TestCasesInGoCanFail(t *testing.T) {
	p, err := personality.Load("tremulous/by-the-book")
	require.NoError(t, err)
	w := &witness{T: t}
	tabletest.Start(w, p.Machine, "camp").
		Step(tabletest.Facts{"health": 0.5}).Expect("heal", "in_base").By("wounded").ExpectScore("rushability", -10).
		Wait(2).Step(nil, "died").Expect("camp").By().ExpectScore("rushability", 1)
	require.Len(t, w.failures, 3)
	assert.Equal(t, "\nexpected: camp\ngot:      dead\nwhy:      died fired: event died", w.failures[0])
}
