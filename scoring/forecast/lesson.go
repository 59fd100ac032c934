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
	// Found says that the bullet hit the target or another bullet, so that both tanks
	// know that it flew at Factor. Known says that Factor is right, found or not.
	Found, Known bool
	Factor       float64
}

// Blur is the guess factors within which a view counts as having foreseen a bullet.
const Blur = 0.04

// Truth is what a forecast of the wave should have favoured: the enemy's bullet, or the hull of our target.
func (l *Lesson) Truth() risk.Span {
	if l.Incoming {
		return risk.Around(l.Factor, Blur)
	}
	return l.Visit
}

// Teaches returns what a view learns from the lesson, if anything.
func (l *Lesson) Teaches(v *View) (risk.Span, bool) {
	if v.Learns == Bullets {
		return risk.Around(l.Factor, 0), l.Found
	}
	return l.Visit, l.Shot.Real || v.Learns == AllVisits
}
