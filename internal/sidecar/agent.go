package sidecar

import (
	"fmt"
	"strings"

	"example.com/botd/fsm"
)

// agent is one bot. Its states have no code: the game acts on their names.
type agent struct {
	cast     *cast // nil once it is despawned
	instance *fsm.Instance
	facts    fsm.Facts
	heading  string // how its part of a step's reply starts
	batch    uint64 // the last request that listed it
	follower *agent // who came next then
	track    Track
	name     string
}

func unknownBot(name string) error {
	return fmt.Errorf("unknown bot %.80q; this connection has not spawned it", name)
}

// agent returns the bot that the request names.
func (s *session) agent() (*agent, error) {
	if a := s.bots[s.request.bot]; a != nil {
		return a, nil
	}
	return nil, unknownBot(s.request.bot)
}

// add makes a bot that is yet to be given a place.
func (s *session) add(name string) (*agent, error) {
	switch limits := &s.server.limits; {
	case len(s.bots) >= limits.bots:
		return nil, fmt.Errorf("the limit of %d bots on one connection is reached", limits.bots)
	case !s.server.bots.take(limits.allBots):
		return nil, fmt.Errorf("the limit of %d bots on all connections is reached", limits.allBots)
	}
	a := &agent{name: name, heading: `{"bot":` + encode(name)}
	if i := strings.LastIndex(a.heading, name); i >= 0 {
		a.name = a.heading[i : i+len(name)] // one place in memory to fetch rather than two
	}
	if s.bots[a.name] = a; s.server.Follow != nil {
		a.track = s.server.Follow(s.name, name)
	}
	return a, nil
}

// place gives a bot a personality and a place in its machine, instead of any that it had.
func (s *session) place(a *agent, c *cast, in *fsm.Instance, facts fsm.Facts) {
	c.users++
	s.vacate(a)
	a.cast, a.instance, a.facts = c, in, facts
	a.count(1)
	in.Listen(&s.moves)
	if now, started := in.Now(); started {
		s.latest = max(s.latest, now)
	}
}

func (s *session) vacate(a *agent) {
	if a.cast != nil {
		a.count(-1)
		s.release(a.cast)
	}
}

func (s *session) remove(a *agent) {
	s.vacate(a)
	delete(s.bots, a.name)
	if s.server.bots.release(); a.track != nil {
		a.track.Close()
	}
	*a = agent{} // it may still be another's follower
}

func (a *agent) count(change float64) {
	for leaf := range a.instance.Leaves() {
		a.cast.tally.Add(leaf, change)
	}
}
