package sidecar

import (
	"fmt"
	"math"

	"github.com/go-faster/jx"

	"example.com/botd/fsm"
)

// factTable reads the facts of one machine. It learns the order in which a client
// sends them, so it belongs to one session.
type factTable struct {
	machine *fsm.Machine
	all     []fact
	byName  map[string]*fact
	first   *fact // of the last bot
}

type fact struct {
	id        fsm.FactID
	name      string
	kind      fsm.Type
	low, high float64 // numbers between these need no further check, but for being whole
	choices   map[string]int
	follower  *fact // what came after it last time
}

func newFactTable(machine *fsm.Machine) factTable {
	decls := machine.Chart().Facts
	t := factTable{machine: machine, all: make([]fact, len(decls)), byName: make(map[string]*fact, len(decls))}
	for id, decl := range decls {
		low, high := decl.Range()
		t.all[id] = fact{id: fsm.FactID(id), name: decl.Name, kind: decl.Type, low: max(low, -1e15), high: min(high, 1e15), choices: places(decl.Of)}
		t.byName[decl.Name] = &t.all[id]
	}
	return t
}

// places numbers names, for looking them up by their bytes without allocating.
func places(names []string) map[string]int {
	numbered := make(map[string]int, len(names))
	for i, name := range names {
		numbered[name] = i
	}
	return numbered
}

// find tries the fact that is expected first, and leaves there the one that it was.
func (t *factTable) find(name []byte, expected **fact) (*fact, error) {
	if f := *expected; f != nil && f.name == string(name) {
		return f, nil
	}
	if *expected = t.byName[string(name)]; *expected != nil {
		return *expected, nil
	}
	id, err := t.machine.Fact(string(name)) // it may be spelled another way
	if err != nil {
		return nil, err
	}
	return &t.all[id], nil
}

// read returns a value as [fsm.Facts] holds it. The machine judges whatever is not plainly right.
func (f *fact) read(d *jx.Decoder, machine *fsm.Machine) (_ float64, err error) {
	var value fsm.Datum
	switch d.Next() {
	case jx.Number:
		x, err := readNumber(d)
		if err != nil {
			return 0, fmt.Errorf("fact %s: %w", f.name, err)
		}
		if x >= f.low && x <= f.high && f.kind.Numeric() && (f.kind != fsm.Integer || x == math.Trunc(x)) {
			return x, nil
		}
		value = fsm.Datum{Type: fsm.Number, Number: x}
	case jx.Bool:
		var truth bool
		if truth, err = d.Bool(); truth {
			value.Number = 1
		}
		value.Type = fsm.Bool
	case jx.String:
		var choice []byte
		choice, err = d.StrBytes()
		if place, known := f.choices[string(choice)]; known && err == nil {
			return float64(place), nil
		}
		value = fsm.Datum{Type: fsm.Choice, Choice: string(choice)}
	default:
		err = wrongType(d, "fact "+f.name, "of type "+string(f.kind))
	}
	if err != nil {
		return 0, err
	}
	return machine.Encode(f.id, value)
}
