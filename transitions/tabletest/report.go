package tabletest

import (
	"slices"

	"example.com/botd/fsm"
)

// Report is the outcome of running test files.
type Report struct {
	Passed   int        `json:"passed"`
	Failed   int        `json:"failed"`
	Results  []Result   `json:"cases"`
	Coverage []Coverage `json:"coverage"`
}

// Result is the outcome of one case.
type Result struct {
	Name    string   `json:"name"`
	At      fsm.Pos  `json:"at"`
	Failure *Failure `json:"failure,omitempty"`
}

// Coverage says which rows of a chart the cases fired.
type Coverage struct {
	Chart   string   `json:"chart"`
	Fired   int      `json:"fired"`
	Rows    int      `json:"rows"` // without those in Off
	Percent float64  `json:"percent"`
	Never   []string `json:"never_fired"`
	Off     []string `json:"switched_off"` // by the parameters of every case, so that none could fire them
}

// Execute runs every case of the suites. Those of one chart share their coverage.
func Execute(suites ...*Suite) Report {
	var report Report
	for _, group := range byChart(suites) {
		fired := map[string]bool{}
		for _, c := range group.cases {
			result, rows := c.result()
			for _, row := range rows {
				fired[row] = true
			}
			if report.Results = append(report.Results, result); result.Failure != nil {
				report.Failed++
			}
		}
		report.Coverage = append(report.Coverage, group.coverage(fired))
	}
	report.Passed = len(report.Results) - report.Failed
	return report
}

// result runs a failing case again, since explaining every step costs more than taking it.
func (c testCase) result() (Result, []string) {
	fired, failure := c.run(c.machine, false)
	if failure != nil {
		_, failure = c.run(c.machine, true)
	}
	return Result{Name: c.name, At: c.at, Failure: failure}, fired
}

// chartCases are the cases that test one chart.
type chartCases struct {
	base     *fsm.Machine
	machines []*fsm.Machine // of the cases, each once
	cases    []testCase
}

func byChart(suites []*Suite) (groups []*chartCases) {
	type identity struct{ name, file string }
	identify := func(m *fsm.Machine) identity { return identity{m.Chart().Name, m.Chart().At.File} }
	known, seen := map[identity]*chartCases{}, map[*fsm.Machine]bool{}
	for _, suite := range suites {
		for _, c := range suite.cases {
			group := known[identify(c.machine)]
			if group == nil {
				if group = (&chartCases{base: c.machine}); identify(suite.base) == identify(c.machine) {
					group.base = suite.base
				}
				groups, known[identify(c.machine)] = append(groups, group), group
			}
			if group.cases = append(group.cases, c); !seen[c.machine] {
				group.machines, seen[c.machine] = append(group.machines, c.machine), true
			}
		}
	}
	return groups
}

func (g *chartCases) coverage(fired map[string]bool) Coverage {
	coverage := Coverage{Chart: g.base.Chart().Name, Fired: len(fired), Percent: 100, Never: []string{}, Off: []string{}}
	for id, name := range g.base.RowNames() {
		switch {
		case fired[name]:
		case slices.ContainsFunc(g.machines, func(m *fsm.Machine) bool { return !m.SwitchedOff(fsm.RowID(id)) }):
			coverage.Never = append(coverage.Never, name)
		default:
			coverage.Off = append(coverage.Off, name)
		}
	}
	if coverage.Rows = coverage.Fired + len(coverage.Never); coverage.Rows > 0 {
		coverage.Percent = 100 * float64(coverage.Fired) / float64(coverage.Rows)
	}
	return coverage
}

// AddBroken counts each mistake that kept a file from running as a failed case, so
// that a report never looks clean for want of them.
func (r *Report) AddBroken(err error) {
	var problems fsm.Errors
	problems.Include(fsm.Pos{}, err)
	for _, problem := range problems {
		failure := &Failure{At: problem.At, Expected: "a valid file", Got: "a mistake", Why: []string{problem.Message}}
		r.Failed, r.Results = r.Failed+1, append(r.Results, Result{Name: "reading the file", At: problem.At, Failure: failure})
	}
}
