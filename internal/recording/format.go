package recording

import (
	"encoding/binary"
	"encoding/json"
)

// A file is the line "botd recording VERSION" and then one stream of records in S2, the
// extension of Snappy, which takes a fraction of the time that Zstandard would. A record
// is its kind, a number, the length of its body and the body; the first three are varints.
// Whatever a record refers to comes before it, so any start of a file can be read.
const (
	magic    = "botd recording "
	version  = 1
	maxBlock = 64 << 10 // of the stream, each with a checksum
)

type recordKind uint64

// The kinds of record, with what their number and body are.
const (
	titleRecord       recordKind = iota + 1 // 0; text
	personalityRecord                       // an ID of its own; its path, a zero byte, and its JSON
	botRecord                               // the track's ID; JSON of storedBot
	stageRecord                             // the track's ID; JSON of the stage of its next chunks, or null
	chunkRecord                             // the track's ID; JSON of storedChunk
	ticksRecord                             // the track's ID; more ticks of its last chunk
	endRecord                               // 0; the outcome as text
)

type storedBot struct {
	Group string  `json:"group,omitempty"`
	Name  string  `json:"name"`
	Lag   float64 `json:"lag,omitempty"`
}

type storedChunk struct {
	First       int             `json:"first"`
	Personality int             `json:"personality"`
	Snapshot    json.RawMessage `json:"snapshot"`
	Restored    bool            `json:"restored,omitempty"`
}

// batch is records on their way to a file.
type batch struct {
	data []byte
	err  error
}

func (b *batch) add(kind recordKind, number int, body []byte) {
	for _, x := range [...]uint64{uint64(kind), uint64(number), uint64(len(body))} {
		b.data = binary.AppendUvarint(b.data, x)
	}
	b.data = append(b.data, body...)
}

func addJSON[T any](b *batch, kind recordKind, number int, value T) {
	body, err := json.Marshal(value)
	if err != nil {
		b.err = err
	}
	b.add(kind, number, body)
}
