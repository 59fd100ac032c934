package fsm

import (
	"fmt"
	"slices"
	"strings"
)

// reportTimers finds rows that re-enter a state sooner than another row's time in it can run out.
func (a *analysis) reportTimers() {
	slowest := make([]*edge, len(a.states)) // by source
	for _, s := range a.states {
		for _, e := range s.edges {
			if a.fates[e] == live && e.wait() > 0 && (slowest[s.id] == nil || e.wait() > slowest[s.id].wait()) {
				slowest[s.id] = e
			}
		}
	}
	for _, r := range a.rows {
		for _, e := range r.edges {
			if victim := a.resetBy(e, slowest); victim != nil {
				a.report(TimerReset, r.name, a.chart.Rows[r.id].At.Pos,
					"row %q is a self-transition: while its guard holds it keeps resetting the timer that row %q waits for in %q",
					r.name, victim.name, victim.source.name)
				break
			}
		}
	}
}

func (a *analysis) resetBy(e *edge, slowest []*edge) *edge {
	if len(e.events) > 0 || a.fates[e] != live || !a.reached[e.source.id] || e.hold != nil && !e.hold.fixed {
		return nil
	}
	for _, leaf := range a.endsOf(e) {
		if !e.source.contains(leaf) || e.guard.involves(opInState, opTimeSince) { // such a guard can tell that it has fired
			continue
		}
		for s := leaf; s != e.domain; s = s.parent {
			if victim := slowest[s.id]; victim != nil && victim.wait() > e.wait() &&
				a.solver.possible(a.assumed, a.solver.guard(e.guard, e.source, true), a.solver.guard(victim.guard, victim.source, true)) {
				return victim
			}
		}
	}
	return nil
}

// wait is how long a row's source must have been active before some clause of it can let it fire.
func (r *row) wait() (wait float64) {
	if r.guard.timed {
		r.guard.walk(func(part *expr) bool {
			if s := part.asSpan(); part.op.compares() && s.subject.op == opTimeInState && !s.negated {
				wait = max(wait, s.low)
			}
			return part.timed
		})
	}
	if r.hold != nil && r.hold.fixed {
		wait += r.hold.value
	}
	return wait
}

// spinSearch follows rows from one leaf for as long as the same facts could fire them all.
type spinSearch struct {
	*analysis
	path    []*edge
	leaves  []*state // where each edge of the path starts
	onPath  []bool   // by state
	budget  int
	trials  int
	already map[string]bool
}

// Bounds on the search for spins.
const (
	spinEffort        = 400_000 // in formulas looked at, for any chart
	spinEffortPerLeaf = 2_000
	maxSpinTrials     = 64
	maxSpins          = 8
)

func (a *analysis) reportSpins() {
	frozen := newLogic(a.Machine)
	frozen.frozen = true
	a.reason(frozen)
	search := spinSearch{analysis: a, onPath: make([]bool, len(a.states)), already: map[string]bool{}}
	spare := spinEffort
	for _, s := range a.states {
		if a.reached[s.id] && s.leaf() {
			share := spare / 2
			search.budget = spinEffortPerLeaf + share
			search.extend(s, nil)
			spare -= share - min(max(search.budget, 0), share)
		}
	}
}

// extend tries each row out of leaf, given the formulas of the path so far. A cycle
// is found from its first state in document order only.
func (s *spinSearch) extend(leaf *state, formulas []*formula) {
	s.leaves, s.onPath[leaf.id] = append(s.leaves, leaf), true
	defer func() { s.leaves, s.onPath[leaf.id] = s.leaves[:len(s.leaves)-1], false }()
	first := s.leaves[0]
	for tier := leaf; tier != nil; tier = tier.parent {
		for _, e := range tier.edges {
			if s.budget--; s.budget <= 0 || s.trials == maxSpinTrials || len(s.already) == maxSpins {
				return
			}
			if len(e.events) > 0 || e.hold != nil || s.fates[e] != live {
				continue
			}
			for _, next := range s.endsOf(e) {
				if closes := next == first && leaf != first; closes || next.id > first.id && !s.onPath[next.id] {
					s.follow(e, next, slices.Concat(formulas, s.demands(e, leaf)))
				}
			}
		}
	}
}

// demands returns what it takes for e to be the edge that fires in leaf, leaving out what is certain.
func (s *spinSearch) demands(e *edge, leaf *state) []*formula {
	if f := allOf(append(s.declining(e.rivals(leaf, noEvent)), s.solver.guard(e.guard, e.source, true))...); f != certain {
		return []*formula{f}
	}
	return nil
}

func (s *spinSearch) follow(e *edge, next *state, formulas []*formula) {
	s.path = append(s.path, e)
	defer func() { s.path = s.path[:len(s.path)-1] }()
	s.solver.effort = s.budget
	solved := s.solver.solve(append(slices.Clip(formulas), s.assumed))
	s.budget = s.solver.effort
	if solved && next == s.leaves[0] {
		s.try()
	}
	if s.solver.undo(0); solved && next != s.leaves[0] {
		s.extend(next, formulas)
	}
}

// try reports the path if the machine really goes round it, with the solver's example.
func (s *spinSearch) try() {
	names := namesOf(s.leaves)
	key := strings.Join(slices.Sorted(slices.Values(names)), "\n")
	if s.already[key] {
		return
	}
	s.trials++
	in, facts := s.blank(), s.NewFacts()
	in.descend(s.root, s.leaves[:1])
	involved := s.solver.example(scene{in, facts, s.leaves[0]})
	if len(in.Unmet(facts)) > 0 || !s.goesRound(in, facts) {
		return
	}
	s.already[key] = true
	example, values := map[string]Datum{}, []string{}
	for _, id := range involved {
		value := s.Datum(facts, id)
		if example[s.chart.Facts[id].Name] = value; facts[id] != s.defaults[id] {
			values = append(values, s.chart.Facts[id].Name+"="+value.exact())
		}
	}
	when := "the facts stay at their defaults"
	if len(values) > 0 {
		when = "the facts stay the same, for example " + strings.Join(values, " ")
	}
	rows := make([]string, len(s.path))
	for i, e := range s.path {
		rows[i] = e.name
	}
	s.findings = append(s.findings, Finding{
		Kind: Spin, Subject: names[0], At: s.chart.Rows[s.path[0].id].At.Pos, Example: example,
		Message: fmt.Sprintf("the cycle %s -> %s (rows %s) spins while %s", strings.Join(names, " -> "), names[0], strings.Join(rows, ", "), when),
	})
}

// goesRound steps the machine for several laps, since a cool-down only shows on the second.
func (s *spinSearch) goesRound(in *Instance, facts Facts) bool {
	const laps = 3
	var fired rowLog
	in.Listen(&fired)
	for i := range laps * len(s.path) {
		fired.rows = fired.rows[:0]
		if in.Step(0, facts) != nil || !slices.Contains(fired.rows, s.path[i%len(s.path)].id) {
			return false
		}
	}
	return true
}
