package fsm

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Explanation says what an instance would do with some facts, and why.
type Explanation struct {
	State  []string                `json:"state"`
	Scores map[string]ScoreAccount `json:"scores"`
	Rows   []RowAccount            `json:"rows"` // out of the active states, in order of priority
}

// ScoreAccount is a score's total and what each term added.
type ScoreAccount struct {
	Total Datum            `json:"total"`
	Terms map[string]Datum `json:"terms"`
	Items []ScoreItem      `json:"items"` // in the chart's order
}

// ScoreItem is one term's part in a score.
type ScoreItem struct {
	Name   string  `json:"name"`
	Per    Datum   `json:"per"`
	Points float64 `json:"points"`
	Worth  Datum   `json:"worth"`
	At     Pos     `json:"at,omitzero"` // where the points were set
}

// Verdict is what becomes of a row.
type Verdict string

// The verdicts.
const (
	Fires      Verdict = "fires"
	Outranked  Verdict = "outranked"   // it could fire, but another row comes first
	Waiting    Verdict = "waiting"     // its guard holds, but not yet for long enough
	NeedsEvent Verdict = "needs_event" // its guard holds, but its event has not come
	Blocked    Verdict = "blocked"     // its guard is false
)

// RowAccount is one row, tried.
type RowAccount struct {
	Name    string   `json:"name"`
	From    string   `json:"from"`
	To      []string `json:"to"`
	Events  []string `json:"events,omitempty"`
	Verdict Verdict  `json:"verdict"`
	Why     string   `json:"why"`               // the reason for the verdict, on one line
	Clauses []Clause `json:"clauses,omitempty"` // what the guard joins with "and"
	Params  []string `json:"params,omitempty"`  // that the row depends on
	At      Pos      `json:"at,omitzero"`
}

// Clause is a part of a guard, with its actual values.
type Clause struct {
	Text   string           `json:"text"`
	Filled string           `json:"filled"` // Text with each name's value after it
	Holds  bool             `json:"holds"`
	Values map[string]Datum `json:"values,omitempty"`
	Parts  []Clause         `json:"parts,omitempty"` // of an "or", or of a named condition
}

// Explain tries every row out of the active states at the time of the last step,
// and changes nothing. With events, the verdicts are those of the selection for the
// first event that moves the instance, if one does.
func (in *Instance) Explain(facts Facts, events ...EventID) Explanation {
	out := Explanation{State: in.LeafNames(), Scores: in.Scores(facts), Rows: []RowAccount{}}
	trial, _ := in.machine.Adopt(in, facts)
	trial.runTimers(facts)
	var chosen []*edge
	for _, event := range append(slices.Clone(events), noEvent) {
		if chosen = trial.choose(nil, facts, event); len(chosen) > 0 {
			break
		}
	}
	for _, e := range trial.edgesByPriority() {
		out.Rows = append(out.Rows, e.account(scene{trial, facts, e.source}, events, chosen))
	}
	return out
}

// Scores itemises every score.
func (in *Instance) Scores(facts Facts) map[string]ScoreAccount {
	accounts := make(map[string]ScoreAccount, len(in.machine.scores))
	for n, score := range in.machine.scores {
		result := score.table.Itemise(scene{in: in, facts: facts})
		// Totals count to within 1e-9, so the noise of binary sums is not shown.
		tidy := func(x float64) Datum { return Datum{Type: Number, Number: roundOff(x)} }
		account := ScoreAccount{Total: tidy(result.Total), Terms: map[string]Datum{}}
		for i, item := range result.Items {
			account.Terms[item.Name] = tidy(item.Worth)
			at := in.machine.chart.Scores[n].Terms[i].PointsAt
			account.Items = append(account.Items, ScoreItem{item.Name, score.args[i].datum(item.Per), item.Points, tidy(item.Worth), at})
		}
		accounts[score.name] = account
	}
	return accounts
}

// Unmet names the chart's assumptions that the facts break.
func (in *Instance) Unmet(facts Facts) (names []string) {
	for i, assumption := range in.machine.assumptions {
		if assumption.eval(scene{in: in, facts: facts}) == 0 {
			names = append(names, in.machine.chart.Assume[i].Name)
		}
	}
	return names
}

func roundOff(x float64) float64 {
	if math.Abs(x) < 1e3 {
		return unsigned(math.Round(x*1e12) / 1e12)
	}
	return x
}

// edgesByPriority lists the edges out of the active states: those with events, then
// the others, each with interrupts first and then from the innermost source outwards.
func (in *Instance) edgesByPriority() []*edge {
	var edges []*edge
	for i, leaf := range in.leaves {
		for s := leaf; s.parent != nil && (i+1 == len(in.leaves) || !s.contains(in.leaves[i+1])); s = s.parent {
			edges = append(edges, s.edges...)
		}
	}
	rank := func(e *edge) int { return int(2*truth(len(e.events) == 0) + truth(!e.interrupt)) }
	slices.SortStableFunc(edges, func(a, b *edge) int { return rank(a) - rank(b) })
	return edges
}

func (e *edge) account(s scene, events []EventID, chosen []*edge) RowAccount {
	decl := &s.in.machine.chart.Rows[e.id]
	account := RowAccount{Name: e.name, From: e.source.name, To: namesOf(e.targets), Events: decl.Events, At: decl.At.Pos}
	e.visitParams(map[*expr]bool{}, func(name string) { account.Params = append(account.Params, name) })
	if e.guard != always {
		for _, clause := range e.guard.joined(opAnd) {
			account.Clauses = append(account.Clauses, clause.clause(s))
		}
	}
	switch {
	case slices.Contains(chosen, e):
		account.Verdict, account.Why = Fires, e.reason(s, events)
	case e.guard.eval(s) == 0:
		account.Verdict, account.Why = Blocked, "needs "+e.guard.cause(s, true)
	case len(e.events) > 0 && !slices.ContainsFunc(events, func(id EventID) bool { return slices.Contains(e.events, id) }):
		account.Verdict, account.Why = NeedsEvent, "needs the event "+strings.Join(decl.Events, " or ")
	case e.hold != nil && !e.ripe(s):
		account.Verdict = Waiting
		account.Why = fmt.Sprintf("has held for %v of %s", e.hold.datum(s.in.now-s.in.stamps[e.timer]), e.hold.filled(s))
	default:
		winner := chosen[max(0, slices.IndexFunc(chosen, e.conflicts))]
		account.Verdict, account.Why = Outranked, winner.name+" comes first"
	}
	return account
}

// Reason says on one line why a row fires, with the actual values. Call it from
// [Listener.Fired], with the step's facts and events.
func (in *Instance) Reason(id RowID, facts Facts, events ...EventID) string {
	for _, e := range in.machine.rows[id].edges {
		if in.inside(e.source) {
			return e.reason(scene{in, facts, e.source}, events)
		}
	}
	return ""
}

func (e *edge) reason(s scene, events []EventID) string {
	var parts []string
	if len(e.events) > 0 {
		came := max(0, slices.IndexFunc(e.events, func(id EventID) bool { return slices.Contains(events, id) }))
		parts = append(parts, "event "+s.in.machine.chart.Events[e.events[came]])
	}
	if e.guard != always {
		parts = append(parts, e.guard.cause(s, true))
	}
	if e.hold != nil {
		parts = append(parts, "for "+e.hold.filled(s))
	}
	if len(parts) == 0 {
		return "no guard"
	}
	return strings.Join(parts, ", ")
}

// cause prints the parts of a guard that decide whether it is as wanted: those
// that make it so or, if it is not, those that it lacks.
func (e *expr) cause(s scene, wanted bool) string {
	switch e = e.body(); e.op {
	case opNot:
		return e.args[0].cause(s, !wanted)
	case opAnd, opOr:
		return e.jointCause(s, wanted)
	}
	if opposite, compares := opposites[e.op]; compares && !wanted {
		if reversed := apply(opposite, Bool, e.args...); reversed.eval(s) != e.eval(s) { // as it is unless a side is NaN
			return reversed.filled(s)
		}
	}
	text := e.filled(s)
	if e.op.named() {
		text = e.name
	}
	if wanted {
		return text
	}
	return "not " + text
}

func (e *expr) jointCause(s scene, wanted bool) string {
	holds, parts := e.eval(s) != 0, e.joined(e.op)
	if holds == (e.op == opOr) { // one part settles it
		i := slices.IndexFunc(parts, func(part *expr) bool { return part.eval(s) != 0 == holds })
		return parts[i].cause(s, wanted)
	}
	// What the parameters settle is the same at every step, and so tells nothing.
	if !e.fixed {
		parts = slices.DeleteFunc(parts, func(part *expr) bool { return part.fixed })
	}
	causes := make([]string, len(parts))
	for i, part := range parts {
		causes[i] = part.cause(s, wanted)
	}
	if holds == wanted {
		return strings.Join(causes, " and ")
	}
	return strings.Join(causes, ", or ")
}

func (e *expr) datum(x float64) Datum { return datum(e.typ, e.choices, x) }

// filled prints the expression with each name's value after it.
func (e *expr) filled(s scene) string {
	return e.print(func(part *expr) string {
		if !part.op.named() {
			return ""
		}
		return fmt.Sprintf("%s (%v)", part.name, part.datum(part.eval(s)))
	})
}

func (e *expr) clause(s scene) Clause {
	clause := Clause{Text: e.String(), Filled: e.filled(s), Holds: e.eval(s) != 0, Values: map[string]Datum{}}
	e.walk(func(part *expr) bool {
		if part.op.named() {
			clause.Values[part.name] = part.datum(part.eval(s))
		}
		return !part.op.named()
	})
	inner := e
	for inner.op == opNot {
		inner = inner.args[0]
	}
	var parts []*expr
	switch body := inner.body(); {
	case body.op == opAnd || body.op == opOr:
		parts = body.joined(body.op)
	case body != inner:
		parts = []*expr{body}
	}
	for _, part := range parts {
		clause.Parts = append(clause.Parts, part.clause(s))
	}
	return clause
}
