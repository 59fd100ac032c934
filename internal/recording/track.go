package recording

import (
	"encoding/json"
	"slices"
	"sync"

	"example.com/botd/fsm"
	"example.com/botd/internal/scene"
	"example.com/botd/personality"
)

// pictureRoom is the bytes that a chunk with a busy picture is likely to take.
const pictureRoom = 96 * chunkTicks

// Track is one bot's part of a recording. Before and After belong to the goroutine
// that steps the bot; the rest may be called from any.
type Track struct {
	ID    int // unique in its recording
	Group string
	Name  string

	recording *Recording
	painter   scene.Painter

	mu     sync.Mutex
	sealed []*chunk
	open   chunk
	closed bool
	lag    float64 // how far its clock is behind its group's

	// The stepping goroutine's own.
	instance  *fsm.Instance
	canvas    scene.Canvas
	lastFacts []float64
	motion    motion
	leaves    []fsm.StateID
}

// Before is called ahead of each step. It notices a new personality or instance.
func (t *Track) Before(p *personality.Personality, instance *fsm.Instance) {
	var stage *scene.Stage
	if t.painter != nil {
		stage = t.painter.Stage()
	}
	if last := &t.open; instance != t.instance || p != last.personality || stage != last.stage || len(last.times) >= chunkTicks {
		t.startChunk(p, instance, stage)
	}
}

func (t *Track) startChunk(p *personality.Personality, instance *fsm.Instance, stage *scene.Stage) {
	if t.recording.overrun.Load() {
		t.instance = nil
		return
	}
	snapshot, _ := json.Marshal(instance.Snapshot(nil)) // it holds only names and finite numbers
	restored := t.instance != nil && instance != t.instance
	t.instance, t.motion = instance, t.motion[:0]
	t.lastFacts = make([]float64, len(p.Machine.Chart().Facts))
	// Growing a chunk costs more than filling it. But a sidecar has thousands of bots, without pictures, that may need little.
	room := len(t.open.data) * 5 / 4
	if stage != nil {
		room = max(room, pictureRoom)
	}
	t.begin(chunk{
		first: t.open.end(), personality: p, stage: stage, snapshot: snapshot, restored: restored,
		data: make([]byte, 0, room), times: make([]float64, 0, len(t.open.times)),
	})
}

// begin seals the open chunk, and opens the next.
func (t *Track) begin(next chunk) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last := t.open; len(last.times) > 0 {
		t.sealed = append(t.sealed, &last)
		t.recording.hold(last.size())
	}
	if next.since = next.first; next.personality == t.open.personality && next.stage == t.open.stage {
		next.since = t.open.since
	}
	t.open = next
}

// After is called once a step is complete, with what went into it and the rows that fired.
func (t *Track) After(facts fsm.Facts, events []fsm.EventID, fired []fsm.RowID) {
	if t.instance == nil {
		return
	}
	if t.canvas.Clear(); t.open.stage != nil {
		t.painter.Paint(&t.canvas)
	}
	now, _ := t.instance.Now()
	flagsAt, moveAt, chatAt := len(t.open.data), 0, 0
	data := appendFloat(append(t.open.data, 0), now) // it is published below, under the lock
	if len(events) > 0 {
		data[flagsAt] |= hasEvents
		data = appendIDs(data, events)
	}
	if len(fired) > 0 || flagsAt == 0 {
		data[flagsAt] |= hasMove
		t.leaves, moveAt = slices.AppendSeq(t.leaves[:0], t.instance.Leaves()), len(data)
		data = appendIDs(appendIDs(data, fired), t.leaves)
	}
	if len(t.canvas.Said) > 0 {
		data[flagsAt] |= hasChat
		chatAt = len(data)
		data = appendTexts(data, t.canvas.Said)
	}
	data = t.motion.append(appendFacts(data, facts, t.lastFacts), t.canvas.Shapes)

	t.mu.Lock()
	t.open.data = data
	t.open.index(now, moveAt, chatAt)
	t.mu.Unlock()
}

// Close says that the bot has gone, so that the recording may in time forget it.
func (t *Track) Close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
}

// Closed reports whether the bot has gone.
func (t *Track) Closed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.closed
}

// Reel returns the ticks that the track holds now. It does not hold the bot up.
func (t *Track) Reel() Reel {
	t.mu.Lock()
	sealed, open, lag := t.sealed, t.open, t.lag
	t.mu.Unlock()
	if len(open.times) == 0 {
		return Reel{sealed, lag}
	}
	return Reel{append(slices.Clip(sealed), &open), lag}
}

// forget drops the oldest chunks that end by the tick before, until at most room bytes are left.
func (t *Track) forget(before, room int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	keep := len(t.sealed)
	for ; keep > 0; keep-- {
		if room -= t.sealed[keep-1].size(); room < 0 && t.sealed[keep-1].end() <= before {
			break
		}
	}
	for _, c := range t.sealed[:keep] {
		t.recording.hold(-c.size())
	}
	if keep > 0 {
		t.sealed = slices.Clone(t.sealed[keep:]) // a reel may be reading the old list
	}
}
