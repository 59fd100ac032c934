// Package plan is what a defender's planner hands to the states: an assessment of the tick,
// and the shots that could be taken. The chart decides which of them are.
package plan

import game "example.com/botd/games/colosseum"

// Plan is one tick's assessment.
type Plan struct {
	Threats  int             // tracks worth shooting at
	Closing  int             // threats that are coming in
	Guidance []game.Retarget // new targets for interceptors in flight
	First    []game.ID       // targets of the first layer's shots that cannot wait
	Second   []game.ID       // targets of the second layer's shots that cannot wait
	Parked   []game.ID       // interceptors waiting at the origin, oldest first
	Short    int             // launches needed now so that later shots leave on time
	Gun      game.ID
}

// Clear empties the plan and keeps its storage.
func (p *Plan) Clear() {
	*p = Plan{Guidance: p.Guidance[:0], First: p.First[:0], Second: p.Second[:0], Parked: p.Parked[:0]}
}

// Planner assesses each tick of a match in turn.
type Planner interface {
	// Plan fills in a cleared plan.
	Plan(obs *game.Observation, p *Plan)
}
