package sidecar

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-faster/jx"

	"example.com/botd/fsm"
	"example.com/botd/internal/metrics"
	"example.com/botd/personality"
)

// castKey is a character as a client asked for it.
type castKey struct {
	character string
	set       string // a JSON object with its keys in order, or empty
}

// cast is a personality that some bots of a session share, with what stepping them needs at hand.
type cast struct {
	personality  *personality.Personality
	facts        factTable
	events       map[string]int
	states, rows []string // as JSON
	tally        *metrics.Tally

	key   castKey
	base  *personality.Personality // before the set
	sets  []string                 // KEY=VALUE
	users int
}

// acquire compiles a character with a set, unless the session has already. The caller releases it.
func (s *session) acquire(character string, set []byte) (*cast, error) {
	limits := &s.server.limits
	if len(set) > limits.set {
		return nil, fmt.Errorf(`"set" is larger than the limit of %d bytes`, limits.set)
	}
	sets, canonical, err := readSet(set)
	if err != nil {
		return nil, err
	}
	key := castKey{character, canonical}
	c := s.casts[key]
	switch {
	case c != nil:
	case len(s.casts) >= limits.personalities:
		return nil, fmt.Errorf("the limit of %d different personalities on one connection is reached", limits.personalities)
	case !s.server.personalities.take(limits.allPersonalities):
		return nil, fmt.Errorf("the limit of %d different personalities on all connections is reached", limits.allPersonalities)
	default:
		base, err := s.shelf.find(character)
		if err == nil {
			c, err = s.compile(key, base, sets)
		}
		if err != nil {
			s.server.personalities.release()
			return nil, err
		}
		s.casts[key] = c
	}
	c.users++
	return c, nil
}

func (s *session) release(c *cast) {
	// After a reload its successor has its key, and its share of the quota.
	if c.users--; c.users == 0 && s.casts[c.key] == c {
		delete(s.casts, c.key)
		s.server.personalities.release()
	}
}

func (s *session) compile(key castKey, base *personality.Personality, sets []string) (*cast, error) {
	p, err := base.With(sets...)
	if err != nil {
		return nil, fmt.Errorf("set: %w", err)
	}
	return &cast{
		key: key, base: base, sets: sets, personality: p, tally: s.server.Metrics.Tally(p), facts: newFactTable(p.Machine),
		events: places(p.Machine.Chart().Events), states: encodeEach(p.Machine.StateNames()), rows: encodeEach(p.Machine.RowNames()),
	}, nil
}

// readSet turns an object into KEY=VALUE pairs, and into a text that is the same however it was spaced or ordered.
func readSet(set []byte) (sets []string, canonical string, err error) {
	if len(set) == 0 {
		return nil, "", nil
	}
	values := map[string]json.RawMessage{}
	err = eachKey(jx.DecodeBytes(set), `"set"`, func(d *jx.Decoder, key []byte) error {
		raw, err := d.Raw()
		switch {
		case err != nil:
			return err
		case values[string(key)] != nil:
			return fmt.Errorf("set: the key %.80q is repeated", key)
		case bytes.ContainsRune(key, '='):
			return fmt.Errorf("set: unknown parameter %.80q", key)
		}
		// A value is read as YAML, which lacks some of JSON's escapes, so it is written again without them.
		var value any
		if json.Unmarshal(raw, &value) != nil {
			return fmt.Errorf("set: %.80s has a number that is too large", key)
		}
		values[string(key)] = json.RawMessage(encode(value))
		return nil
	})
	if err != nil || len(values) == 0 {
		return nil, "", err
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		sets = append(sets, key+"="+string(values[key]))
	}
	return sets, encode(values), nil
}

// takeUp moves the bots whose personality has changed to its new form.
func (s *session) takeUp(next *shelf) {
	s.shelf = next
	replaced := map[*cast]bool{} // true if its successor has the same facts
	for key, old := range s.casts {
		base, err := next.find(key.character)
		if err == nil && base.ID == old.base.ID && reflect.DeepEqual(base.Machine.Chart(), old.base.Machine.Chart()) {
			continue
		}
		var c *cast
		if err == nil {
			c, err = s.compile(key, base, old.sets)
		}
		if err != nil {
			s.log.Error("bots keep their personality", "character", key.character, "error", err)
			continue
		}
		s.casts[key], replaced[old] = c, sameFacts(old, c)
	}
	if len(replaced) == 0 {
		return
	}
	for _, a := range s.bots {
		same, changed := replaced[a.cast]
		if !changed {
			continue
		}
		c := s.casts[a.cast.key]
		if same { // carrying facts over by name would be most of the cost
			in, _ := c.personality.Machine.Adopt(a.instance, nil)
			s.place(a, c, in, a.facts)
		} else {
			in, facts := c.personality.Machine.Adopt(a.instance, a.facts)
			s.place(a, c, in, facts)
		}
	}
}

func sameFacts(a, b *cast) bool {
	return slices.EqualFunc(a.personality.Machine.Chart().Facts, b.personality.Machine.Chart().Facts, func(x, y fsm.Decl) bool {
		return x.Name == y.Name && x.Type == y.Type && slices.Equal(x.Of, y.Of)
	})
}
