package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"

	"example.com/botd/fsm"
	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

// Reel is a track's ticks as they were at one instant. Methods that take a tick need one that it [Reel.Has].
type Reel struct {
	chunks []*chunk
	lag    float64
}

// Span returns the number of the first tick, and one more than that of the last.
func (r Reel) Span() (first, end int) {
	if len(r.chunks) == 0 {
		return 0, 0
	}
	return r.chunks[0].first, r.chunks[len(r.chunks)-1].end()
}

// Has returns an error unless the reel holds a tick.
func (r Reel) Has(tick int) error {
	switch first, end := r.Span(); {
	case first == end:
		return fmt.Errorf("there is no tick %d; none was recorded for this bot", tick)
	case tick < first || tick >= end:
		return fmt.Errorf("there is no tick %d; this bot has ticks %d to %d", tick, first, end-1)
	}
	return nil
}

func (r Reel) place(tick int) int {
	return sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].end() > tick })
}

// Personality returns the personality in force at a tick.
func (r Reel) Personality(tick int) *personality.Personality {
	return r.chunks[r.place(tick)].personality
}

// Stage returns the stage of a tick's picture, or nil if it has none.
func (r Reel) Stage(tick int) *scene.Stage { return r.chunks[r.place(tick)].stage }

// Since returns the tick from which the personality and the stage have been those of a tick.
func (r Reel) Since(tick int) int { return r.chunks[r.place(tick)].since }

// Time returns the game's time at a tick.
func (r Reel) Time(tick int) float64 {
	c := r.chunks[r.place(tick)]
	return c.times[tick-c.first]
}

// Beside returns this bot's last tick by the time of another bot's tick, or false if it had not begun.
func (r Reel) Beside(other Reel, tick int) (int, bool) {
	time := other.Time(tick) + (other.lag - r.lag)
	i := sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].times[0] > time }) - 1
	if i < 0 {
		return 0, false
	}
	c := r.chunks[i]
	return c.first + sort.Search(len(c.times), func(i int) bool { return c.times[i] > time }) - 1, true
}

// upTo returns the marks that are not later than a tick.
func upTo(marks []mark, tick int) []mark {
	return marks[:sort.Search(len(marks), func(i int) bool { return marks[i].tick > tick })]
}

// Move is a tick at which rows fired.
type Move struct {
	Tick  int      `json:"tick"`
	Time  float64  `json:"time"`
	Rows  []string `json:"rows"`
	State []string `json:"state"` // the active leaves afterwards
}

func (c *chunk) move(at mark) Move {
	machine := c.personality.Machine
	fired, leaves := (&decoder{data: c.data, at: at.offset}).move(machine, nil, nil)
	return Move{at.tick, c.times[at.tick-c.first], Names(machine.RowNames(), fired), Names(machine.StateNames(), leaves)}
}

// Names looks up the names of rows, states or events.
func Names[ID ~int](all []string, ids []ID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = all[id]
	}
	return names
}

// State returns the active leaves after a tick.
func (r Reel) State(tick int) []string {
	c := r.chunks[r.place(tick)]
	moves := upTo(c.moves, tick)
	return c.move(moves[len(moves)-1]).State
}

// MovesUpTo yields the moves at a tick and before it, the latest first.
func (r Reel) MovesUpTo(tick int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, c := range slices.Backward(r.chunks[:r.place(tick)+1]) {
			for _, at := range slices.Backward(upTo(c.moves, tick)) {
				if move := c.move(at); len(move.Rows) > 0 && !yield(move) {
					return
				}
			}
		}
	}
}

// MovesAfter yields the moves that follow a tick, in order. The tick may be one before the first.
func (r Reel) MovesAfter(tick int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, c := range r.chunks[r.place(tick):] {
			for _, at := range c.moves[len(upTo(c.moves, tick)):] {
				if move := c.move(at); len(move.Rows) > 0 && !yield(move) {
					return
				}
			}
		}
	}
}

// ChatUpTo yields the lines said at a tick and before it, each with its time, the latest first.
func (r Reel) ChatUpTo(tick int) iter.Seq2[float64, string] {
	return func(yield func(float64, string) bool) {
		for _, c := range slices.Backward(r.chunks[:r.place(tick)+1]) {
			for _, at := range slices.Backward(upTo(c.chat, tick)) {
				for _, line := range slices.Backward((&decoder{data: c.data, at: at.offset}).texts(nil)) {
					if !yield(c.times[at.tick-c.first], line) {
						return
					}
				}
			}
		}
	}
}

// Cursor plays a reel back through the recorded personality's machine.
type Cursor struct {
	*Tick // the present one, whose slices the next Seek overwrites

	reel     Reel
	chunk    *chunk
	reader   tickReader
	instance *fsm.Instance // before the present tick's step
}

// Cursor returns a cursor that is at no tick yet.
func (r Reel) Cursor() *Cursor { return &Cursor{reel: r} }

// Seek goes to a tick. Going a little way forwards is cheapest.
func (c *Cursor) Seek(tick int) error {
	if c.chunk == nil || tick < c.Number || tick >= c.chunk.end() {
		if err := c.reel.Has(tick); err != nil {
			return err
		}
		if err := c.enter(c.reel.chunks[c.reel.place(tick)]); err != nil {
			return fmt.Errorf("the recording is damaged near tick %d: %w", tick, err)
		}
	}
	for c.Number < tick {
		if err := errors.Join(c.instance.Step(c.Time, c.Facts, c.Events...), c.reader.next()); err != nil {
			return fmt.Errorf("the recording is damaged near tick %d: %w", tick, err)
		}
	}
	return nil
}

func (c *Cursor) enter(next *chunk) (err error) {
	var snapshot fsm.Snapshot
	if err := json.Unmarshal(next.snapshot, &snapshot); err != nil {
		return err
	}
	if c.instance, _, err = next.personality.Machine.Restore(snapshot); err != nil {
		c.chunk = nil
		return err
	}
	c.chunk, c.reader = next, next.reader()
	c.Tick = &c.reader.Tick
	return c.reader.next()
}

// Before returns the bot's instance as it was before the present tick, for reading until the next Seek.
func (c *Cursor) Before() *fsm.Instance { return c.instance }

// Restored reports whether a reload or a restore came just before the present tick, so that it need not follow from the last.
func (c *Cursor) Restored() bool { return c.chunk.restored && c.Number == c.chunk.first }
