package sidecar

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
)

// succeed replies with the given keys and values.
func (s *session) succeed(fields ...field) error {
	s.out.begin(true, s.request.id)
	for _, f := range fields {
		s.out.field(f.key, f.value)
	}
	s.out.end()
	return nil
}

type field struct {
	key   string
	value any
}

func (s *session) auth() error {
	if err := s.checkToken(); err != nil {
		return err
	}
	return s.succeed()
}

func (s *session) spawn() error {
	r := &s.request
	if s.bots[r.bot] != nil {
		return fmt.Errorf("bot %q already exists; despawn it first", r.bot)
	}
	c, err := s.acquire(r.character, r.set)
	if err != nil {
		return err
	}
	defer s.release(c)
	in, err := c.personality.Machine.NewIn(r.state...)
	if err != nil {
		return err
	}
	return s.settle(c, in, c.personality.Machine.NewFacts())
}

// settle places the bot that the request names, which is made if there is none.
func (s *session) settle(c *cast, in *fsm.Instance, facts fsm.Facts) (err error) {
	a := s.bots[s.request.bot]
	if a == nil {
		if a, err = s.add(s.request.bot); err != nil {
			return err
		}
	}
	s.place(a, c, in, facts)
	return s.succeed(field{"state", in.LeafNames()})
}

func (s *session) despawn() error {
	a, err := s.agent()
	if err != nil {
		return err
	}
	s.remove(a)
	return s.succeed()
}

func (s *session) explain() error {
	a, err := s.agent()
	if err != nil {
		return err
	}
	e := a.instance.Explain(a.facts)
	return s.succeed(field{"state", e.State}, field{"scores", e.Scores}, field{"rows", e.Rows})
}

// params answers for a bot, or for a character that need have none.
func (s *session) params() error {
	r := &s.request
	if (r.bot == "") == (r.character == "") || r.bot != "" && r.set != nil {
		return errors.New(`params needs either "bot", or "character" and perhaps "set"`)
	}
	if r.bot != "" {
		a, err := s.agent()
		if err != nil {
			return err
		}
		return s.values(a.cast)
	}
	c, err := s.acquire(r.character, r.set)
	if err != nil {
		return err
	}
	defer s.release(c)
	return s.values(c)
}

func (s *session) values(c *cast) error {
	byName := func(settings []report.Setting) map[string]any {
		values := make(map[string]any, len(settings))
		for _, setting := range settings {
			values[setting.Name] = setting.Value
		}
		return values
	}
	params, terms := report.Settings(c.personality.Machine.Chart())
	return s.succeed(field{"params", byName(params)}, field{"scores", byName(terms)})
}

// saved is a bot's snapshot with its personality, so that it restores in a process that has never seen the bot.
type saved struct {
	fsm.Snapshot
	Character string          `json:"character"`
	Set       json.RawMessage `json:"set,omitempty"`
}

func (s *session) snapshot() error {
	a, err := s.agent()
	if err != nil {
		return err
	}
	return s.succeed(field{"snapshot", saved{a.instance.Snapshot(a.facts), a.cast.key.character, json.RawMessage(a.cast.key.set)}})
}

func (s *session) restore() error {
	r := &s.request
	snap, err := readSaved(r.snapshot)
	if err != nil {
		return err
	}
	// The request's personality comes first, then the snapshot's, then the one that the bot has.
	if a := s.bots[r.bot]; a != nil && snap.Character == "" {
		snap.Character, snap.Set = a.cast.key.character, json.RawMessage(a.cast.key.set)
	}
	if r.set != nil || r.character != "" && r.character != snap.Character {
		snap.Set = r.set
	}
	character := cmp.Or(r.character, snap.Character)
	if err := fsm.CheckLabel("character", character); err != nil {
		return fmt.Errorf("the snapshot: %w", err)
	}
	c, err := s.acquire(character, snap.Set)
	if err != nil {
		return err
	}
	defer s.release(c)
	in, facts, err := c.personality.Machine.Restore(snap.Snapshot)
	if err != nil {
		return err
	}
	return s.settle(c, in, facts)
}

func readSaved(data []byte) (snap saved, err error) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	// For another version, that is the thing to report, and Restore does.
	if err := decoder.Decode(&snap); err != nil && snap.Version <= fsm.SnapshotVersion {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			err = fmt.Errorf("%s cannot be a JSON %s", cmp.Or(strings.TrimPrefix(wrong.Field, "Snapshot."), "it"), wrong.Value)
		}
		return snap, fmt.Errorf("the snapshot cannot be read: %.200s", err.Error())
	}
	return snap, nil
}
