package fsm

import (
	"fmt"
	"math"
	"slices"
)

// interval is the numbers from low to high. It is empty if low is the greater.
type interval struct{ low, high float64 }

var unbounded = interval{math.Inf(-1), math.Inf(1)}

func (a interval) meet(b interval) interval { return interval{max(a.low, b.low), min(a.high, b.high)} }

func (a interval) empty() bool { return a.low > a.high }

func (a interval) has(x float64) bool { return a.low <= x && x <= a.high }

// variable is a quantity that guards test: a fact, or something worked out from facts.
type variable struct {
	of       *expr // nil for one that stands for something outside the facts
	integral bool
	interval // what it can still be
}

// formula is a guard as the solver sees it: a variable within an interval, or all or any of some parts.
type formula struct {
	subject *variable
	interval
	parts []*formula
	all   bool
}

var (
	certain    = &formula{all: true}
	impossible = &formula{}
)

func allOf(parts ...*formula) *formula { return join(true, certain, impossible, parts) }

func anyOf(parts ...*formula) *formula { return join(false, impossible, certain, parts) }

func join(all bool, neutral, decisive *formula, parts []*formula) *formula {
	var kept []*formula
	for _, part := range parts {
		switch part {
		case decisive:
			return decisive
		case neutral:
		default:
			kept = append(kept, part)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return &formula{all: all, parts: kept}
}

// logic turns guards into formulas. Expressions of the same structure share a
// variable, even if they come from two machines with the same facts.
type logic struct {
	facts     []Decl
	frozen    bool // no time passes
	shapes    map[string]int
	shapeOf   map[placed]int
	variables map[int]*variable
	formulas  map[question]*formula
}

// placed is an expression with its row's source, where that matters.
type placed struct {
	*expr
	source StateID
}

func place(e *expr, source *state) placed {
	if e.timed {
		return placed{e, source.id}
	}
	return placed{expr: e}
}

type question struct {
	placed
	want bool
}

func newLogic(m *Machine) *logic {
	return &logic{
		facts: m.chart.Facts, shapes: map[string]int{}, shapeOf: map[placed]int{},
		variables: map[int]*variable{}, formulas: map[question]*formula{},
	}
}

func (l *logic) intern(description string) int {
	if _, known := l.shapes[description]; !known {
		l.shapes[description] = len(l.shapes)
	}
	return l.shapes[description]
}

// shape numbers an expression by what it computes.
func (l *logic) shape(e *expr, source *state) int {
	at := place(e.body(), source)
	if number, known := l.shapeOf[at]; known {
		return number
	}
	description := fmt.Sprint(at.op, at.name, at.source)
	for i, arg := range at.args {
		description += fmt.Sprint(" ", l.shape(arg, source))
		if at.op == opScore {
			description += fmt.Sprint("x", at.table[i].Points)
		}
	}
	if at.fixed {
		description = fmt.Sprint("=", at.value)
	}
	l.shapeOf[at] = l.intern(description)
	return l.shapeOf[at]
}

func (l *logic) variable(e *expr, source *state) *variable {
	number := l.shape(e, source)
	v := l.variables[number]
	if v == nil {
		v = &variable{of: e.body(), integral: e.integral || e.typ == Bool, interval: l.bounds(e)}
		l.variables[number] = v
	}
	return v
}

// outside returns a whole-numbered variable that no fact decides.
func (l *logic) outside(name string, within interval) *variable {
	number := l.intern(name)
	if l.variables[number] == nil {
		l.variables[number] = &variable{integral: true, interval: within}
	}
	return l.variables[number]
}

// guard is the formula for "e is as wanted". It must not be called while the solver is at work.
func (l *logic) guard(e *expr, source *state, want bool) *formula {
	q := question{place(e.body(), source), want}
	if l.formulas[q] == nil {
		l.formulas[q] = l.translate(q.expr, source, want)
	}
	return l.formulas[q]
}

func (l *logic) translate(e *expr, source *state, want bool) *formula {
	switch {
	case e.fixed && e.value != 0 == want:
		return certain
	case e.fixed:
		return impossible
	case e.op == opNot:
		return l.guard(e.args[0], source, !want)
	case e.op == opAnd || e.op == opOr:
		var parts []*formula
		for _, part := range e.joined(e.op) {
			parts = append(parts, l.guard(part, source, want))
		}
		if (e.op == opAnd) == want {
			return allOf(parts...)
		}
		return anyOf(parts...)
	}
	s := e.asSpan()
	if e.op.compares() && !e.args[0].fixed && !e.args[1].fixed {
		s = l.difference(e, source)
	}
	v := l.variable(s.subject, source)
	if s.negated != want {
		return v.within(interval{s.low, s.high})
	}
	var ways []*formula
	if finite(s.low) {
		ways = append(ways, v.within(interval{unbounded.low, math.Nextafter(s.low, unbounded.low)}))
	}
	if finite(s.high) {
		ways = append(ways, v.within(interval{math.Nextafter(s.high, unbounded.high), unbounded.high}))
	}
	if s.subject.typ == Number && s.subject.involves(opDiv, opTimeSince) && s.subject.op != opTimeSince { // NaN lies in no interval
		ways = append(ways, l.outside(fmt.Sprint("NaN ", l.shape(s.subject, source)), interval{0, 1}).within(interval{1, 1}))
	}
	return anyOf(ways...)
}

// difference compares two varying sides by what one exceeds the other, so that "a < b" and "b <= a" share a variable.
func (l *logic) difference(e *expr, source *state) span {
	o, a, b := e.op, e.args[0], e.args[1]
	if l.shape(a, source) > l.shape(b, source) {
		o, a, b = mirrored(o), b, a
	}
	return spanOf(o, apply(opSub, Number, a, b), 0, e.slack())
}

func (v *variable) within(limits interval) *formula {
	if v.integral {
		limits = interval{math.Ceil(limits.low), math.Floor(limits.high)}
	}
	switch common := v.meet(limits); {
	case common.empty():
		return impossible
	case common == v.interval && (v.of == nil || !v.of.involves(opDiv)):
		return certain
	}
	return &formula{subject: v, interval: limits}
}

// involves reports whether any of the operations is part of e.
func (e *expr) involves(ops ...op) bool {
	return e.has(func(part *expr) bool { return slices.Contains(ops, part.op) })
}

func (e *expr) has(match func(*expr) bool) (found bool) {
	e.walk(func(part *expr) bool {
		found = found || match(part)
		return !found
	})
	return found
}

// bounds returns an interval that holds every value of e, given what its facts can still be.
func (l *logic) bounds(e *expr) interval {
	switch e = e.body(); {
	case e.fixed && !math.IsNaN(e.value):
		return interval{e.value, e.value}
	case e.op == opFact:
		return l.factBounds(e)
	case e.typ == Bool:
		return interval{0, 1}
	case e.op == opTimeInState && l.frozen:
		return interval{}
	case e.op == opTimeInState || e.op == opTimeSince:
		return interval{0, unbounded.high}
	case e.fixed:
		return unbounded
	case e.op == opScore:
		var total interval
		for i, term := range e.table {
			total = combine(opAdd, total, combine(opMul, l.bounds(e.args[i]), interval{term.Points, term.Points}))
		}
		const noise = tolerance / 16 // of adding in another order
		return interval{total.low - noise, total.high + noise}
	}
	a := l.bounds(e.args[0])
	switch e.op {
	case opNeg:
		return interval{-a.high, -a.low}
	case opAbs:
		return interval{max(a.low, -a.high, 0), max(-a.low, a.high)}
	}
	for _, arg := range e.args[1:] {
		a = combine(e.op, a, l.bounds(arg))
	}
	return a
}

func (l *logic) factBounds(e *expr) interval {
	if v := l.variables[l.shape(e, nil)]; v != nil {
		return v.interval
	}
	decl := l.facts[e.fact]
	if decl.Type == Choice {
		return interval{0, float64(len(decl.Of) - 1)}
	}
	low, high := decl.Range()
	return interval{low, high}
}

// combine relies on each operation taking its extremes at the corners.
func combine(o op, a, b interval) interval {
	if o == opDiv && b.has(0) {
		return unbounded
	}
	out := interval{unbounded.high, unbounded.low}
	for _, x := range [...]float64{a.low, a.high} {
		for _, y := range [...]float64{b.low, b.high} {
			corner := lowerBinary(o, func(scene) float64 { return x }, func(scene) float64 { return y })(scene{})
			if o == opMul && (x == 0 || y == 0) {
				corner = 0
			}
			if !math.IsNaN(corner) {
				out = interval{min(out.low, corner), max(out.high, corner)}
			}
		}
	}
	if out.empty() {
		return unbounded
	}
	return out
}
