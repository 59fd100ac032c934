package recording

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// A tick is a byte of flags, its time, the parts that the flags announce in this
// order, and then its facts and its shapes, each as changes since the tick before.
const (
	hasEvents = 1 << iota
	hasMove   // the rows fired, then the active leaves; a chunk's first tick always has it
	hasChat
	allFlags = hasEvents | hasMove | hasChat
)

var errMalformed = errors.New("a tick is malformed")

// appendFloat reverses the bytes, so that round numbers, whose low bits are zero, are short.
func appendFloat(data []byte, x float64) []byte {
	return binary.AppendUvarint(data, bits.ReverseBytes64(math.Float64bits(x)))
}

func appendIDs[ID ~int](data []byte, ids []ID) []byte {
	data = binary.AppendUvarint(data, uint64(len(ids)))
	for _, id := range ids {
		data = binary.AppendUvarint(data, uint64(id))
	}
	return data
}

func appendTexts(data []byte, texts []string) []byte {
	data = binary.AppendUvarint(data, uint64(len(texts)))
	for _, text := range texts {
		data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
	}
	return data
}

// appendFacts writes, for each fact that differs from last, the distance from the
// one written before and the value, and then a zero. It brings last up to date.
func appendFacts(data []byte, facts, last []float64) []byte {
	last, written := last[:len(facts)], -1
	for i, x := range facts {
		if math.Float64bits(x) != math.Float64bits(last[i]) {
			data = appendFloat(binary.AppendUvarint(data, uint64(i-written)), x)
			last[i], written = x, i
		}
	}
	return append(data, 0)
}

// decoder reads what the append functions write. After a failure, what it gives is in range but means nothing.
type decoder struct {
	data   []byte
	at     int
	failed bool
}

func (d *decoder) byte() byte {
	if d.at == len(d.data) {
		d.failed = true
		return 0
	}
	d.at++
	return d.data[d.at-1]
}

func (d *decoder) uvarint() uint64 {
	x, n := binary.Uvarint(d.data[d.at:])
	if n <= 0 || d.failed {
		d.failed = true
		return 0
	}
	d.at += n
	return x
}

// below reads a number that must be less than bound.
func (d *decoder) below(bound int) int {
	x := d.uvarint()
	if bound <= 0 || x >= uint64(bound) {
		d.failed = true
		return 0
	}
	return int(x)
}

// count reads how many things follow, each of which takes at least a byte.
func (d *decoder) count() int { return d.below(len(d.data) - d.at) }

func (d *decoder) float() float64 { return math.Float64frombits(bits.ReverseBytes64(d.uvarint())) }

func readIDs[ID ~int](d *decoder, ids []ID, bound int) []ID {
	for range d.count() {
		ids = append(ids, ID(d.below(bound)))
	}
	return ids
}

func (d *decoder) texts(texts []string) []string {
	for range d.count() {
		length := d.count()
		if d.at+length > len(d.data) {
			d.failed = true
			break
		}
		texts = append(texts, string(d.data[d.at:d.at+length]))
		d.at += length
	}
	return texts
}

func (d *decoder) facts(facts []float64) {
	for i := -1; ; {
		distance := d.below(len(facts) - i)
		if distance == 0 {
			return
		}
		i += distance
		facts[i] = d.float()
	}
}
