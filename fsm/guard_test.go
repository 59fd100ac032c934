package fsm_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/expr-lang/expr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/fsm"
	"example.com/botd/internal/property"
)

func guarded(when string, p float64) fsm.Chart {
	return fsm.Chart{
		Name: "c",
		Facts: []fsm.Decl{
			{Name: "x", Type: fsm.Number}, {Name: "y", Type: fsm.Number}, {Name: "flag", Type: fsm.Bool},
			{Name: "weapon", Type: fsm.Choice, Of: []string{"fists", "rifle"}},
		},
		Params: fsm.Params{{Name: "p", Type: fsm.Number, Value: fsm.Value{Number: p}}, {Name: "list", Type: fsm.Numbers}},
		States: []fsm.State{{Name: "no"}, {Name: "yes"}},
		Rows:   []fsm.Row{{From: []string{"no"}, To: []string{"yes"}, When: when}},
	}
}

// holds also checks that the stepping and the explaining of a guard agree.
func holds(t require.TestingT, m *fsm.Machine, now fsm.Facts) bool {
	in := m.New()
	verdict := in.Explain(now).Rows[0].Verdict
	require.NoError(t, in.Step(0, now))
	fired := in.LeafNames()[0] == "yes"
	require.Equal(t, fired, verdict == fsm.Fires)
	return fired
}

var someNumbers = rapid.SampledFrom([]float64{-2, -1, 0, 0.5, 1, 2, 3.25})

func pick(t *rapid.T, options ...string) string { return rapid.SampledFrom(options).Draw(t, "pick") }

func arithmetic(t *rapid.T, depth int) string {
	if depth == 0 || rapid.Bool().Draw(t, "leaf") {
		return pick(t, "x", "y", "p", "0.0", "1.0", "2.0", "0.5")
	}
	form := pick(t, "%s + %s", "%s - %s", "%s * %s", "%s / %s", "(%s + %s)", "-(%s - %s)", "abs(%s * %s)", "min(%s, %s)", "max(%s, %s)")
	if strings.HasPrefix(form, "m") { // expr's min and max drop a NaN on one side, where ours pass it on
		return fmt.Sprintf(form, arithmetic(t, 0), arithmetic(t, 0))
	}
	return fmt.Sprintf(form, arithmetic(t, depth-1), arithmetic(t, depth-1))
}

func condition(t *rapid.T, depth int) string {
	switch kind := rapid.IntRange(0, 5).Draw(t, "kind"); {
	case kind == 0:
		return pick(t, "flag", "true", "false", `weapon == "rifle"`, `"fists" != weapon`)
	case kind < 3 || depth == 0:
		return arithmetic(t, 2) + pick(t, " < ", " <= ", " > ", " >= ", " == ", " != ") + arithmetic(t, 1)
	}
	return fmt.Sprintf(pick(t, "%s and %s", "%s or %s", "(%s or %s)", "not (%s) and %s", "not (%s and %s)"), condition(t, depth-1), condition(t, depth-1))
}

func drawFacts(t *rapid.T) fsm.Facts {
	bit := rapid.SampledFrom([]float64{0, 1})
	return fsm.Facts{someNumbers.Draw(t, "x"), someNumbers.Draw(t, "y"), bit.Draw(t, "flag"), bit.Draw(t, "weapon")}
}

func TestGuardsAgreeWithExprsVM(t *testing.T) {
	property.Check(t, 1500, func(t *rapid.T) {
		text, p, now := condition(t, 3), someNumbers.Draw(t, "p"), drawFacts(t)
		want, err := expr.Eval(text, map[string]any{
			"x": now[0], "y": now[1], "p": p, "flag": now[2] == 1, "weapon": []string{"fists", "rifle"}[int(now[3])],
		})
		require.NoError(t, err)
		require.Equal(t, want, holds(t, compile(t, guarded(text, p)), now), text)
	})
}

func TestWhatGuardsMean(t *testing.T) {
	now := fsm.Facts{0.4, 0, 0, 1}
	for text, want := range map[string]bool{
		"not x < 0.5": false, "not x < 0.3 and not flag": true, "NOT Flag AND Weapon == 'Rifle'": true,
		"010 == 10": true, "x / y > 1e300": true, "y / y < 1 or y / y >= 1": false, "y / y != 1": true,
		"min(y / y, 1) == 1": false, `time_since("yes") > 1e300`: true, `in_state("no")`: true,
	} {
		assert.Equal(t, want, holds(t, compile(t, guarded(text, 0)), now), text)
	}
}

func TestScoresCompareWithinATolerance(t *testing.T) {
	m := machine(t, `
facts: {x: number}
scores: {sum: {a: {per: x, points: 0.1}, b: {per: x > 0, points: 0.2}, off: {per: 1 / 0, points: 0}}}
states: {no: , yes: }
transitions: [{from: no, to: yes, when: sum <= 0.3}]`)
	assert.True(t, holds(t, m, fsm.Facts{1}))
	assert.False(t, holds(t, m, fsm.Facts{1.0001}))
	assert.False(t, holds(t, m, fsm.Facts{math.NaN()}))
}

func TestGuardsThatAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"flag && x > 1":                   `write "and"`,
		"x % 2 == 0":                      "not allowed",
		"x > 1 // why":                    "not allowed",
		"x = 1":                           `write "=="`,
		"x":                               "must be true or false",
		"flag + 1 > 0":                    "needs a number",
		"0 < x < 1":                       "cannot be chained",
		"flga":                            `did you mean "flag"`,
		"weapon == rifle":                 "needs quotes",
		`weapon == "rifel"`:               `did you mean "rifle"`,
		"list > 1":                        "guards cannot",
		"sqrt(x) > 1":                     "unknown function",
		"in_state(no)":                    "in quotes",
		`in_state("maybe")`:               "unknown state",
		"x >":                             "ends too early",
		"x > 0,5":                         "cannot read",
		strings.Repeat("x+", 3000) + "x":  "limited to 4096 bytes",
		strings.Repeat("(", 2000) + "x>1": "cannot read",
	} {
		_, err := fsm.Compile(guarded(text, 0))
		assert.ErrorContains(t, err, want, "%.40s", text)
	}
}

func FuzzGuard(f *testing.F) {
	for _, seed := range []string{"not x < p and flag", `weapon == "rifle" or min(x, -y, 1e3) / 0 != abs(p)`, `time_since("yes") > time_in_state`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := fsm.Compile(guarded(text, 1))
		if err != nil {
			return
		}
		now := fsm.Facts{0.5, -1, 1, 0}
		fires := holds(t, m, now)
		for _, finding := range m.Analyse() {
			require.False(t, fires && finding.Kind == fsm.NeverFires, finding.Message)
		}
		for _, mutant := range m.Mutants() {
			if _, err := fsm.Compile(mutant.Apply(m.Chart())); len(text) < fsm.MaxExpression/8 {
				require.NoError(t, err, mutant.Change)
			}
		}
		require.Contains(t, m.DOT(fsm.WithGuards), "no_to_yes")
	})
}
