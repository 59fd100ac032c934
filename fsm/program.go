package fsm

import "slices"

// test is a node of a branching program, the form in which a step tries the rows
// without an event. It asks whether one number lies in a range. Most numbers are
// plain facts, and need no call.
type test struct {
	fact      FactID // negative: the number comes from compute or, without that, this is an end
	low, high float64
	yes, no   *test
	compute   func(scene) float64
	source    *state
	edge      *edge // of an end: what fires; nil for nothing
}

// nothing is the end at which no row fires.
var nothing = &test{fact: -1}

// maxInlined is the largest expression that is spread over tests. A larger one is
// computed, so that a program stays in proportion to its chart.
const maxInlined = 256

// run follows the program to its end.
func (t *test) run(in *Instance, facts Facts) *edge {
	for {
		var x float64
		switch {
		case uint(t.fact) < uint(len(facts)):
			x = facts[t.fact]
		case t.compute == nil:
			return t.edge
		default:
			x = t.compute(scene{in, facts, t.source})
		}
		if x >= t.low && x <= t.high {
			t = t.yes
		} else {
			t = t.no
		}
	}
}

// buildPrograms relies on parents coming before their children.
func (c *compiler) buildPrograms() {
	c.root.interrupts, c.root.rules = nothing, nothing
	for _, s := range c.states {
		s.interrupts, s.rules = s.parent.interrupts, s.parent.rules
		for _, e := range slices.Backward(s.edges) {
			switch {
			case len(e.events) > 0:
			case e.interrupt:
				s.interrupts = e.program(s.interrupts)
			default:
				s.rules = e.program(s.rules)
			}
		}
		plain := c.root.width == 1 && s.interrupts == nothing
		for tier := s; tier != nil; tier = tier.parent {
			plain = plain && len(tier.timers) == 0
		}
		if plain {
			s.shortcut = s.rules
		}
	}
	c.findLandings()
}

func (c *compiler) findLandings() {
	trial := c.blank()
	if trial.wide != nil {
		return
	}
	for _, r := range c.rows {
		for _, e := range r.edges {
			if leaf := trial.landing(e.domain, e.targets)[0]; leaf.shortcut != nil { // so it has no timers to reset
				e.lands = leaf
			}
		}
	}
}

// program fires the edge if it can, and goes on to otherwise if not.
func (e *edge) program(otherwise *test) *test {
	fire := &test{fact: -1, edge: e}
	if e.hold == nil || e.guard.never() {
		return branch(e.guard, e.source, fire, otherwise)
	}
	ripe := func(s scene) float64 { return truth(e.ripe(s)) }
	return &test{fact: -1, compute: ripe, source: e.source, yes: otherwise, no: fire}
}

// ripe reports whether the guard has held for long enough.
func (e *edge) ripe(s scene) bool {
	return compare(opAtLeast, s.in.now-s.in.stamps[e.timer], e.hold.eval(s), tolerance)
}

// branch leads to yes where guard holds, and to no elsewhere.
func branch(guard *expr, source *state, yes, no *test) *test {
	switch guard = guard.body(); {
	case guard.never():
		return no
	case guard.fixed:
		return yes
	case guard.size > maxInlined:
	case guard.op == opNot:
		return branch(guard.args[0], source, no, yes)
	case guard.op == opAnd:
		return branch(guard.args[0], source, branch(guard.args[1], source, yes, no), no)
	case guard.op == opOr:
		return branch(guard.args[0], source, yes, branch(guard.args[1], source, yes, no))
	}
	s := guard.asSpan()
	if s.negated {
		yes, no = no, yes
	}
	if s.subject.op == opFact {
		return &test{fact: s.subject.fact, low: s.low, high: s.high, yes: yes, no: no}
	}
	return &test{fact: -1, compute: s.subject.eval, source: source, low: s.low, high: s.high, yes: yes, no: no}
}
