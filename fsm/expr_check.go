package fsm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/expr-lang/expr/ast"
)

// MaxOperations is the greatest size of an expression once the conditions and
// scores that it names are written out.
const MaxOperations = 10_000

var functions = []string{"min", "max", "abs", "time_since", "in_state"}

// checker gives names and types to one expression's tree. A part that is wrong
// becomes nil, so that each mistake is reported once.
type checker struct {
	*compiler
	names map[string]string
	at    Pos
}

// expression compiles text, or reports why not and returns nil.
func (c *compiler) expression(text string, at Pos) *expr {
	if e, known := c.compiled[text]; known {
		return e
	}
	source, err := parse(text)
	if err != nil {
		c.problems.Include(at, err)
		return nil
	}
	e := checker{c, source.names, at}.check(source.tree)
	switch {
	case e == nil:
	case e.size > MaxOperations:
		c.problems.Add(at, "with its conditions written out, this expression has more than %d operations", MaxOperations)
	case e.typ == Text:
		c.problems.Add(at, "%s is only a quoted name, not an expression", e)
	default:
		c.compiled[text] = e
		return e
	}
	return nil
}

// typed is expression, for a place that needs one of the given types.
func (c *compiler) typed(text string, at Pos, place string, want ...Type) *expr {
	e := c.expression(text, at)
	if e != nil && !slices.Contains(want, e.typ) {
		c.problems.Add(at, "%s must be %s, but %s is %s", place, describe(want[0]), e, describe(e.typ))
		return nil
	}
	return e
}

func describe(t Type) string {
	switch t {
	case Bool:
		return "true or false"
	case Text:
		return "a quoted name"
	}
	return "a " + string(t)
}

func (k checker) fail(format string, args ...any) *expr {
	k.problems.Add(k.at, format, args...)
	return nil
}

func (k checker) check(node ast.Node) *expr {
	switch node := node.(type) {
	case *ast.FloatNode:
		return constant(opLiteral, Number, "", node.Value)
	case *ast.BoolNode:
		return constant(opLiteral, Bool, "", truth(node.Value))
	case *ast.StringNode:
		return constant(opLiteral, Text, node.Value, 0)
	case *ast.IdentifierNode:
		return k.resolve(k.names[node.Value], k.at)
	case *ast.UnaryNode:
		return k.unary(node)
	case *ast.BinaryNode:
		return k.binary(node)
	case *ast.CallNode:
		if callee, ok := node.Callee.(*ast.IdentifierNode); ok {
			return k.call(k.names[callee.Value], node.Arguments)
		}
	}
	return k.fail("this is not an expression that a chart allows")
}

func (k checker) unary(node *ast.UnaryNode) *expr {
	arg := k.check(node.Node)
	switch node.Operator {
	case "not":
		return k.operate(opNot, Bool, Bool, arg)
	case "-":
		return k.operate(opNeg, Number, Number, arg)
	}
	return k.operate(opAdd, Number, Number, constant(opLiteral, Number, "", 0), arg)
}

func (k checker) binary(node *ast.BinaryNode) *expr {
	o, known := operators[node.Operator]
	if !known {
		return k.fail(`comparisons cannot be chained; join them with "and"`)
	}
	if o == opEqual || o == opUnequal {
		return k.equality(o, node.Left, node.Right)
	}
	left, right := k.check(node.Left), k.check(node.Right)
	switch {
	case o == opAnd || o == opOr:
		return k.operate(o, Bool, Bool, left, right)
	case o.compares():
		return k.operate(o, Number, Bool, left, right)
	}
	return k.operate(o, Number, Number, left, right)
}

func (k checker) operate(o op, takes, gives Type, args ...*expr) *expr {
	if slices.Contains(args, nil) {
		return nil
	}
	for _, arg := range args {
		if arg.typ != takes {
			return k.fail("%q needs %s, but %s is %s", symbols[o], describe(takes), arg, describe(arg.typ))
		}
	}
	return apply(o, gives, args...)
}

func (k checker) equality(o op, leftNode, rightNode ast.Node) *expr {
	left := k.check(leftNode)
	if bare, ok := rightNode.(*ast.IdentifierNode); ok && left != nil && left.typ == Choice {
		name := k.names[bare.Value]
		if _, declared := k.symbols.find(name); !declared && IndexOf(left.choices, name) >= 0 {
			return k.fail("a choice needs quotes: %s %s %q", left, symbols[o], name)
		}
	}
	right := k.check(rightNode)
	if left == nil || right == nil {
		return nil
	}
	var err error
	switch {
	case left.typ == Choice && (right.typ == Text || right.typ == Choice):
		right, err = asChoiceOf(left, right)
		if err != nil && left.fixed && right.typ == Choice {
			left, err = asChoiceOf(right, left)
		}
	case left.typ == Text && right.typ == Choice:
		left, err = asChoiceOf(right, left)
	case left.typ != right.typ || left.typ == Text:
		err = fmt.Errorf("%s is %s and cannot be compared with %s, %s", left, describe(left.typ), right, describe(right.typ))
	}
	if err != nil {
		return k.fail("%v", err)
	}
	return apply(o, Bool, left, right)
}

// asChoiceOf numbers e's value as model numbers its choices.
func asChoiceOf(model, e *expr) (*expr, error) {
	name := e.name
	switch {
	case e.typ == Choice && slices.Equal(model.choices, e.choices):
		return e, nil
	case e.typ == Choice && !e.fixed:
		return e, errors.New(model.String() + " and " + e.String() + " do not have the same choices")
	case e.typ == Choice:
		name = e.choices[int(e.value)]
	}
	i := IndexOf(model.choices, name)
	if i < 0 && e.typ == Text {
		return e, Unknown("choice", name, model.choices)
	}
	renumbered := constant(e.op, Choice, e.name, float64(i))
	renumbered.choices, renumbered.args = model.choices, e.args
	return renumbered, nil
}

func (k checker) call(name string, nodes []ast.Node) *expr {
	args := make([]*expr, len(nodes))
	for i, node := range nodes {
		if _, bare := node.(*ast.IdentifierNode); bare && (name == "time_since" || name == "in_state") {
			return k.fail(`%s takes a state's name in quotes, such as %[1]s("idle")`, name)
		}
		args[i] = k.check(node)
	}
	switch {
	case !slices.Contains(functions, name):
		return k.fail("%v", Unknown("function", name, functions))
	case name == "min" && len(args) > 1:
		return k.operate(opMin, Number, Number, args...)
	case name == "max" && len(args) > 1:
		return k.operate(opMax, Number, Number, args...)
	case name == "min" || name == "max":
		return k.fail("%s takes two or more numbers", name)
	case len(args) != 1:
		return k.fail("%s takes one argument", name)
	case name == "abs":
		return k.operate(opAbs, Number, Number, args...)
	case args[0] == nil:
		return nil
	case args[0].typ != Text:
		return k.fail("%s takes a state's name in quotes", name)
	}
	return k.aboutState(name, args[0].name)
}

func (k checker) aboutState(function, name string) *expr {
	about := k.state(name, Origin{Pos: k.at})
	if about == nil {
		return nil
	}
	if about.history != "" {
		return k.fail("%q is a history marker, which is never active", about.name)
	}
	e := &expr{name: fmt.Sprintf("%s(%q)", function, about.name), state: about, size: 1}
	if function == "in_state" {
		e.op, e.typ = opInState, Bool
		e.eval = func(s scene) float64 { return truth(s.in.inside(about)) }
		return e
	}
	e.op, e.typ, e.loose = opTimeSince, Number, true
	e.eval = func(s scene) float64 {
		if s.in.inside(about) {
			return 0
		}
		return s.in.now - s.in.stamps[about.id]
	}
	return e
}

func timeInState() *expr {
	return &expr{
		op: opTimeInState, typ: Number, name: "time_in_state", loose: true, timed: true, size: 1,
		eval: func(s scene) float64 { return s.in.now - s.in.stamps[s.source.id] },
	}
}
