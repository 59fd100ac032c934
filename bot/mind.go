// Package bot is what a game plugs into. One tick is
//
//	Observation -> facts -> machine step -> active states act -> Intent
//
// A game supplies its Observation and Intent types and a [Mind]; [Bot.Act] does the
// rest. A game that also implements [Game] can be compared and tuned.
package bot

import "example.com/botd/fsm"

// Mind is a game's side of one bot: what it remembers, how it turns an observation
// O into the facts F, and the code of its states, which fill in an intent I.
// F is a struct whose fields are named after the chart's facts; see [fsm.Machine.Bind].
type Mind[O, I, F any] interface {
	// Configure takes the personality's values; see [fsm.Params.Decode]. It is called
	// before the first tick, and again on a reload, which must keep what was learned.
	Configure(fsm.Params) error
	// Observe sets the facts, which keep their values from the last tick, raises
	// events, and returns the game's time.
	Observe(observation *O, facts *F, events *Events) (now float64)
	// States gives the code of the chart's states by name. A state need have none.
	// It is called once, after the first Configure.
	States() map[string]State[O, I]
}

// State says what to do while it is active. It never chooses the next state.
// A tier acts before the states inside it.
type State[O, I any] interface {
	Act(*O, *I)
}

// StateFunc is a [State] that is only a function.
type StateFunc[O, I any] func(*O, *I)

// Act calls the function.
func (f StateFunc[O, I]) Act(observation *O, intent *I) { f(observation, intent) }

// Enterer is a [State] that is told when it becomes active, before it acts.
type Enterer[O any] interface {
	Enter(*O)
}

// Exiter is a [State] that is told when it is left.
type Exiter[O any] interface {
	Exit(*O)
}

// Finisher is a [State] with more to do once the states inside it have acted.
type Finisher[O, I any] interface {
	Finish(*O, *I)
}

// Events collects one tick's events.
type Events struct {
	machine *fsm.Machine
	raised  []fsm.EventID
	err     error
}

// Raise adds an event of the chart to this tick.
func (e *Events) Raise(name string) {
	id, err := e.machine.Event(name)
	if err != nil {
		e.err = err
		return
	}
	e.raised = append(e.raised, id)
}
