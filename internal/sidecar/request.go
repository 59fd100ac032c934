package sidecar

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-faster/jx"

	"example.com/botd/fsm"
)

// request is a line once it is read, but for the bots of a step, which go to the [batch].
type request struct {
	decoder jx.Decoder
	given   keySet
	id, op  []byte

	bot, character, token string
	time                  float64
	state                 []string
	set, snapshot         []byte // JSON
}

var requestKeys = []string{"id", "op", "time", "bots", "bot", "character", "state", "set", "snapshot", "token"}

// operation is one kind of request. Besides the keys named here, each has "op" and may have "id".
type operation struct {
	name         string
	needs, takes []string
	do           func(*session) error // it replies, unless it fails
}

var operations = []operation{
	{"step", []string{"time", "bots"}, nil, (*session).step},
	{"spawn", []string{"bot", "character"}, []string{"state", "set"}, (*session).spawn},
	{"despawn", []string{"bot"}, nil, (*session).despawn},
	{"explain", []string{"bot"}, nil, (*session).explain},
	{"params", nil, []string{"bot", "character", "set"}, (*session).params},
	{"snapshot", []string{"bot"}, nil, (*session).snapshot},
	{"restore", []string{"bot", "snapshot"}, []string{"character", "set"}, (*session).restore},
	{"auth", []string{"token"}, nil, (*session).auth},
}

// parse reads a whole line, with its keys in any order, and changes no bot.
func (s *session) parse(line []byte) (*operation, error) {
	r := &s.request
	*r = request{}
	s.batch.reset()
	d := &r.decoder
	d.ResetBytes(line)
	if d.Next() != jx.Object {
		return nil, wrongType(d, "a request", "an object")
	}
	if !utf8.Valid(line) {
		return nil, errSyntax
	}
	if err := eachKey(d, "a request", s.readKey); err != nil {
		return nil, err
	}
	if err := d.Skip(); err != io.EOF { //nolint:errorlint // a wrapped EOF is a second value that was cut off
		return nil, errSyntax
	}
	return r.operation()
}

func (s *session) readKey(d *jx.Decoder, key []byte) (err error) {
	r := &s.request
	if err := r.given.add(key, requestKeys); err != nil {
		return err
	}
	switch string(key) {
	case "id":
		r.id, err = d.Raw()
	case "op":
		r.op, err = readText(d, `"op"`)
	case "time":
		if d.Next() != jx.Number {
			return wrongType(d, `"time"`, "a number")
		}
		r.time, err = readNumber(d)
	case "bots":
		err = eachItem(d, `"bots"`, s.readEntry)
	case "bot":
		r.bot, err = readName(d, "bot")
	case "character":
		r.character, err = readName(d, "character")
	case "state":
		err = r.readState(d)
	case "set":
		r.set, err = d.Raw()
	case "snapshot":
		r.snapshot, err = d.Raw()
	case "token":
		var token []byte
		token, err = readText(d, `"token"`)
		r.token = string(token)
	}
	return err
}

func readName(d *jx.Decoder, kind string) (string, error) {
	name, err := readText(d, "a "+kind+"'s name")
	if err != nil {
		return "", err
	}
	return string(name), fsm.CheckLabel(kind, string(name))
}

// readState takes a list of states, or one.
func (r *request) readState(d *jx.Decoder) error {
	const mostStates = 1024
	one := func(d *jx.Decoder) error {
		if len(r.state) == mostStates {
			return fmt.Errorf(`"state" is limited to %d names`, mostStates)
		}
		name, err := readName(d, "state")
		r.state = append(r.state, name)
		return err
	}
	if d.Next() == jx.String {
		return one(d)
	}
	return eachItem(d, `"state"`, one)
}

// operation finds what is asked, and checks that the keys go with it.
func (r *request) operation() (*operation, error) {
	i := slices.IndexFunc(operations, func(op operation) bool { return op.name == string(r.op) })
	if i < 0 {
		var names []string
		for _, op := range operations {
			names = append(names, op.name)
		}
		if len(r.op) == 0 {
			return nil, fmt.Errorf(`a request needs "op": %s`, strings.Join(names, ", "))
		}
		return nil, fsm.Unknown("op", string(r.op), names)
	}
	op := &operations[i]
	for place, key := range requestKeys {
		switch given, needed := r.given&(1<<place) != 0, slices.Contains(op.needs, key); {
		case needed && !given:
			return nil, fmt.Errorf("%s needs %q", op.name, key)
		case given && !needed && key != "id" && key != "op" && !slices.Contains(op.takes, key):
			return nil, fmt.Errorf("%s takes no %q", op.name, key)
		}
	}
	return op, nil
}
