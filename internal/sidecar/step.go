package sidecar

import (
	"fmt"
	"slices"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/fsm"
	"example.com/botd/internal/metrics"
)

func (s *session) step() error {
	began, now, b := time.Now(), s.request.time, &s.batch
	if now < s.latest {
		for _, e := range b.entries {
			if err := e.agent.instance.CheckTime(now); err != nil {
				return fmt.Errorf("bot %q: %w", e.agent.name, err)
			}
		}
	}
	s.latest = max(s.latest, now)
	s.out.begin(true, s.request.id)
	s.out.text(`,"bots":[`)
	changes, events, comma := 0, 0, ""
	for chunk := range slices.Chunk(b.entries, 32) {
		// Setting the facts of several bots first lets their cache misses overlap.
		for _, e := range chunk {
			for ; changes < int(e.changesEnd); changes++ {
				e.agent.facts[b.changes[changes].fact] = b.changes[changes].value
			}
		}
		for _, e := range chunk {
			s.moves.step(e.agent, now, b.events[events:e.eventsEnd])
			s.out.text(comma)
			s.moves.write(&s.out)
			events, comma = int(e.eventsEnd), ","
		}
		if s.out.full() {
			s.out.flush()
		}
	}
	s.out.text("]")
	s.out.end()
	s.server.steps.Add(float64(len(b.entries)))
	s.server.Metrics.Tick.Observe(time.Since(began).Seconds())
	return nil
}

// moves listens to every bot of a session, and holds what the one in hand did in this step.
type moves struct {
	log     hclog.Logger
	explain bool // log each transition

	agent                   *agent
	events                  []fsm.EventID
	taken                   []fsm.RowID
	leaves, exited, entered []fsm.StateID
}

func (m *moves) step(a *agent, now float64, events []fsm.EventID) {
	m.agent, m.events = a, events
	m.taken, m.exited, m.entered = m.taken[:0], m.exited[:0], m.entered[:0]
	if a.track != nil {
		a.track.Before(a.cast.personality, a.instance)
	}
	if err := a.instance.Step(now, a.facts, events...); err != nil {
		panic(err) // the time, the facts and the events were all checked
	}
	if a.track != nil {
		a.track.After(a.facts, events, m.taken)
	}
}

func (m *moves) write(out *replies) {
	a := m.agent
	m.leaves = slices.AppendSeq(m.leaves[:0], a.instance.Leaves())
	out.text(a.heading)
	list(out, `,"state":[`, m.leaves, a.cast.states)
	list(out, `,"taken":[`, m.taken, a.cast.rows)
	list(out, `,"exited":[`, m.exited, a.cast.states)
	list(out, `,"entered":[`, m.entered, a.cast.states)
	out.text("}")
}

func (m *moves) Fired(row fsm.RowID) {
	a := m.agent
	m.taken = append(m.taken, row)
	if a.cast.tally.Fired(row); m.explain {
		metrics.LogTransition(m.log.With("bot", a.name), hclog.Debug, a.instance, row, a.instance.Reason(row, a.facts, m.events...))
	}
}

func (m *moves) Exited(state fsm.StateID) {
	m.exited = append(m.exited, state)
	m.agent.cast.tally.Add(state, -1)
}

func (m *moves) Entered(state fsm.StateID) {
	m.entered = append(m.entered, state)
	m.agent.cast.tally.Add(state, 1)
}
