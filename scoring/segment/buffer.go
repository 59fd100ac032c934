package segment

import (
	"fmt"
	"slices"

	"example.com/botd/scoring/risk"
)

// MaxSegments is the most segments that a Buffer's slices may make. Each one in use takes 1.3 kB.
const MaxSegments = 100_000

// Axis cuts a feature into len(Slices)+1 segments. A value on a cut belongs to the segment above.
type Axis struct {
	Feature Feature
	Slices  []float64
}

// Buffer counts visits to guess factors, apart for each segment.
type Buffer struct {
	axes     []Axis
	segments map[int]*risk.Histogram
}

// NewBuffer returns an empty Buffer. Slices may come in any order.
func NewBuffer(axes []Axis) (*Buffer, error) {
	b := &Buffer{segments: map[int]*risk.Histogram{}}
	count := 1
	for _, a := range axes {
		if count *= len(a.Slices) + 1; count > MaxSegments {
			return nil, fmt.Errorf("its slices make more than %d segments", MaxSegments)
		}
		b.axes = append(b.axes, Axis{a.Feature, slices.Clone(a.Slices)})
	}
	return b, nil
}

// Add counts a visit, after taking the part decay from its segment's earlier ones.
func (b *Buffer) Add(v *Vector, visit risk.Span, decay float64) {
	index := b.index(v)
	counts := b.segments[index]
	if counts == nil {
		counts = new(risk.Histogram)
		b.segments[index] = counts
	}
	counts.Scale(1 - decay)
	counts.Add(visit, 1)
}

// Counts returns the visits in v's segment, or nil if it has had none.
func (b *Buffer) Counts(v *Vector) *risk.Histogram { return b.segments[b.index(v)] }

func (b *Buffer) index(v *Vector) (index int) {
	for _, a := range b.axes {
		index *= len(a.Slices) + 1
		for _, cut := range a.Slices {
			if v[a.Feature] >= float32(cut) {
				index++
			}
		}
	}
	return index
}
