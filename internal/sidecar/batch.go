package sidecar

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-faster/jx"

	"example.com/botd/fsm"
)

// batch is the bots of a step, checked and not yet touched, so that a mistake in the last changes none.
type batch struct {
	entries []entry
	changes []change
	events  []fsm.EventID

	serial  uint64   // of the request
	entry   uint64   // counts entries over all requests
	factIn  []uint64 // by fact: the last entry that gave it
	inOrder bool     // the last bot followed the same one as in the step before
	delayed jx.Decoder
}

// entry is one bot's part of a batch. Its changes and events start where the last entry's end.
type entry struct {
	agent                 *agent
	changesEnd, eventsEnd int32
}

type change struct {
	fact  fsm.FactID
	value float64
}

const maxEvents = 1024 // for one bot in one step

func (b *batch) reset() {
	b.entries, b.changes, b.events = b.entries[:0], b.changes[:0], b.events[:0]
	b.serial++
}

var entryKeys = []string{"bot", "facts", "events"}

// readEntry reads {bot, facts, events}. What comes before the bot's name is put by until that is known.
func (s *session) readEntry(d *jx.Decoder) error {
	var a *agent
	var given keySet
	var facts, events []byte
	b := &s.batch
	err := eachKey(d, `an item of "bots"`, func(d *jx.Decoder, key []byte) (err error) {
		switch err = given.add(key, entryKeys); {
		case err != nil:
		case string(key) == "bot":
			a, err = s.readAgent(d)
		case string(key) == "facts" && a == nil:
			facts, err = d.Raw()
		case string(key) == "facts":
			err = b.readFacts(d, a.cast)
		case a == nil:
			events, err = d.Raw()
		default:
			err = b.readEvents(d, a.cast)
		}
		return err
	})
	if a == nil {
		return cmp.Or(err, errNoBot)
	}
	if facts != nil && err == nil {
		b.delayed.ResetBytes(facts)
		err = b.readFacts(&b.delayed, a.cast)
	}
	if events != nil && err == nil {
		b.delayed.ResetBytes(events)
		err = b.readEvents(&b.delayed, a.cast)
	}
	if err != nil {
		return fmt.Errorf("bot %q: %w", a.name, err)
	}
	b.entries = append(b.entries, entry{a, int32(len(b.changes)), int32(len(b.events))})
	return nil
}

var errNoBot = errors.New(`an item of "bots" needs "bot"`)

func (s *session) readAgent(d *jx.Decoder) (*agent, error) {
	name, err := readText(d, "a bot's name")
	if err != nil {
		return nil, err
	}
	a := s.lookUp(name)
	switch {
	case a == nil:
		return nil, unknownBot(string(name))
	case a.batch == s.batch.serial:
		return nil, fmt.Errorf("bot %q is listed twice", a.name)
	}
	a.batch = s.batch.serial
	return a, nil
}

// lookUp finds a bot. Games list theirs in much the same order at every step, and
// following that order spares a large map's cache misses.
func (s *session) lookUp(name []byte) *agent {
	b := &s.batch
	if len(b.entries) == 0 {
		return s.bots[string(name)]
	}
	last := b.entries[len(b.entries)-1].agent
	a := last.follower
	if !b.inOrder || a == nil || a.cast == nil || a.name != string(name) {
		a = s.bots[string(name)]
	}
	b.inOrder, last.follower = a == last.follower, a
	return a
}

func (b *batch) readFacts(d *jx.Decoder, c *cast) error {
	b.entry++
	if missing := len(c.facts.all) - len(b.factIn); missing > 0 {
		b.factIn = append(b.factIn, make([]uint64, missing)...)
	}
	expected := &c.facts.first
	return eachKey(d, `"facts"`, func(d *jx.Decoder, name []byte) error {
		f, err := c.facts.find(name, expected)
		if err != nil {
			return err
		}
		if b.factIn[f.id] == b.entry {
			return fmt.Errorf("fact %s is given twice", name)
		}
		b.factIn[f.id], expected = b.entry, &f.follower
		value, err := f.read(d, c.facts.machine)
		b.changes = append(b.changes, change{f.id, value})
		return err
	})
}

func (b *batch) readEvents(d *jx.Decoder, c *cast) error {
	first := len(b.events)
	return eachItem(d, `"events"`, func(d *jx.Decoder) error {
		if len(b.events)-first == maxEvents {
			return fmt.Errorf("more than the limit of %d events", maxEvents)
		}
		name, err := readText(d, "an event")
		if err != nil {
			return err
		}
		if place, known := c.events[string(name)]; known {
			b.events = append(b.events, fsm.EventID(place))
			return nil
		}
		id, err := c.personality.Machine.Event(string(name))
		b.events = append(b.events, id)
		return err
	})
}
