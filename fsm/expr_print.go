package fsm

import (
	"strconv"
	"strings"
)

var symbols = map[op]string{
	opNeg: "-", opAdd: "+", opSub: "-", opMul: "*", opDiv: "/", opMin: "min", opMax: "max", opAbs: "abs",
	opLess: "<", opAtMost: "<=", opGreater: ">", opAtLeast: ">=", opEqual: "==", opUnequal: "!=",
	opNot: "not", opAnd: "and", opOr: "or",
}

// tightness orders operations by how closely they bind.
func (o op) tightness() int {
	switch {
	case o == opOr:
		return 1
	case o == opAnd:
		return 2
	case o == opNot:
		return 3
	case o.compares():
		return 4
	case o == opAdd || o == opSub:
		return 5
	case o == opMul || o == opDiv:
		return 6
	case o == opNeg:
		return 7
	}
	return 8
}

// String prints the expression so that it reads back the same.
func (e *expr) String() string {
	return e.print(func(*expr) string { return "" })
}

// print is String, except for the parts for which special returns some text.
func (e *expr) print(special func(*expr) string) string {
	if text := special(e); text != "" {
		return text
	}
	operand := func(arg *expr, least int) string {
		if arg.op.tightness() < least || e.op == opOr && arg.op == opAnd { // the second only for the reader
			return "(" + arg.print(special) + ")"
		}
		return arg.print(special)
	}
	tightness := e.op.tightness()
	switch {
	case e.op == opLiteral:
		return e.literal()
	case e.op.named():
		return e.name
	case e.op == opNot:
		return "not " + operand(e.args[0], tightness)
	case e.op == opNeg:
		return "-" + operand(e.args[0], tightness+1)
	case e.op == opMin || e.op == opMax || e.op == opAbs:
		args := make([]string, len(e.args))
		for i, arg := range e.args {
			args[i] = arg.print(special)
		}
		return symbols[e.op] + "(" + strings.Join(args, ", ") + ")"
	}
	leftmost := tightness
	if e.op.compares() {
		leftmost++
	}
	rightmost := tightness + 1
	if e.op == opAnd || e.op == opOr {
		rightmost--
	}
	return operand(e.args[0], leftmost) + " " + symbols[e.op] + " " + operand(e.args[1], rightmost)
}

// literal prints a fixed expression's value.
func (e *expr) literal() string {
	switch {
	case e.typ == Bool:
		return strconv.FormatBool(e.value != 0)
	case e.typ == Number:
		return FormatNumber(e.value)
	case e.typ == Choice && e.value >= 0:
		return strconv.Quote(e.choices[int(e.value)])
	}
	return strconv.Quote(e.name)
}

// withValues returns e with numbers for its parameters and its conditions written out.
// With tidy, the clauses that the parameters settle are gone too.
func (e *expr) withValues(tidy bool) *expr {
	const longestWrittenOut = 64
	switch {
	case e.fixed && (tidy || e.op == opParam):
		literal := constant(opLiteral, e.typ, e.name, e.value)
		literal.choices = e.choices
		return literal
	case e.op == opCondition && e.size <= longestWrittenOut:
		return e.body().withValues(tidy)
	case e.op.named() || len(e.args) == 0:
		return e
	}
	filled := *e
	filled.args = nil
	for _, arg := range e.args {
		if !tidy || !arg.fixed || e.op != opAnd && e.op != opOr {
			filled.args = append(filled.args, arg.withValues(tidy))
		}
	}
	if len(filled.args) < len(e.args) {
		return filled.args[0]
	}
	return &filled
}

// joined returns the operands of a run of "and" or of "or"; anything else stands alone.
func (e *expr) joined(o op) []*expr {
	if e.op != o {
		return []*expr{e}
	}
	return append(e.args[0].joined(o), e.args[1].joined(o)...)
}
