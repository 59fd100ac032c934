package fsm

import (
	"fmt"
	"slices"
	"strings"
)

// FindingKind is a sort of flaw that analysis finds.
type FindingKind string

// The kinds of finding. All are warnings, except for Off.
const (
	Unreachable FindingKind = "unreachable"  // no row that can fire leads to a state
	DeadEnd     FindingKind = "dead_end"     // none leads out of it
	NeverFires  FindingKind = "never_fires"  // no facts satisfy a row's guard
	Shadowed    FindingKind = "shadowed"     // whenever they do, an earlier row fires
	UnusedParam FindingKind = "unused_param" // neither a guard nor the game reads it
	TimerReset  FindingKind = "timer_reset"  // a row back to its own state keeps another's time from running out
	Spin        FindingKind = "spin"         // states follow each other round while the facts stay the same
	Off         FindingKind = "switched_off" // a row or state that a parameter's value takes out of play on purpose
)

// Finding is something that is legal in a chart but probably not meant.
type Finding struct {
	Kind    FindingKind      `json:"kind"`
	Subject string           `json:"subject"` // the state, row or parameter
	Message string           `json:"message"`
	At      Pos              `json:"at,omitzero"`
	Example map[string]Datum `json:"example,omitempty"` // of a spin: facts that keep it going, the others being at their defaults
}

// Analyse looks for flaws, with the parameters at their values and the facts anywhere
// within their ranges and the chart's assumptions. Each finding is proved, or was
// seen to happen. The effort is in proportion to the chart, so a flaw that takes
// intricate arithmetic or hundreds of rows to show may be missed.
func (m *Machine) Analyse() []Finding {
	a := newAnalysis(m)
	a.judgeRows()
	a.reached = a.reach(live)
	a.reportStates()
	a.reportRows()
	a.reportTimers()
	a.reportSpins()
	a.reportParams()
	return a.findings
}

// SwitchedOff reports whether a parameter's value keeps a row from ever firing.
func (m *Machine) SwitchedOff(id RowID) bool {
	e := m.rows[id].edges[0]
	return (&solver{logic: newLogic(m)}).switchedOff(e.guard, e.source)
}

// fate is what can become of an edge, from the best to the worst.
type fate uint8

const (
	live fate = iota
	off
	shadowed
	unsatisfiable
)

type analysis struct {
	*Machine
	solver   solver
	assumed  *formula
	scratch  *Instance
	fates    map[*edge]fate
	ends     map[*edge][]*state
	reached  []bool // by state
	findings []Finding
}

func newAnalysis(m *Machine) *analysis {
	a := &analysis{Machine: m, scratch: m.blank(), fates: map[*edge]fate{}, ends: map[*edge][]*state{}}
	a.reason(newLogic(m))
	return a
}

func (a *analysis) reason(with *logic) {
	a.solver, a.assumed = solver{logic: with}, certain
	for _, assumption := range a.assumptions {
		a.assumed = allOf(a.assumed, with.guard(assumption, nil, true))
	}
}

func (a *analysis) report(kind FindingKind, subject string, at Pos, format string, args ...any) {
	a.findings = append(a.findings, Finding{Kind: kind, Subject: subject, At: at, Message: fmt.Sprintf(format, args...)})
}

// switchedOff reports whether a parameter keeps a guard from ever holding, in a way
// that looks meant: its clause cannot hold by itself, or it is 0 or at an end of its
// range. Other values that make clauses contradict each other look like a mistake.
func (s *solver) switchedOff(guard *expr, source *state) bool {
	if s.settles(guard, source, true) {
		return true
	}
	var rest []*formula
	clauses := guard.clauses()
	for _, clause := range clauses {
		if !clause.has(func(part *expr) bool { return part.extreme }) {
			rest = append(rest, s.guard(clause, source, true))
		}
	}
	return len(rest) < len(clauses) && !s.possible(s.guard(guard, source, true)) && s.possible(rest...)
}

// clauses returns what e joins with "and", also within the conditions that it names.
func (e *expr) clauses() []*expr {
	if e = e.body(); e.op != opAnd {
		return []*expr{e}
	}
	return append(e.args[0].clauses(), e.args[1].clauses()...)
}

// settles reports whether a parameter, in a single clause, keeps e from being as wanted.
func (l *logic) settles(e *expr, source *state, want bool) bool {
	if l.guard(e, source, want) != impossible {
		return false
	}
	switch e = e.body(); e.op {
	case opNot:
		return l.settles(e.args[0], source, !want)
	case opAnd, opOr:
		return l.settles(e.args[0], source, want) || l.settles(e.args[1], source, want)
	}
	return e.involves(opParam, opScore)
}

func (a *analysis) judgeRows() {
	for _, r := range a.rows {
		for _, e := range r.edges {
			a.fates[e] = a.judge(e)
		}
	}
}

func (a *analysis) judge(e *edge) fate {
	const mostLeaves = 64
	guard := a.solver.guard(e.guard, e.source, true)
	if a.solver.switchedOff(e.guard, e.source) {
		return off
	}
	verdict, tried := shadowed, 0
	for _, leaf := range a.states[e.source.id : e.source.last+1] {
		if !a.IsLeaf(leaf.id) {
			continue
		}
		for _, event := range e.triggers() {
			rivals := e.rivals(leaf, event)
			if tried++; tried > mostLeaves || a.solver.possible(append(a.declining(rivals), guard, a.assumed)...) {
				return live
			}
			if a.solver.possible(append(a.declining(slices.DeleteFunc(rivals, a.switchedOn)), guard, a.assumed)...) {
				verdict = off
			}
		}
	}
	if !a.solver.possible(guard, a.assumed) {
		return unsatisfiable
	}
	return verdict
}

// switchedOn reports whether it is by a personality's choice that an edge can fire, or always does.
func (a *analysis) switchedOn(e *edge) bool {
	return a.solver.settles(e.guard, e.source, false) || e.guard.has(func(part *expr) bool { return part.op == opParam && part.typ != Number })
}

func (r *row) triggers() []EventID {
	if len(r.events) == 0 {
		return []EventID{noEvent}
	}
	return r.events
}

// rivals lists edges that a selection in a leaf tries before e, and that fire as soon as their guards hold.
func (e *edge) rivals(leaf *state, event EventID) (rivals []*edge) {
	const mostLookedAt = 256
	for _, interrupts := range [...]bool{true, false} {
		looked := 0
		for s := leaf; s != nil; s = s.parent {
			for _, other := range s.edges[:min(len(s.edges), mostLookedAt-looked)] {
				if looked++; other.interrupt != interrupts {
					continue
				}
				if other == e {
					return rivals
				}
				if other.hold == nil && slices.Contains(other.triggers(), event) {
					rivals = append(rivals, other)
				}
			}
		}
		if e.interrupt {
			break
		}
	}
	return rivals
}

// declining returns the formulas for none of the edges' guards holding.
func (a *analysis) declining(edges []*edge) []*formula {
	formulas := make([]*formula, len(edges), len(edges)+2)
	for i, e := range edges {
		formulas[i] = a.solver.guard(e.guard, e.source, false)
	}
	return formulas
}

func (a *analysis) landing(within *state, targets []*state) []*state {
	return slices.Clone(a.scratch.landing(within, targets))
}

func (a *analysis) endsOf(e *edge) []*state {
	if a.ends[e] == nil {
		a.ends[e] = a.landing(e.domain, e.targets)
	}
	return a.ends[e]
}

// reach marks the states that edges of a fate no worse than worst lead to.
func (a *analysis) reach(worst fate) []bool {
	reached := make([]bool, len(a.states))
	for queue := a.landing(a.root, nil); len(queue) > 0; queue = queue[1:] {
		for s := queue[0]; s != a.root && !reached[s.id]; s = s.parent {
			reached[s.id] = true
			for _, e := range s.edges {
				if a.fates[e] <= worst {
					queue = append(queue, a.endsOf(e)...)
				}
			}
			if slices.ContainsFunc(s.parent.markers, func(marker *state) bool { return marker.history == Shallow }) {
				queue = append(queue, a.landing(s, nil)...)
			}
		}
	}
	return reached
}

func (a *analysis) reportStates() {
	meant, leavable := a.reach(off), a.leavable()
	for _, s := range a.states {
		outermost := func(reached []bool) bool { return !reached[s.id] && (s.parent == a.root || reached[s.parent.id]) }
		switch at := s.decl.At.Pos; {
		case s.history != "":
		case outermost(meant):
			a.report(Unreachable, s.name, at, "state %q is unreachable: no row that can fire leads to it", s.name)
		case meant[s.id] && outermost(a.reached):
			a.report(Off, s.name, at, "state %q is switched off", s.name)
		case a.reached[s.id] && s.leaf() && !leavable[s.id] && s.hasAlternative():
			a.report(DeadEnd, s.name, at, "state %q is a dead end: no row that can fire leads out of it", s.name)
		}
	}
}

// hasAlternative reports whether anything else could be active in a state's place, within its region.
func (s *state) hasAlternative() bool {
	for tier := s.parent; tier != nil && !tier.parallel; tier = tier.parent {
		if len(tier.children) > 1 {
			return true
		}
	}
	return false
}

// leavable marks the states that some row leaves for good.
func (a *analysis) leavable() []bool {
	leavable := make([]bool, len(a.states))
	for e, fate := range a.fates {
		if fate != live || !a.reached[e.source.id] || e.source.leaf() && slices.Contains(a.endsOf(e), e.source) {
			continue
		}
		leavable[e.source.id] = true
		for s := e.source; s != e.domain; s = s.parent {
			leavable[s.id] = leavable[s.id] || s.parallel // the other regions are left too
		}
	}
	for _, s := range a.states {
		leavable[s.id] = leavable[s.id] || s.parent != a.root && leavable[s.parent.id]
	}
	return leavable
}

func (a *analysis) reportRows() {
	for _, r := range a.rows {
		var best *edge
		for _, e := range r.edges {
			if (a.reached[e.source.id] || a.fates[e] == unsatisfiable) && (best == nil || a.fates[e] < a.fates[best]) {
				best = e
			}
		}
		switch at := a.chart.Rows[r.id].At.Pos; {
		case best == nil || a.fates[best] == live:
		case a.fates[best] == off:
			a.report(Off, r.name, at, "row %q is switched off", r.name)
		case a.fates[best] == shadowed:
			a.report(Shadowed, r.name, at, "row %q is always shadowed: whenever it could fire, %s comes first", r.name, a.shadowOf(best))
		default:
			a.report(NeverFires, r.name, at, "row %q can never fire: no facts satisfy %s", r.name, r.guard.withValues(false))
		}
	}
}

// shadowOf names the rows that take an edge's turn in its first leaf.
func (a *analysis) shadowOf(e *edge) string {
	const mostNamed = 4
	guard := a.solver.guard(e.guard, e.source, true)
	var names []string
	for _, rival := range e.rivals(a.landing(e.source, nil)[0], e.triggers()[0]) {
		if !a.solver.possible(guard, a.assumed, a.solver.guard(rival.guard, rival.source, false)) {
			return fmt.Sprintf("%q", rival.name)
		}
		if len(names) <= mostNamed && a.solver.possible(guard, a.assumed, a.solver.guard(rival.guard, rival.source, true)) {
			names = append(names, fmt.Sprintf("%q", rival.name))
		}
	}
	if len(names) > mostNamed {
		names[mostNamed] = "another"
	}
	return strings.Join(names, " or ")
}

func (a *analysis) reportParams() {
	used, seen := map[string]bool{}, map[*expr]bool{}
	use := func(name string) { used[name] = true }
	for _, r := range a.rows {
		r.visitParams(seen, use)
	}
	for _, score := range a.scores {
		score.visitParams(seen, use)
	}
	for _, param := range a.chart.Params {
		if param.Type.Scalar() && !param.Game && !used[param.Name] {
			a.report(UnusedParam, param.Name, param.At, `parameter %q is unused: no row or score reads it (if the game does, declare it with "game: true")`, param.Name)
		}
	}
}
