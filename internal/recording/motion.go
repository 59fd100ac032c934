package recording

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"example.com/botd/internal/scene"
)

// A picture's numbers mostly stand still or move evenly, so each is stored as its miss
// from where its last step would take it. After their count, each group of eight has a
// byte with a bit for every miss that is not 0, and then those misses, a signed byte
// each. One that does not fit is the byte wideMiss and a varint.
const (
	groupSize = 8
	wideMiss  = 0x80
	// longestStep tells a move from a jump, which is not expected to repeat.
	longestStep = 1 << 11
)

// motion is what the writer and the reader both know of each of a picture's numbers.
type motion []mover

type mover struct{ at, step int32 }

func (m *mover) moveTo(at int32) {
	step := at - m.at
	if uint32(step+longestStep) > 2*longestStep {
		step = 0
	}
	m.at, m.step = at, step
}

// resize puts zeros in any new places.
func (m *motion) resize(length int) {
	old := len(*m)
	*m = slices.Grow(*m, max(0, length-old))[:length]
	clear((*m)[min(old, length):])
}

func (m *motion) append(data []byte, shapes []int32) []byte {
	m.resize(len(shapes))
	data = binary.AppendUvarint(data, uint64(len(shapes)))
	for start := 0; start < len(shapes); start += groupSize {
		group := shapes[start:min(start+groupSize, len(shapes))]
		movers := (*m)[start:][:len(group)]
		data = slices.Grow(data, 1+groupSize*(1+binary.MaxVarintLen32))
		out, size, mask := data[len(data):cap(data)], 1, uint32(0)
		for i, at := range group {
			miss := at - movers[i].at - movers[i].step
			movers[i].moveTo(at)
			// Whether a number missed is a coin toss, which a branch would often get wrong.
			missed := uint32(miss|-miss) >> 31
			if out[size] = byte(miss); uint32(miss+math.MaxInt8) > 2*math.MaxInt8 {
				out[size] = wideMiss
				size += binary.PutVarint(out[size+1:], int64(miss))
			}
			size, mask = size+int(missed), mask|missed<<(i%groupSize)
		}
		out[0], data = byte(mask), data[:len(data)+size]
	}
	return data
}

func (m *motion) read(d *decoder, shapes []int32) []int32 {
	m.resize(d.below(scene.MaxNumbers + 1))
	shapes = shapes[:0]
	for group := range slices.Chunk(*m, groupSize) {
		var misses [groupSize]int32
		for mask := d.byte(); mask != 0; mask &= mask - 1 {
			misses[bits.TrailingZeros8(mask)] = d.miss()
		}
		for i := range group {
			group[i].moveTo(group[i].at + group[i].step + misses[i])
			shapes = append(shapes, group[i].at)
		}
	}
	return shapes
}

func (d *decoder) miss() int32 {
	if narrow := d.byte(); narrow != wideMiss {
		return int32(int8(narrow))
	}
	zigzag := d.uvarint()
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}
