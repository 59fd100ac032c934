package fsm

import (
	"math"

	"example.com/botd/scoring"
)

// tolerance is how near two score totals or two durations must be to count as equal.
const tolerance = 1e-9

type op uint8

const (
	opLiteral op = iota
	opParam
	opFact
	opScore     // args are the terms' quantities
	opCondition // args[0] is what the name stands for
	opTimeInState
	opTimeSince
	opInState
	opNeg
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opAbs
	opLess
	opAtMost
	opGreater
	opAtLeast
	opEqual
	opUnequal
	opNot
	opAnd
	opOr
)

func (o op) compares() bool { return o >= opLess && o <= opUnequal }

var opposites = map[op]op{opLess: opAtLeast, opAtMost: opGreater, opGreater: opAtMost, opAtLeast: opLess, opEqual: opUnequal, opUnequal: opEqual}

// named reports whether a reader sees the operation as a name with a value.
func (o op) named() bool { return o >= opParam && o <= opInState }

// scene is everything that an expression can read.
type scene struct {
	in     *Instance
	facts  Facts
	source *state // of the row being tried
}

// expr is a checked expression. It is immutable, and named ones are shared.
type expr struct {
	op      op
	typ     Type     // Bool, Number or Choice; Text for a quoted name
	choices []string // of a Choice
	args    []*expr
	name    string
	fact    FactID
	state   *state
	table   scoring.Table[scene]

	fixed    bool    // the parameters alone decide it
	value    float64 // if fixed
	loose    bool    // it involves a score or a duration
	timed    bool    // it reads time_in_state
	integral bool    // it only takes whole values
	extreme  bool    // a parameter that is 0 or at an end of its range
	size     int     // operations, with named expressions written out

	eval func(scene) float64
}

func constant(o op, t Type, name string, value float64) *expr {
	e := &expr{op: o, typ: t, name: name, size: 1, integral: value == math.Trunc(value)}
	e.fix(value)
	return e
}

func (e *expr) fix(value float64) {
	e.fixed, e.value = true, value
	e.eval = func(scene) float64 { return value }
}

// apply builds an operation, and folds it if the parameters alone decide it.
func apply(o op, t Type, args ...*expr) *expr {
	e := &expr{op: o, typ: t, args: args}
	e.finish()
	return e
}

func (e *expr) finish() {
	allFixed := true
	e.size, e.integral = 1, e.op != opDiv && e.op != opScore
	for _, arg := range e.args {
		e.size += arg.size
		e.loose = e.loose || arg.loose && arg.typ == Number
		e.timed = e.timed || arg.timed
		e.integral = e.integral && arg.integral
		allFixed = allFixed && arg.fixed
	}
	e.eval = e.lower()
	if allFixed {
		e.fix(e.eval(scene{}))
	}
	for _, arg := range e.args {
		if arg.fixed && (e.op == opAnd && arg.value == 0 || e.op == opOr && arg.value != 0) {
			e.fix(arg.value)
		}
	}
}

// never reports whether the parameters switch the expression off.
func (e *expr) never() bool { return e.fixed && e.value == 0 }

// body looks through the names of conditions.
func (e *expr) body() *expr {
	for e.op == opCondition {
		e = e.args[0]
	}
	return e
}

// walk visits e and, while visit returns true, what it is made of.
func (e *expr) walk(visit func(*expr) bool) {
	if visit(e) {
		for _, arg := range e.args {
			arg.walk(visit)
		}
	}
}

// lower turns an operation into a closure over those of its arguments.
func (e *expr) lower() func(scene) float64 {
	switch {
	case e.op == opScore:
		return lowerScore(e)
	case e.op == opCondition:
		return e.args[0].eval
	case e.op.compares():
		return lowerComparison(e)
	case len(e.args) == 1:
		return lowerUnary(e.op, e.args[0].eval)
	}
	return lowerChain(e.op, e.args)
}

func lowerUnary(o op, a func(scene) float64) func(scene) float64 {
	switch o {
	case opNeg:
		return func(s scene) float64 { return -a(s) }
	case opAbs:
		return func(s scene) float64 { return math.Abs(a(s)) }
	}
	return func(s scene) float64 { return truth(a(s) == 0) }
}

// lowerChain applies an operator to two or more arguments, from the left.
func lowerChain(o op, args []*expr) func(scene) float64 {
	chain := args[0].eval
	for _, arg := range args[1:] {
		chain = lowerBinary(o, chain, arg.eval)
	}
	return chain
}

func lowerBinary(o op, a, b func(scene) float64) func(scene) float64 {
	switch o {
	case opAdd:
		return func(s scene) float64 { return a(s) + b(s) }
	case opSub:
		return func(s scene) float64 { return a(s) - b(s) }
	case opMul:
		return func(s scene) float64 { return a(s) * b(s) }
	case opDiv:
		return func(s scene) float64 { return a(s) / b(s) }
	case opMin:
		return func(s scene) float64 { return min(a(s), b(s)) }
	case opMax:
		return func(s scene) float64 { return max(a(s), b(s)) }
	case opAnd:
		return func(s scene) float64 { return truth(a(s) != 0 && b(s) != 0) }
	}
	return func(s scene) float64 { return truth(a(s) != 0 || b(s) != 0) }
}

func lowerComparison(e *expr) func(scene) float64 {
	a, b, o, slack := e.args[0].eval, e.args[1].eval, e.op, e.slack()
	if x, y := e.args[0].fact, e.args[1].fact; e.args[0].op == opFact && e.args[1].op == opFact {
		return func(s scene) float64 { return truth(compare(o, s.facts[x], s.facts[y], 0)) }
	}
	return func(s scene) float64 { return truth(compare(o, a(s), b(s), slack)) }
}

func (e *expr) slack() float64 { return truth(e.loose) * tolerance }

// compare is what the six comparisons mean.
func compare(o op, a, b, slack float64) bool {
	switch o {
	case opLess:
		return a < b-slack
	case opAtMost:
		return a <= b+slack
	case opGreater:
		return a > b+slack
	case opAtLeast:
		return a >= b-slack
	}
	return (a >= b-slack && a <= b+slack) == (o == opEqual)
}

// span is a yes-or-no expression seen as "subject lies from low to high", or as its negation.
type span struct {
	subject   *expr
	low, high float64
	negated   bool
}

func (s span) holds(x float64) bool { return (x >= s.low && x <= s.high) != s.negated }

// asSpan isolates the varying side of a comparison with a fixed number. Any other
// expression is its own subject, which holds when it is not zero.
func (e *expr) asSpan() span {
	e = e.body()
	if e.op == opNot {
		s := e.args[0].asSpan()
		s.negated = !s.negated
		return s
	}
	if !e.op.compares() || e.args[0].fixed == e.args[1].fixed {
		return span{subject: e, negated: true}
	}
	o, subject, limit := e.op, e.args[0], e.args[1]
	if subject.fixed {
		o, subject, limit = mirrored(o), limit, subject
	}
	if !finite(limit.value) {
		return span{subject: e, negated: true}
	}
	return spanOf(o, subject.body(), limit.value, e.slack())
}

func spanOf(o op, subject *expr, limit, slack float64) span {
	s := span{subject: subject, low: math.Inf(-1), high: math.Inf(1)}
	switch o {
	case opLess:
		s.high = math.Nextafter(limit-slack, s.low)
	case opAtMost:
		s.high = limit + slack
	case opGreater:
		s.low = math.Nextafter(limit+slack, s.high)
	case opAtLeast:
		s.low = limit - slack
	default:
		s.low, s.high, s.negated = limit-slack, limit+slack, o == opUnequal
	}
	return s
}

// mirrored is the comparison that means the same with its sides swapped.
func mirrored(o op) op {
	switch o {
	case opLess:
		return opGreater
	case opAtMost:
		return opAtLeast
	case opGreater:
		return opLess
	case opAtLeast:
		return opAtMost
	}
	return o
}

// lowerScore sums the usual terms, a fact or a test of one, without a call for each.
func lowerScore(e *expr) func(scene) float64 {
	type weight struct {
		fact   FactID
		points float64
	}
	type bonus struct {
		weight
		when span
	}
	var weights []weight
	var bonuses []bonus
	var others scoring.Table[scene]
	for i, term := range e.table {
		per := e.args[i].body()
		switch when := per.asSpan(); {
		case term.Points == 0:
		case per.op == opFact:
			weights = append(weights, weight{per.fact, term.Points})
		case per.typ == Bool && when.subject.op == opFact:
			bonuses = append(bonuses, bonus{weight{when.subject.fact, term.Points}, when})
		default:
			others = append(others, term)
		}
	}
	return func(s scene) float64 {
		total := 0.0
		if len(others) > 0 {
			total = others.Total(s)
		}
		for _, w := range weights {
			total += s.facts[w.fact] * w.points
		}
		for i := range bonuses {
			if b := &bonuses[i]; b.when.holds(s.facts[b.fact]) {
				total += b.points
			}
		}
		return total
	}
}
