package forecast

import (
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// Lesson is a wave that has passed its target.
type Lesson struct {
	// Incoming is true for the enemy's waves, and false for ours.
	Incoming bool
	Shot     segment.Shot
	// Fired and Passed are clocks.
	Fired, Passed int
	// Visit is what the target's hull covered.
	Visit risk.Span
	// Found says that the bullet hit the target or another bullet, and so is known to have flown at Factor.
	Found  bool
	Factor float64
	// Shadows are where it would have met one of the target's bullets.
	Shadows []risk.Shadow
}
