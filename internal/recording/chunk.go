package recording

import (
	"math"

	"example.com/botd/fsm"
	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

// chunkTicks bounds the work of reaching any one tick.
const chunkTicks = 512

// chunk is a run of one bot's ticks that can be read without any other. Its slices
// are only appended to, so a copy stays valid while the bot plays on.
type chunk struct {
	first       int // the number of its first tick
	personality *personality.Personality
	stage       *scene.Stage // nil without a picture
	since       int          // the tick from which those two have been the same
	snapshot    []byte       // JSON of the instance before the first tick
	restored    bool         // that instance was put in place of another
	data        []byte

	// An index of data, for finding a tick without decoding those before it.
	times []float64
	moves []mark
	chat  []mark
}

// mark is where in a chunk's data a part of a tick starts.
type mark struct{ tick, offset int }

func (c *chunk) end() int { return c.first + len(c.times) }

// size is about how much memory the chunk takes.
func (c *chunk) size() int {
	return len(c.snapshot) + cap(c.data) + 8*cap(c.times) + 16*(cap(c.moves)+cap(c.chat))
}

// Tick is one step of one bot.
type Tick struct {
	Number int // from 0
	Time   float64
	Facts  fsm.Facts
	Events []fsm.EventID
	Fired  []fsm.RowID
	Leaves []fsm.StateID // active after the step
	Shapes []int32       // as in [scene.Canvas]
	Said   []string

	Personality *personality.Personality
	Stage       *scene.Stage
}

// tickReader decodes a chunk's ticks in order.
type tickReader struct {
	decoder
	Tick
	motion         motion
	moveAt, chatAt int // offsets of this tick's parts; 0 without
}

func (c *chunk) reader() tickReader {
	facts := make(fsm.Facts, len(c.personality.Machine.Chart().Facts))
	return tickReader{
		decoder: decoder{data: c.data},
		Tick:    Tick{Number: c.first - 1, Facts: facts, Personality: c.personality, Stage: c.stage},
	}
}

func (r *tickReader) next() error {
	machine := r.Personality.Machine
	r.Number++
	r.Events, r.Fired, r.Said, r.moveAt, r.chatAt = r.Events[:0], r.Fired[:0], r.Said[:0], 0, 0
	flags := r.below(allFlags + 1)
	r.Time = r.float()
	if flags&hasEvents != 0 {
		r.Events = readIDs(&r.decoder, r.Events, len(machine.Chart().Events))
	}
	if flags&hasMove != 0 {
		r.moveAt = r.at
		r.Fired, r.Leaves = r.move(machine, r.Fired, r.Leaves[:0])
	}
	if flags&hasChat != 0 {
		r.chatAt = r.at
		r.Said = r.texts(r.Said)
	}
	r.facts(r.Facts)
	r.Shapes = r.motion.read(&r.decoder, r.Shapes)
	if r.failed || len(r.Leaves) == 0 || math.IsNaN(r.Time) || math.IsInf(r.Time, 0) {
		return errMalformed
	}
	return nil
}

func (d *decoder) move(machine *fsm.Machine, fired []fsm.RowID, leaves []fsm.StateID) ([]fsm.RowID, []fsm.StateID) {
	fired = readIDs(d, fired, len(machine.RowNames()))
	return fired, readIDs(d, leaves, len(machine.StateNames()))
}

// index notes a tick that has been added to data.
func (c *chunk) index(time float64, moveAt, chatAt int) {
	if moveAt > 0 {
		c.moves = append(c.moves, mark{c.end(), moveAt})
	}
	if chatAt > 0 {
		c.chat = append(c.chat, mark{c.end(), chatAt})
	}
	c.times = append(c.times, time)
}
