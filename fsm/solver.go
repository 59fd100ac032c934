package fsm

import (
	"math"
	"slices"
)

// solver looks for facts that satisfy formulas, by narrowing the variables and
// trying each way through an "any". It gives up when its effort is spent, and then
// answers that there may be such facts: "no" is always a proof.
type solver struct {
	*logic
	trail  []narrowing
	effort int
}

type narrowing struct {
	subject *variable
	before  interval
}

// effortPerQuestion bounds the formulas looked at for one question.
const effortPerQuestion = 20_000

// possible reports whether all the formulas may hold together.
func (s *solver) possible(formulas ...*formula) bool {
	s.effort = effortPerQuestion
	defer s.undo(len(s.trail))
	return s.solve(formulas)
}

func (s *solver) undo(to int) {
	for _, n := range slices.Backward(s.trail[to:]) {
		n.subject.interval = n.before
	}
	s.trail = s.trail[:to]
}

// decided reports what the variables' intervals already say of f.
func (s *solver) decided(f *formula) (holds, known bool) {
	s.effort--
	if f.subject != nil {
		common := f.subject.meet(f.interval)
		return !common.empty(), common.empty() || common == f.subject.interval
	}
	known = true
	for _, part := range f.parts {
		holds, sure := s.decided(part)
		if sure && holds != f.all {
			return holds, true
		}
		known = known && sure
	}
	return f.all, known
}

// solve leaves the variables narrowed to a solution if it finds one.
func (s *solver) solve(pending []*formula) bool {
	pending, consistent := s.propagate(pending)
	switch {
	case !consistent:
		return false
	case s.effort <= 0:
		return true
	case len(pending) == 0:
		return s.arithmeticAgrees()
	}
	for _, way := range pending[0].parts {
		mark := len(s.trail)
		if s.solve(append([]*formula{way}, pending[1:]...)) {
			return true
		}
		s.undo(mark)
	}
	return false
}

// propagate narrows all that is forced, and returns the choices that are left.
func (s *solver) propagate(pending []*formula) (choices []*formula, consistent bool) {
	choices, consistent = pending, true
	for narrowed := -1; consistent && narrowed != len(s.trail) && s.effort > 0; {
		narrowed, pending, choices = len(s.trail), choices, nil
		for _, f := range pending {
			if choices, consistent = s.assert(f, choices); !consistent {
				break
			}
		}
	}
	return choices, consistent
}

func (s *solver) assert(f *formula, choices []*formula) (_ []*formula, consistent bool) {
	if holds, known := s.decided(f); known {
		return choices, holds
	}
	if f.subject != nil {
		s.trail = append(s.trail, narrowing{f.subject, f.subject.interval})
		f.subject.interval = f.subject.meet(f.interval)
		return choices, true
	}
	if f.all {
		for _, part := range f.parts {
			if choices, consistent = s.assert(part, choices); !consistent {
				break
			}
		}
		return choices, consistent
	}
	var only *formula
	for _, part := range f.parts {
		if _, known := s.decided(part); !known && only != nil {
			return append(choices, f), true
		} else if !known {
			only = part
		}
	}
	return s.assert(only, choices)
}

// derived reports whether the variable is a number worked out from facts.
func (v *variable) derived() bool { return v.of != nil && len(v.of.args) > 0 }

func (s *solver) arithmeticAgrees() bool {
	return !slices.ContainsFunc(s.trail, func(n narrowing) bool {
		if !n.subject.derived() {
			return false
		}
		s.effort -= n.subject.of.size
		return s.bounds(n.subject.of).meet(n.subject.interval).empty()
	})
}

// example returns round values for the facts that the last solution narrowed, and
// which those are. It is a good guess, to be tried: derived numbers are only approached.
func (s *solver) example(at scene) (involved []FactID) {
	for _, n := range s.trail {
		if v := n.subject; v.of != nil && v.of.op == opFact {
			at.facts[v.of.fact] = v.roundest(at.facts[v.of.fact])
			involved = append(involved, v.of.fact)
		}
	}
	const passes = 3 // mending one number may spoil another
	for range passes {
		for _, n := range s.trail {
			if n.subject.derived() {
				involved = append(involved, s.approach(n.subject, at)...)
			}
		}
	}
	slices.Sort(involved)
	return slices.Compact(involved)
}

// roundest returns the preferred number if it fits, else one near it with few decimals.
func (a interval) roundest(preferred float64) float64 {
	x := preferred
	for scale := 1.0; !a.has(x) && scale < 1e13; scale *= 10 {
		if x = math.Floor(a.high*scale) / scale; preferred < a.low {
			x = math.Ceil(a.low*scale) / scale
		}
	}
	return min(max(x, a.low), a.high)
}

var strides = []float64{0.1, 0.5, 1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5, 1e6, 1e9}

// approach moves one fact after another to bring v into its interval, and returns those moved.
func (s *solver) approach(v *variable, at scene) (moved []FactID) {
	miss := func() float64 {
		x := v.of.eval(at)
		return max(v.low-x, x-v.high, 0)
	}
	v.of.walk(func(part *expr) bool {
		if part.op != opFact {
			return true
		}
		fact, allowed := &at.facts[part.fact], s.bounds(part)
		start, best, least := *fact, *fact, miss()
		for _, stride := range strides {
			for _, x := range [...]float64{start + stride, start - stride} {
				if *fact = x; allowed.has(x) && (!part.integral || x == math.Trunc(x)) && miss() < least {
					best, least = x, miss()
				}
			}
		}
		if *fact = best; best != start {
			moved = append(moved, part.fact)
		}
		return false
	})
	return moved
}
