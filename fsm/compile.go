package fsm

import (
	"fmt"
	"slices"
	"strings"

	"example.com/botd/scoring"
)

// Limits on a chart, beside [MaxName], [MaxExpression] and [MaxOperations].
const (
	MaxDepth   = 64   // tiers within tiers, groups within groups, conditions that name conditions
	MaxRegions = 1024 // leaves active at once
	MaxChoices = 1024 // in one declaration
)

// reserved are the words of the expression language, and the keys that have a
// meaning of their own at the top of a personality file.
var reserved = strings.Fields(`and or not true false min max abs time_in_state time_since in_state
	name description chart extends version cases servers
	clock facts events params scores conditions assume states transitions initial remove`)

// compiler builds a machine and collects every mistake on the way.
type compiler struct {
	*Machine
	problems Errors
	symbols  index
	meanings []*symbol
	compiled map[string]*expr // by text: tables repeat their guards
	depth    int              // of the symbols being resolved
}

// symbol is a name that expressions can use. It is compiled when first needed,
// so that conditions and scores may name each other in any order.
type symbol struct {
	kind          string
	at            Pos
	compile       func() *expr
	meaning       *expr
	started, done bool
}

// Compile checks a chart and prepares it for stepping, with its parameters folded
// in. The error, if any, is an [Errors] with every mistake found.
func Compile(chart Chart) (*Machine, error) {
	c := &compiler{Machine: &Machine{chart: chart}, compiled: map[string]*expr{}}
	c.problems.Include(chart.At.Pos, CheckLabel("chart", chart.Name))
	c.chart.Rows = NameRows(chart.Rows)
	c.buildStates()
	c.declareEvents()
	c.declareFacts()
	c.declareParams()
	c.declareNamedExpressions()
	c.checkPrefixes()
	c.compileNamedExpressions()
	c.buildRows()
	if err := c.problems.Err(); err != nil {
		return nil, err
	}
	c.buildPrograms()
	return c.Machine, nil
}

func (c *compiler) declare(kind, name string, at Pos, compile func() *expr) {
	folded := Fold(name)
	head, _, _ := strings.Cut(folded, ".")
	switch {
	case len(name) > MaxName || !namePattern.MatchString(folded):
		c.problems.Add(at, "%.80q cannot name a %s; use up to %d letters, digits and _, with a letter first and after each dot", name, kind, MaxName)
	case slices.Contains(reserved, head):
		c.problems.Add(at, "%q is a reserved word and cannot name a %s", head, kind)
	}
	if earlier, fresh := c.symbols.add(name); !fresh {
		c.problems.Add(at, "%q is already the name of a %s%s", name, c.meanings[earlier].kind, seeAlso(c.meanings[earlier].at))
		c.meanings[earlier].done = true // with no meaning, so that its uses are not blamed too
		return
	}
	c.meanings = append(c.meanings, &symbol{kind: kind, at: at, compile: compile})
}

func seeAlso(at Pos) string {
	if at.Line == 0 {
		return ""
	}
	return " (" + at.String() + ")"
}

// checkPrefixes keeps "a: {b: 1}" in a personality from having two meanings.
func (c *compiler) checkPrefixes() {
	for i, name := range c.symbols.names {
		for dot, r := range name[:min(len(name), MaxName)] {
			if r != '.' {
				continue
			}
			if prefix, taken := c.symbols.find(name[:dot]); taken {
				c.problems.Add(c.meanings[i].at, "%q starts with %q, which is the name of a %s", name, name[:dot], c.meanings[prefix].kind)
			}
		}
	}
}

// resolve returns what a name means, or nil after a mistake.
func (c *compiler) resolve(name string, at Pos) *expr {
	if name == "time_in_state" {
		return timeInState()
	}
	i, found := c.symbols.find(name)
	if !found {
		c.problems.AddUnknown(at, "name", name, func() []string { return append(slices.Clone(c.symbols.names), "time_in_state") })
		return nil
	}
	s := c.meanings[i]
	switch {
	case s.done:
	case s.started:
		c.problems.Add(at, "%s %q is defined in terms of itself", s.kind, name)
	case c.depth >= MaxDepth:
		c.problems.Add(at, "conditions and scores name each other more than %d deep", MaxDepth)
	default:
		s.started = true
		c.depth++
		s.meaning, s.done = s.compile(), true
		c.depth--
	}
	if s.meaning != nil && s.meaning.op == opParam && !s.meaning.typ.Scalar() {
		c.problems.Add(at, "%s is a %s, which states can read but guards cannot", name, s.meaning.typ)
		return nil
	}
	return s.meaning
}

func (c *compiler) declareEvents() {
	for _, name := range c.chart.Events {
		err := CheckLabel("event", name)
		if _, fresh := c.eventNames.add(name); !fresh {
			err = fmt.Errorf("event %q is declared twice", name)
		}
		if err != nil && !c.problems.Full() {
			c.problems.Include(c.chart.At.Of(name), err)
		}
	}
}

func (c *compiler) declareFacts() {
	c.chart.Facts = c.settleAll(c.chart.Facts, 0)
	c.defaults = make(Facts, len(c.chart.Facts))
	for i, decl := range c.chart.Facts {
		if !decl.Type.Scalar() && slices.Contains(Types(), string(decl.Type)) {
			c.problems.Add(decl.At, "a fact cannot be a %s; choose from %s", decl.Type, strings.Join(Types()[:5], ", "))
		}
		c.factNames.add(decl.Name)
		c.defaults[i] = decl.number()
		c.declare("fact", decl.Name, decl.At, func() *expr {
			if !decl.Type.Scalar() {
				return nil
			}
			return &expr{
				op: opFact, typ: decl.exprType(), choices: decl.Of, name: decl.Name, fact: FactID(i), size: 1,
				integral: decl.Type != Number && decl.Type != Fraction,
				eval:     func(s scene) float64 { return s.facts[i] },
			}
		})
	}
}

func (c *compiler) declareParams() {
	c.chart.Params = c.settleAll(c.chart.Params, 0)
	for _, decl := range c.chart.Params {
		c.declare("parameter", decl.Name, decl.At, func() *expr {
			if !slices.Contains(Types(), string(decl.Type)) || decl.Type == Choice && len(decl.Of) == 0 {
				return nil
			}
			e := constant(opParam, decl.exprType(), decl.Name, decl.number())
			low, high := decl.Range()
			e.choices, e.extreme = decl.Of, decl.Type.Numeric() && slices.Contains([]float64{0, low, high}, e.value)
			return e
		})
	}
}

func (d Decl) exprType() Type {
	if d.Type.Numeric() {
		return Number
	}
	return d.Type
}

// number is the value as expressions see it.
func (d Decl) number() float64 {
	if d.Type == Choice {
		return float64(max(0, IndexOf(d.Of, d.Value.Text)))
	}
	return d.Value.Number
}

func (c *compiler) declareNamedExpressions() {
	for _, score := range c.chart.Scores {
		c.declare("score", score.Name, score.At, func() *expr { return c.compileScore(score) })
	}
	for _, condition := range c.chart.Conditions {
		c.declare("condition", condition.Name, condition.At.Pos, func() *expr {
			body := c.typed(condition.Is, condition.At.Of(condition.Is), "a condition", Bool, Number)
			if body == nil {
				return nil
			}
			e := apply(opCondition, body.typ, body)
			e.name = condition.Name
			return e
		})
	}
}

func (c *compiler) compileNamedExpressions() {
	for _, score := range c.chart.Scores {
		c.scores = append(c.scores, c.resolve(score.Name, score.At))
	}
	for _, condition := range c.chart.Conditions {
		c.conditions = append(c.conditions, c.resolve(condition.Name, condition.At.Pos))
	}
	for _, assumption := range c.chart.Assume {
		at := assumption.At.Of(assumption.Is)
		e := c.typed(assumption.Is, at, "an assumption", Bool)
		if c.assumptions = append(c.assumptions, e); e != nil && e.timed {
			c.problems.Add(at, "an assumption belongs to no row, so it has no time_in_state")
		}
	}
}

func (c *compiler) compileScore(score Score) *expr {
	e := &expr{op: opScore, typ: Number, name: score.Name, loose: true}
	var names index
	for _, term := range score.Terms {
		if len(term.Name) > MaxName || !namePattern.MatchString(Fold(term.Name)) || strings.Contains(term.Name, ".") {
			c.problems.Add(term.PerAt, "%.80q cannot name a term; use letters, digits and _, with a letter first", term.Name)
		} else if _, fresh := names.add(term.Name); !fresh {
			c.problems.Add(term.PerAt, "term %q is given twice", term.Name)
		}
		c.problems.Include(term.PointsAt, Decl{Type: Number}.CheckNumber(term.Points))
		per := c.typed(term.Per, term.PerAt, `"per"`, Number, Bool)
		switch {
		case per == nil:
		case per.timed:
			c.problems.Add(term.PerAt, "a score belongs to no row, so it has no time_in_state")
		default:
			e.args = append(e.args, per)
			e.table = append(e.table, scoring.Term[scene]{Name: term.Name, Per: per.eval, Points: term.Points})
		}
	}
	if e.finish(); e.size > MaxOperations {
		c.problems.Add(score.At, "with its conditions written out, this score has more than %d operations", MaxOperations)
		return nil
	}
	return e
}
