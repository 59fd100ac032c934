package fsm

import "slices"

// Threshold is something that a guard compares a score with.
type Threshold struct {
	Score string
	Text  string // as the guard has it
	Value float64
}

// Thresholds lists what the rows that can fire compare each score with, whatever states are active.
func (in *Instance) Thresholds(facts Facts) (found []Threshold) {
	seen := map[*expr]bool{}
	visit := func(e *expr) bool {
		if seen[e] || e.fixed {
			return false
		}
		seen[e] = true
		for i, side := range e.args {
			if !e.op.compares() || side.body().op != opScore || e.args[1-i].timed {
				continue
			}
			next := Threshold{side.body().name, e.args[1-i].String(), e.args[1-i].eval(scene{in: in, facts: facts})}
			if !slices.ContainsFunc(found, func(t Threshold) bool { return t.Score == next.Score && t.Text == next.Text }) {
				found = append(found, next)
			}
		}
		return true
	}
	for _, row := range in.machine.rows {
		row.guard.walk(visit)
	}
	return found
}
