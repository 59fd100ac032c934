package bot

import (
	"fmt"
	"maps"
	"sync/atomic"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// Core is the part of a bot that is the same in every game. Only Name and Reload may
// be called from any goroutine; the rest belong to the one that ticks, and to observers.
type Core struct {
	name        string
	personality *personality.Personality
	pending     atomic.Pointer[personality.Personality]
	instance    *fsm.Instance
	facts       fsm.Facts
	events      Events
	fired       []fsm.RowID
	observers   []Observer
	err         error

	mind, observation, intent any

	ticks        int
	ticksInState []int          // by state of this machine
	earlierTicks map[string]int // under the machines before it
}

// Observer follows a bot. Any function may be nil. They run within the tick, so must be quick.
type Observer struct {
	Began    func()          // a tick starts, after any reload
	Moving   func(fsm.RowID) // a row fires and no state has been left yet, so [Core.Reason] can tell why
	Ticked   func()          // the states have acted
	Reloaded func(error)     // a new personality is in force or, with an error, was refused
}

// Observe adds an observer. A bot without one pays nothing for the possibility.
func (c *Core) Observe(observer Observer) { c.observers = append(c.observers, observer) }

// Reload has the bot take up another personality before its next tick, in the same
// state or the nearest tier that still exists.
func (c *Core) Reload(p *personality.Personality) { c.pending.Store(p) }

// Name returns the bot's name in its game.
func (c *Core) Name() string { return c.name }

// Personality returns the personality in force.
func (c *Core) Personality() *personality.Personality { return c.personality }

// Instance returns the bot's place in its machine, for reading. A reload replaces it.
func (c *Core) Instance() *fsm.Instance { return c.instance }

// Facts returns this tick's facts, which the next overwrites.
func (c *Core) Facts() fsm.Facts { return c.facts }

// Events returns this tick's events, which the next overwrites.
func (c *Core) Events() []fsm.EventID { return c.events.raised }

// Fired returns the rows that fired in this tick, which the next overwrites.
func (c *Core) Fired() []fsm.RowID { return c.fired }

// Reason says why a row fires. Call it from [Observer.Moving].
func (c *Core) Reason(row fsm.RowID) string {
	return c.instance.Reason(row, c.facts, c.events.raised...)
}

// Ticks returns how many ticks are complete.
func (c *Core) Ticks() int { return c.ticks }

// Mind returns the game's [Mind], for an observer that knows the game.
func (c *Core) Mind() any { return c.mind }

// Exchange returns pointers to this tick's observation and intent, for an observer that knows the game.
func (c *Core) Exchange() (observation, intent any) { return c.observation, c.intent }

// Err returns the first time that the mind reported something its chart does not
// allow, such as an unknown event. The bot plays on regardless.
func (c *Core) Err() error { return c.err }

func (c *Core) note(err error) {
	if err != nil && c.err == nil {
		c.err = fmt.Errorf("bot %s, tick %d: %w", c.name, c.ticks, err)
	}
}

// Result sums up the bot's match.
func (c *Core) Result(score float64) Standing {
	return Standing{Name: c.name, Character: c.personality.ID, Score: score, TicksInState: c.tally(), Figures: Figures{}}
}

func (c *Core) tally() map[string]int {
	tally := map[string]int{}
	maps.Copy(tally, c.earlierTicks)
	for id, ticks := range c.ticksInState {
		if ticks > 0 {
			tally[c.instance.Machine().StateNames()[id]] += ticks
		}
	}
	return tally
}
