package classic

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
)

// A frame is a kind, a 32-bit length and a body, which is text or a run of
// float64 values. Numbers are big-endian, as Java has them.
const (
	battleFrame  = 'B' // to the bridge: text, from Battle.request
	turnFrame    = 'T' // from a seat: what it knows this turn
	ordersFrame  = 'O' // the reply
	shotFrame    = 'S' // a Shot, if the battle asked for them
	resultFrame  = 'R' // ends a battle
	failureFrame = 'F' // ends a battle: text
	warningFrame = 'W' // text: a robot misbehaved
	logFrame     = 'L' // text: the engine's own errors, mostly harmless

	headerSize = 5
	maxFrame   = 1 << 20
)

// wire reads and writes frames, reusing its memory.
type wire struct {
	r       *bufio.Reader
	w       io.Writer
	in, out []byte
}

func newWire(r io.Reader, w io.Writer) *wire { return &wire{r: bufio.NewReader(r), w: w} }

// read returns the next frame, whose body is valid until the next call.
func (w *wire) read() (kind byte, body []byte, err error) {
	w.in = slices.Grow(w.in[:0], headerSize)[:headerSize]
	if _, err := io.ReadFull(w.r, w.in); err != nil {
		return 0, nil, err
	}
	kind, size := w.in[0], binary.BigEndian.Uint32(w.in[1:])
	if size > maxFrame {
		return 0, nil, fmt.Errorf("a frame of %d bytes is too long", size)
	}
	w.in = slices.Grow(w.in[:0], int(size))[:size]
	_, err = io.ReadFull(w.r, w.in)
	return kind, w.in, err
}

func (w *wire) writeText(kind byte, text string) error {
	w.begin(kind)
	w.out = append(w.out, text...)
	return w.send()
}

// begin starts a frame, to be filled by add and written by send.
func (w *wire) begin(kind byte) { w.out = append(w.out[:0], kind, 0, 0, 0, 0) }

func (w *wire) add(values ...float64) {
	for _, v := range values {
		w.out = binary.BigEndian.AppendUint64(w.out, math.Float64bits(v))
	}
}

func (w *wire) send() error {
	binary.BigEndian.PutUint32(w.out[1:], uint32(len(w.out)-headerSize))
	_, err := w.w.Write(w.out)
	return err
}

// numbers reads a frame's values in order. Past the end it yields zeros and sets short.
type numbers struct {
	rest  []byte
	short bool
}

func (n *numbers) next() float64 {
	if len(n.rest) < 8 {
		n.rest, n.short = nil, true
		return 0
	}
	v := math.Float64frombits(binary.BigEndian.Uint64(n.rest))
	n.rest = n.rest[8:]
	return v
}

func (n *numbers) nextInt() int { return int(n.next()) }
