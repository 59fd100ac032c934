package risk

import "slices"

// Shadow is a span in which a wave's bullet, with the given Chance, cannot reach us.
type Shadow struct {
	Span
	Chance float64
}

// Cover is shadows merged: in order, and not overlapping.
type Cover struct {
	Shadows []Shadow
	edges   []float64
	parts   []Shadow
}

// Merge replaces the cover with the combined effect of independent shadows.
func (c *Cover) Merge(shadows []Shadow) {
	c.Shadows, c.edges = c.Shadows[:0], c.edges[:0]
	for _, s := range shadows {
		c.edges = append(c.edges, s.Low, s.High)
	}
	slices.Sort(c.edges)
	for i := 1; i < len(c.edges); i++ {
		piece, open := Span{c.edges[i-1], c.edges[i]}, 1.0
		for _, s := range shadows {
			if s.Contains(piece.Centre()) {
				open *= 1 - s.Chance
			}
		}
		switch last := len(c.Shadows) - 1; {
		case open == 1 || piece.Width() == 0:
		case last >= 0 && c.Shadows[last].High == piece.Low && c.Shadows[last].Chance == 1-open:
			c.Shadows[last].High = piece.High
		default:
			c.Shadows = append(c.Shadows, Shadow{piece, 1 - open})
		}
	}
}

// Add merges one more shadow into the cover.
func (c *Cover) Add(s Shadow) {
	c.parts = append(append(c.parts[:0], c.Shadows...), s)
	c.Merge(c.parts)
}

// Width is the guess factors covered, each counted by its chance.
func (c *Cover) Width() float64 { return c.Part(Around(0, Reach)) * 2 * Reach }

// Part is how much of a span's width is covered, from 0 to 1.
func (c *Cover) Part(s Span) float64 {
	if s.Width() == 0 {
		return 0
	}
	var covered float64
	for _, shadow := range c.Shadows {
		covered += shadow.Chance * shadow.Overlap(s).Width()
	}
	return covered / s.Width()
}

// Mass is the probability that the bullet is within s and is stopped.
func (c *Cover) Mass(p *Profile, s Span) (mass float64) {
	for _, shadow := range c.Shadows {
		if shadow.High > s.Low && shadow.Low < s.High {
			mass += shadow.Chance * p.Mass(shadow.Overlap(s))
		}
	}
	return mass
}

// Weights are the parts of the risk of meeting a wave.
type Weights struct {
	// Inside weighs the chance that the bullet is within the span that the hull covers.
	Inside float64
	// Near weighs how close the bullet is likely to be to the middle of that span.
	Near float64
	// Closeness weighs being near the shooter.
	Closeness float64
	// ExactShadows takes out the bullet's own chance of being in a shadow,
	// rather than the part of the span's width that shadows cover.
	ExactShadows bool
}

// closeRange is the distance at which the Closeness part counts in full.
const closeRange = 100

// Of returns the risk of covering a span at a distance from the shooter. Full cover leaves none.
func (w *Weights) Of(p *Profile, cover *Cover, s Span, distance float64) float64 {
	if s.Width() == 0 {
		return 0
	}
	inside, rest := w.Inside*p.Mass(s), w.Closeness*closeRange/max(distance, 1)
	if w.Near > 0 {
		rest += w.Near * nearness(p, s.Centre())
	}
	if !w.ExactShadows {
		return (inside + rest) * (1 - cover.Part(s))
	}
	if rest > 0 {
		rest *= 1 - cover.Part(s)
	}
	return inside - w.Inside*cover.Mass(p, s) + rest
}

// nearness is 1 for a bullet at factor, and loses a sixth each time the gap doubles from 0.05.
func nearness(p *Profile, factor float64) (sum float64) {
	const rings = 6
	for i := range rings {
		sum += p.Mass(Around(factor, 0.05*float64(int(1)<<i)))
	}
	return sum / rings
}
