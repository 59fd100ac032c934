// Package shield shoots down Robocode bullets. Most guns aim at a tank that
// stands still in one of a few exact ways; once the way is known, so is the
// bullet's line.
package shield

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/wave"
)

// The ways to aim are every combination of a base heading and an offset from it.
const (
	bases   = 7
	offsets = 5

	inGuessFactors = 3 // the place of that unit
)

// Sight is what a gun could have gone by for one shot.
type Sight struct {
	bases [bases]float64
	units [offsets]float64 // what a constant offset may be measured in
}

// SightOf describes a shot by the shooter as it aimed and as it fired, a turn later.
func SightOf(w *wave.Wave, aiming, firing *segment.Track) Sight {
	target := w.Target.Pos
	from := func(p geom.Vec) float64 { return target.Sub(p).Angle() }
	old := from(aiming.Pos)
	return Sight{
		bases: [...]float64{
			old,
			from(firing.Pos),
			from(aiming.Pos.Add(aiming.Velocity())),
			from(aiming.Pos.Add(geom.Polar(aiming.Heading+aiming.Turn, aiming.Speed))),
			old + firing.Turn, // a gun that the hull carries round
			from(firing.Pos) + firing.Turn,
			from(aiming.Pos.Sub(aiming.Velocity())), // a gun that is a turn late
		},
		units: [...]float64{0, 1, w.Direction, w.Direction * w.Escape, w.Direction / target.Dist(aiming.Pos)},
	}
}

// Reader learns an enemy's way to aim. The zero Reader expects head-on fire.
type Reader struct {
	ways [offsets][bases]struct{ offset, record float64 }
}

// Heading returns the heading that the way with the best record gives.
func (r *Reader) Heading(s *Sight) float64 {
	heading, best := 0.0, math.Inf(-1)
	for o := range r.ways {
		for b, way := range r.ways[o] {
			if way.record > best {
				heading, best = s.bases[b]+way.offset*s.units[o], way.record
			}
		}
	}
	return heading
}

// Learn rates every way by a bullet's true heading.
func (r *Reader) Learn(s *Sight, heading float64) {
	const exact, keep = 2e-5, 0.9 // radians; the part of a record that outlives a shot
	var best float64
	for o := range r.ways {
		for b := range r.ways[o] {
			way, off := &r.ways[o][b], geom.Wrap(heading-s.bases[b])
			fit := exact / (exact + math.Abs(off-way.offset*s.units[o]))
			way.record, best = way.record*keep+fit, max(best, fit)
			if s.units[o] != 0 {
				way.offset = off / s.units[o]
			}
		}
	}
	// If no way foresaw it, the likeliest cause is a guess factor just off 0.
	r.ways[inGuessFactors][0].record += (1 - best) / 4
}

// Block is a shot that crosses a bullet's line in the turn in which the bullet is there.
type Block struct{ Heading, Power float64 }

// Against returns the weakest block, ordered from a place at a clock, of a wave's
// bullet on a heading. It reports false if it is too late for any.
func Against(w *wave.Wave, heading float64, from geom.Vec, clock int) (Block, bool) {
	// A little more power shifts the turn of the meeting, where the two stretches barely overlap.
	const tries, powerStep, ample = 8, 0.04, 3
	var best Block
	var widest float64
	for try := 0; try < tries && widest < ample; try++ {
		power := robocode.MinPower + float64(try)*powerStep
		if aim, overlap := meet(w, heading, from, clock, robocode.BulletSpeed(power)); overlap > widest {
			best, widest = Block{aim.Sub(from).Angle(), power}, overlap
		}
	}
	return best, widest > 0
}

// meet returns the middle and the length of the part of the bullet's line that both bullets sweep in one turn.
func meet(w *wave.Wave, heading float64, from geom.Vec, clock int, speed float64) (geom.Vec, float64) {
	line, gap := geom.Polar(heading, 1), from.Sub(w.Source)
	abreast, aside := gap.Dot(line), gap.Cross(line)
	reach := func(steps float64) float64 {
		return abreast - math.Sqrt(max(0, steps*steps*speed*speed-aside*aside))
	}
	steps := math.Floor((abreast - w.Radius(clock)) / (w.Speed + speed))
	inner := w.Radius(clock) + steps*w.Speed
	if steps < 1 || w.Rules.Touches(from, w.Source, w.Source.Add(line.Scale(inner+w.Speed+1))) {
		return geom.Vec{}, 0
	}
	low, high := max(inner, reach(steps+1)), min(inner+w.Speed, reach(steps))
	return w.Source.Add(line.Scale((low + high) / 2)), high - low
}
