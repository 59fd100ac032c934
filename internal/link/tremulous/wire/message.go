package wire

import (
	"errors"
	"fmt"
)

// The items of a server's message.
const (
	itemNothing      = 1
	itemGamestate    = 2
	itemConfigString = 3
	itemBaseline     = 4
	itemCommand      = 5
	itemSnapshot     = 7
	itemEnd          = 8
)

const (
	entityNumberSize = 10
	noEntity         = 1<<entityNumberSize - 1
	keptFrames       = 32
	placeholderFlag  = 2
)

// Message is what one payload from the server holds.
type Message struct {
	Executed  int32 // the number of the newest client command that has run
	Commands  []Command
	Gamestate *Gamestate // when a map begins
	Snapshot  *Snapshot  // nil also when it builds on one that never came
}

// Gamestate starts a map. Its baselines stay inside the Decoder, where nobody
// can take them for what is there now.
type Gamestate struct {
	LastCommand   int32 // the number of the newest server command that it includes
	ConfigStrings map[int]string
	Slot          int32
	ChecksumFeed  int32
}

// Snapshot is the game at one moment, as far as the player might see it.
type Snapshot struct {
	Time        int32 // milliseconds
	Placeholder bool  // the client has not entered the game, and its commands have no effect
	Player      Player
	Entities    []Entity // by rising number
}

// frame is a snapshot as later ones refer to it.
type frame struct {
	sequence int32 // 0 when it is unusable
	player   playerFields
	entities []entityFields
}

// Decoder reads the messages of one connection, in order. The zero value is ready.
type Decoder struct {
	baselines map[int32]entityFields
	frames    [keptFrames]frame
	spare     []entityFields // swapped with a frame's, so that decoding does not allocate
	snapshot  Snapshot
}

// Decode reads the message with the given sequence number. Its Snapshot is valid until the next one is decoded.
func (d *Decoder) Decode(sequence int32, payload []byte) (Message, error) {
	r := &reader{data: payload}
	m := Message{Executed: r.number(32)}
	for item := r.number(8); item != itemEnd && r.err == nil; item = r.number(8) {
		switch item {
		case itemNothing:
		case itemGamestate:
			m.Gamestate = d.readGamestate(r)
		case itemCommand:
			m.Commands = append(m.Commands, Command{r.number(32), r.text()})
		case itemSnapshot:
			m.Snapshot = d.readSnapshot(r, sequence)
		default:
			r.fail(fmt.Errorf("unknown item %d", item))
		}
	}
	if r.err != nil {
		return Message{}, fmt.Errorf("message %d: %w", sequence, r.err)
	}
	return m, nil
}

func (d *Decoder) readGamestate(r *reader) *Gamestate {
	*d = Decoder{baselines: map[int32]entityFields{}}
	g := &Gamestate{LastCommand: r.number(32), ConfigStrings: map[int]string{}}
	for item := r.number(8); item != itemEnd && r.err == nil; item = r.number(8) {
		switch item {
		case itemConfigString:
			index := int(r.number(16))
			g.ConfigStrings[index] = r.text()
		case itemBaseline:
			e := entityFields{number: r.number(entityNumberSize)}
			if e.readChange(r) {
				d.baselines[e.number] = e
			}
		default:
			r.fail(fmt.Errorf("unknown item %d in a gamestate", item))
		}
	}
	g.Slot, g.ChecksumFeed = r.number(32), r.number(32)
	return g
}

func (d *Decoder) readSnapshot(r *reader, sequence int32) *Snapshot {
	time, back, flags := r.number(32), r.number(8), r.number(8)
	for range r.number(8) {
		r.number(8) // which areas of the map to draw
	}
	var older frame
	if back > 0 {
		older = *d.frame(sequence - back)
	}
	next := frame{sequence: sequence, player: older.player}
	next.player.readChange(r)
	next.entities = d.readEntities(r, older.entities)
	if missing := back > 0 && (older.sequence == 0 || older.sequence != sequence-back); missing || r.err != nil {
		return nil
	}
	kept := d.frame(sequence)
	d.spare, *kept = kept.entities, next

	s := &d.snapshot
	*s = Snapshot{Time: time, Placeholder: flags&placeholderFlag != 0, Player: next.player.player(), Entities: s.Entities[:0]}
	for i := range next.entities {
		s.Entities = append(s.Entities, next.entities[i].entity())
	}
	return s
}

func (d *Decoder) frame(sequence int32) *frame { return &d.frames[uint32(sequence)%keptFrames] }

// readEntities merges the listed changes with the older entities, which carry over unless mentioned.
func (d *Decoder) readEntities(r *reader, older []entityFields) []entityFields {
	merged := d.spare[:0]
	for previous := int32(-1); r.err == nil; {
		number := r.number(entityNumberSize)
		if number <= previous {
			r.fail(errors.New("entities are out of order"))
		}
		previous = number
		for len(older) > 0 && older[0].number < number {
			merged, older = append(merged, older[0]), older[1:]
		}
		if number == noEntity {
			break
		}
		var e entityFields
		if len(older) > 0 && older[0].number == number {
			e, older = older[0], older[1:]
		} else {
			e = d.baselines[number]
			e.number = number
		}
		if e.readChange(r) {
			merged = append(merged, e)
		}
	}
	return merged
}
