package segment

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// Track is a tank at one turn, with what its past adds.
type Track struct {
	robocode.Motion
	// Gear is the sign of its latest speed other than 0.
	Gear float64
	// Turn and Acceleration are the changes of heading and of absolute speed since the turn before.
	Turn, Acceleration float64
	// Drift is its velocity, averaged over the last few dozen turns.
	Drift geom.Vec
	// Moved10 and Moved20 are its displacements over 10 and 20 turns.
	Moved10, Moved20 geom.Vec
	// The turns since it last stood still, changed speed, ran at full speed, reversed and braked.
	SinceStop, SinceSpeedChange, SinceFullSpeed, SinceReversal, SinceBraking int
}

// Velocity is the tank's step this turn.
func (t *Track) Velocity() geom.Vec { return geom.Polar(t.Heading, t.Speed) }

const (
	historyTurns = 64
	driftTurns   = 30
	sameSpeed    = 0.01
)

// History is a tank's latest turns. The zero History is empty.
type History struct {
	tracks      [historyTurns]Track
	first, last int
	known       bool
}

// Reset forgets everything.
func (h *History) Reset() { h.known = false }

// Known reports whether anything has been recorded.
func (h *History) Known() bool { return h.known }

// Clock is the time of the latest record.
func (h *History) Clock() int { return h.last }

// Now returns the latest record.
func (h *History) Now() *Track { return h.At(h.last) }

// At returns the record nearest to clock.
func (h *History) At(clock int) *Track {
	clock = min(max(clock, h.first, h.last-historyTurns+1), h.last)
	return &h.tracks[uint(clock)%historyTurns]
}

// Record adds a sighting. Turns missed since the last one are interpolated.
func (h *History) Record(clock int, m robocode.Motion) {
	if !h.known || clock <= h.last || clock-h.last >= historyTurns {
		h.first, h.last, h.known = clock, clock, true
		*h.Now() = Track{Motion: m, Gear: math.Copysign(1, m.Speed)}
		return
	}
	for h.last < clock-1 {
		from, part := h.Now(), 1/float64(clock-h.last)
		h.step(robocode.Motion{
			Pos:     from.Pos.Add(m.Pos.Sub(from.Pos).Scale(part)),
			Heading: from.Heading + geom.Wrap(m.Heading-from.Heading)*part,
			Speed:   from.Speed + (m.Speed-from.Speed)*part,
		})
	}
	h.step(m)
}

func (h *History) step(m robocode.Motion) {
	was := h.Now()
	t := Track{
		Motion:       m,
		Gear:         was.Gear,
		Turn:         geom.Wrap(m.Heading - was.Heading),
		Acceleration: math.Abs(m.Speed) - math.Abs(was.Speed),
		Drift:        was.Drift.Add(m.Pos.Sub(was.Pos).Sub(was.Drift).Scale(1.0 / driftTurns)),
		Moved10:      m.Pos.Sub(h.At(h.last - 9).Pos),
		Moved20:      m.Pos.Sub(h.At(h.last - 19).Pos),
	}
	if math.Abs(m.Speed) > sameSpeed {
		t.Gear = math.Copysign(1, m.Speed)
	}
	t.SinceStop = since(was.SinceStop, math.Abs(m.Speed) <= sameSpeed)
	t.SinceSpeedChange = since(was.SinceSpeedChange, math.Abs(m.Speed-was.Speed) > sameSpeed)
	t.SinceFullSpeed = since(was.SinceFullSpeed, math.Abs(m.Speed) > robocode.MaxSpeed-sameSpeed)
	t.SinceReversal = since(was.SinceReversal, t.Gear != was.Gear)
	t.SinceBraking = since(was.SinceBraking, t.Acceleration < -sameSpeed)
	h.last++
	*h.Now() = t
}

func since(turns int, happened bool) int {
	if happened {
		return 0
	}
	return turns + 1
}
