package fsm

import (
	"fmt"
	"math"
	"slices"
)

// Mutant is one small change to a chart, which a thorough test would notice.
type Mutant struct {
	At     Pos    `json:"at,omitzero"`
	Where  string `json:"where"`
	Change string `json:"change"`
	apply  func(*Chart)
}

// Apply returns a copy of the machine's chart, with whatever values, that has the change.
func (u Mutant) Apply(chart Chart) Chart {
	u.apply(&chart)
	return chart
}

// Mutants lists the changes to each comparison, to each threshold and to the order
// of each two rows that compete.
func (m *Machine) Mutants() (mutants []Mutant) {
	for i, score := range m.chart.Scores {
		for j, term := range score.Terms {
			mutants = append(mutants, site{term.PerAt, "term " + score.Name + "." + term.Name, func(c *Chart, text string) {
				c.Scores = slices.Clone(c.Scores)
				c.Scores[i].Terms = slices.Clone(c.Scores[i].Terms)
				c.Scores[i].Terms[j].Per = text
			}}.mutants(m.scores[i].args[j])...)
		}
	}
	for i, condition := range m.chart.Conditions {
		mutants = append(mutants, site{condition.At.Of(condition.Is), "condition " + condition.Name, func(c *Chart, text string) {
			c.Conditions = slices.Clone(c.Conditions)
			c.Conditions[i].Is = text
		}}.mutants(m.conditions[i].args[0])...)
	}
	for _, r := range m.rows {
		mutants = append(mutants, m.rowMutants(r)...)
	}
	return append(mutants, m.swaps()...)
}

func (m *Machine) rowMutants(r *row) []Mutant {
	decl := m.chart.Rows[r.id]
	edit := func(c *Chart) *Row {
		c.Rows = slices.Clone(c.Rows)
		return &c.Rows[r.id]
	}
	mutants := site{decl.At.Of(decl.When), "row " + r.name, func(c *Chart, text string) { edit(c).When = text }}.mutants(r.guard)
	if r.hold != nil {
		hold := site{decl.At.Of(decl.For), "row " + r.name, func(c *Chart, text string) { edit(c).For = text }}
		for _, factor := range []float64{1 + nudge, 1 - nudge} {
			changed := apply(opMul, Number, r.hold, constant(opLiteral, Number, "", factor)).String()
			mutants = append(mutants, hold.mutant("for "+r.hold.String(), "for "+changed, changed))
		}
	}
	return mutants
}

// site is a place in a chart that holds an expression.
type site struct {
	at    Pos
	where string
	set   func(*Chart, string)
}

func (s site) mutant(before, after, whole string) Mutant {
	return Mutant{At: s.at, Where: s.where, Change: fmt.Sprintf("`%s` changed to `%s`", before, after), apply: func(c *Chart) { s.set(c, whole) }}
}

func (s site) mutants(whole *expr) (mutants []Mutant) {
	whole.walk(func(part *expr) bool {
		for _, variant := range part.variants() {
			text := variant.String()
			mutants = append(mutants, s.mutant(part.String(), text, whole.print(func(e *expr) string {
				if e == part {
					return text
				}
				return ""
			})))
		}
		return !part.op.named()
	})
	return mutants
}

// nudge is the share by which a threshold is moved, unless whole numbers are compared.
const nudge = 0.1

var otherBoundary = map[op]op{opLess: opAtMost, opAtMost: opLess, opGreater: opAtLeast, opAtLeast: opGreater}

// variants returns a comparison with its boundary moved to the other side, reversed, and with its threshold moved.
func (e *expr) variants() (variants []*expr) {
	for _, others := range []map[op]op{otherBoundary, opposites} {
		if o, has := others[e.op]; has {
			variants = append(variants, apply(o, Bool, e.args...))
		}
	}
	if !e.op.compares() || e.args[0].typ != Number || e.args[0].fixed == e.args[1].fixed {
		return variants
	}
	side := int(truth(e.args[1].fixed))
	step := 1.0
	if !e.args[1-side].integral {
		step = max(roundOff(math.Abs(e.args[side].value)*nudge), nudge*nudge)
	}
	for _, o := range []op{opAdd, opSub} {
		if args := slices.Clone(e.args); finite(step) {
			args[side] = apply(o, Number, args[side], constant(opLiteral, Number, "", roundOff(step)))
			variants = append(variants, apply(e.op, Bool, args...))
		}
	}
	return variants
}

// swaps puts each row before the last earlier one of its source that answers the same trigger.
func (m *Machine) swaps() (mutants []Mutant) {
	type contest struct {
		source    *state
		event     EventID
		interrupt bool
	}
	last := map[contest]*row{}
	for _, r := range m.rows {
		var passed []*row
		for _, e := range r.edges {
			for _, event := range r.triggers() {
				key := contest{e.source, event, r.interrupt}
				if earlier := last[key]; earlier != nil && earlier != r && !slices.Contains(passed, earlier) {
					passed = append(passed, earlier)
				}
				last[key] = r
			}
		}
		for _, earlier := range passed {
			mutants = append(mutants, Mutant{
				At: m.chart.Rows[r.id].At.Pos, Where: "row " + r.name, Change: "moved before " + earlier.name,
				apply: func(c *Chart) {
					c.Rows = slices.Concat(c.Rows[:earlier.id], c.Rows[r.id:r.id+1], c.Rows[earlier.id:r.id], c.Rows[r.id+1:])
				},
			})
		}
	}
	return mutants
}

// ActsLike reports whether it can be proved that a mutant of this machine fires the
// same rows for all facts, so that no test could tell them apart by their moves.
func (m *Machine) ActsLike(mutant *Machine) bool {
	s := solver{logic: newLogic(m)}
	for i, source := range m.states {
		for _, e := range source.edges {
			twin := mutant.states[i].edges[slices.IndexFunc(mutant.states[i].edges, func(other *edge) bool { return other.name == e.name })]
			if s.differ(e, twin, s.wins) || e.hold != nil && (s.differ(e, twin, s.holds) || s.shape(e.hold, source) != s.shape(twin.hold, source)) {
				return false
			}
		}
	}
	return true
}

func (s *solver) differ(a, b *edge, in func(*edge, bool) *formula) bool {
	return !sameFormula(in(a, true), in(b, true)) && (s.possible(in(a, true), in(b, false)) || s.possible(in(b, true), in(a, false)))
}

func sameFormula(a, b *formula) bool {
	return a.subject == b.subject && a.interval == b.interval && a.all == b.all && slices.EqualFunc(a.parts, b.parts, sameFormula)
}

func (l *logic) holds(e *edge, want bool) *formula { return l.guard(e.guard, e.source, want) }

// wins is the formula for e being, or not being, the first enabled edge of its source.
func (l *logic) wins(e *edge, want bool) *formula {
	parts := []*formula{l.enabled(e, want)}
	for _, earlier := range e.source.edges[:slices.Index(e.source.edges, e)] {
		if earlier.interrupt == e.interrupt {
			parts = append(parts, l.enabled(earlier, !want))
		}
	}
	if want {
		return allOf(parts...)
	}
	return anyOf(parts...)
}

func (l *logic) enabled(e *edge, want bool) *formula {
	event := l.outside("event", unbounded)
	var triggered, untriggered []*formula
	for _, id := range e.triggers() {
		x := float64(id)
		triggered = append(triggered, event.within(interval{x, x}))
		untriggered = append(untriggered, anyOf(event.within(interval{unbounded.low, x - 1}), event.within(interval{x + 1, unbounded.high})))
	}
	ripe := l.outside("ripe "+e.name, interval{truth(e.hold == nil), 1}).within(interval{truth(want), truth(want)})
	if want {
		return allOf(l.holds(e, true), anyOf(triggered...), ripe)
	}
	return anyOf(l.holds(e, false), allOf(untriggered...), ripe)
}
