package recording

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"

	"example.com/botd/internal/scene"
)

// A picture's numbers mostly stand still or move evenly, so each is stored as its miss
// from where its last step would take it. After their count, each group of eight (the last
// filled up with zeros) has a byte with a bit for every miss that is not 0, and then
// those misses, a signed byte each. One that does not fit is wideMiss and a varint.
const (
	groupSize = 8
	wideMiss  = 0x80
	// longestStep tells a move from a jump, which is not expected to repeat.
	longestStep = 1 << 11
)

// motion is what the writer and the reader both know of each of a picture's numbers.
type motion []group

type group [groupSize]mover

type mover struct{ at, step int32 }

func (m *mover) moveTo(at int32) {
	step := at - m.at
	if uint32(step+longestStep) > 2*longestStep {
		step = 0
	}
	m.at, m.step = at, step
}

// resize makes room for whole groups, with zeros in any new places.
func (m *motion) resize(count int) {
	old, length := len(*m), (count+groupSize-1)/groupSize
	*m = slices.Grow(*m, max(0, length-old))[:length]
	clear((*m)[min(old, length):])
}

func (m *motion) append(data []byte, shapes []int32) []byte {
	m.resize(len(shapes))
	data = binary.AppendUvarint(data, uint64(len(shapes)))
	var last, misses [groupSize]int32
	for i := range *m {
		numbers := &last
		if rest := shapes[i*groupSize:]; len(rest) >= groupSize {
			numbers = (*[groupSize]int32)(rest)
		} else {
			copy(last[:], rest)
		}
		mask := (*m)[i].follow(numbers, &misses)
		for data = append(data, mask); mask != 0; mask &= mask - 1 {
			if miss := misses[bits.TrailingZeros8(mask)]; miss >= -math.MaxInt8 && miss <= math.MaxInt8 {
				data = append(data, byte(miss))
			} else {
				data = binary.AppendVarint(append(data, wideMiss), int64(miss))
			}
		}
	}
	return data
}

// follow moves a group to its new numbers, and notes the misses. The mask has a bit for each that is not 0.
func (g *group) follow(numbers, misses *[groupSize]int32) (mask byte) {
	for i := range groupSize {
		if g[i] == (mover{at: numbers[i]}) { // at rest, as most are
			continue
		}
		miss := numbers[i] - g[i].at - g[i].step
		g[i].moveTo(numbers[i])
		// Whether a moving number misses is a coin toss, which a branch would often get wrong.
		misses[i], mask = miss, mask|byte(uint32(miss|-miss)>>31)<<i
	}
	return mask
}

func (m *motion) read(d *decoder, shapes []int32) []int32 {
	count := d.below(scene.MaxNumbers + 1)
	m.resize(count)
	shapes = shapes[:0]
	for i := range *m {
		var misses [groupSize]int32
		for mask := d.byte(); mask != 0; mask &= mask - 1 {
			misses[bits.TrailingZeros8(mask)] = d.miss()
		}
		for j, miss := range misses {
			number := &(*m)[i][j]
			number.moveTo(number.at + number.step + miss)
			shapes = append(shapes, number.at)
		}
	}
	return shapes[:count]
}

func (d *decoder) miss() int32 {
	if narrow := d.byte(); narrow != wideMiss {
		return int32(int8(narrow))
	}
	zigzag := d.uvarint()
	return int32(zigzag>>1) ^ -int32(zigzag&1)
}
