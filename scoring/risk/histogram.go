// Package risk scores the danger of places in Robocode: of guess factors on a
// wave, given where its bullet may be and where it cannot, and of points on the
// field when there is no wave to go by.
package risk

import (
	"math"

	"example.com/botd/games/geom"
)

// Reach is the largest guess factor told apart from those beyond it. A hull
// sticks out past 1, the more so at short range.
const Reach = 1.6

const (
	bins     = 320
	binWidth = 2 * Reach / bins
)

// Span is a range of guess factors. It is empty if Low is above High.
type Span struct{ Low, High float64 }

// Around returns the span within half of centre.
func Around(centre, half float64) Span { return Span{centre - half, centre + half} }

// Centre is the middle of the span.
func (s Span) Centre() float64 { return (s.Low + s.High) / 2 }

// Width is 0 for an empty span.
func (s Span) Width() float64 { return max(0, s.High-s.Low) }

// Contains reports whether factor lies in the span, ends included.
func (s Span) Contains(factor float64) bool { return s.Low <= factor && factor <= s.High }

// Overlap returns what two spans share.
func (s Span) Overlap(t Span) Span { return Span{max(s.Low, t.Low), min(s.High, t.High)} }

// Histogram gathers weight over guess factors.
type Histogram [bins]float32

// Add spreads weight evenly over a span, taken to be at least one bin wide.
func (h *Histogram) Add(s Span, weight float64) {
	half := geom.Clamp(s.Width()/binWidth, 1, bins) / 2
	centre := geom.Clamp((s.Centre()+Reach)/binWidth, half, bins-half)
	low, high, density := centre-half, centre+half, weight/(2*half)
	first, last := int(low), min(int(high), bins-1)
	for i := first; i <= last; i++ {
		h[i] += float32(density)
	}
	h[first] -= float32(density * (low - float64(first)))
	h[last] -= float32(density * (float64(last+1) - high))
}

// Scale multiplies every weight by k. Weights too small to matter become 0,
// since arithmetic on denormal numbers is many times slower.
func (h *Histogram) Scale(k float64) {
	for i := range h {
		if h[i] *= float32(k); h[i] < 1e-20 {
			h[i] = 0
		}
	}
}

// Smooth spreads each weight to both sides, falling by a factor of e with each width.
func (h *Histogram) Smooth(width float64) {
	if width <= 0 {
		return
	}
	keep := math.Exp(-binWidth / width)
	var smooth [bins]float64
	var rightward, leftward float64
	for i := range h {
		j := bins - 1 - i
		rightward = rightward*keep + float64(h[i])
		leftward *= keep
		smooth[i] += rightward
		smooth[j] += leftward
		leftward += float64(h[j])
	}
	for i, weight := range smooth {
		h[i] = float32(weight * (1 - keep) / (1 + keep))
	}
}

// Profile is a probability distribution over guess factors, held as running totals.
// The zero Profile has no mass anywhere.
type Profile [bins + 1]float32

// Set makes the profile proportional to the histogram's weights, raised to the
// power contrast. It reports false, and holds no mass, if there are none.
func (p *Profile) Set(h *Histogram, contrast int) bool {
	var totals [bins]float64
	var total float64
	for i, weight := range h {
		if weight > 0 {
			raised := float64(weight)
			for range contrast - 1 {
				raised *= float64(weight)
			}
			total += raised
		}
		totals[i] = total
	}
	if total == 0 {
		*p = Profile{}
		return false
	}
	scale := 1 / total
	for i, sum := range totals {
		p[i+1] = float32(sum * scale)
	}
	return true
}

// Mix adds another profile's mass, times weight.
func (p *Profile) Mix(q *Profile, weight float64) {
	for i := range p {
		p[i] += q[i] * float32(weight)
	}
}

// Mass is the probability of a span.
func (p *Profile) Mass(s Span) float64 {
	if s.High <= s.Low {
		return 0
	}
	return p.below(s.High) - p.below(s.Low)
}

func (p *Profile) below(factor float64) float64 {
	at := geom.Clamp((factor+Reach)*(1/binWidth), 0, bins)
	i := min(int(at), bins-1)
	return float64(p[i]) + float64(p[i+1]-p[i])*(at-float64(i))
}

// Peak returns the middle of the densest stretch, or 0 if there is no mass.
func (p *Profile) Peak() float64 {
	const level = 1e-6 // rounding in the running totals must not break up a plateau
	var most float32
	first, last := 0, bins-1
	for i := range bins {
		switch mass := p[i+1] - p[i]; {
		case mass > most+level:
			most, first, last = mass, i, i
		case mass > most-level && last == i-1:
			last = i
		}
	}
	return float64(first+last+1)/2*binWidth - Reach
}
