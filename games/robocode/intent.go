package robocode

import (
	"cmp"
	"math"

	"example.com/botd/games/geom"
)

// Intent is a tank's orders for the next turn. Nothing carries over but colours:
// the zero Intent brakes, turns nothing and holds fire. The radar scans every
// turn, along a single ray if it does not turn.
type Intent struct {
	// Speed is the speed to approach, negative for reverse. Any fraction is
	// honoured; see Rules.NextSpeed.
	Speed float64
	// Turn, GunTurn and RadarTurn are changes of heading on the field, each
	// independent of the others, and cut to what Rules.Move and Rules.Swivel allow.
	Turn, GunTurn, RadarTurn float64
	// Fire is the power of a shot, or 0 for none; see Rules.Shot. The shot leaves
	// before the tank moves or its gun turns.
	Fire    float64
	Colours Colours
}

// Tidy brings the orders into the range that both engines accept. An order that
// is not a number becomes 0.
func (i *Intent) Tidy() {
	i.Speed = limit(i.Speed, MaxSpeed)
	i.Turn = limit(i.Turn, math.Pi)
	i.GunTurn = limit(i.GunTurn, math.Pi)
	i.RadarTurn = limit(i.RadarTurn, math.Pi)
	if i.Fire = limit(i.Fire, MaxPower); i.Fire < MinPower {
		i.Fire = 0
	}
}

func limit(x, most float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return geom.Clamp(x, -most, most)
}

// Colours paints a tank. Tank Royale washes them off when a round ends.
type Colours struct {
	Body, Gun, Radar, Bullet, Scan Colour
}

// With returns the colours after repainting those that paint sets.
func (c Colours) With(paint Colours) Colours {
	return Colours{
		cmp.Or(paint.Body, c.Body), cmp.Or(paint.Gun, c.Gun), cmp.Or(paint.Radar, c.Radar),
		cmp.Or(paint.Bullet, c.Bullet), cmp.Or(paint.Scan, c.Scan),
	}
}

// Colour is an opaque colour made by RGB. The zero Colour leaves the paint as it is.
type Colour uint32

// RGB returns the colour with the given red, green and blue.
func RGB(r, g, b uint8) Colour {
	return 0xff<<24 | Colour(r)<<16 | Colour(g)<<8 | Colour(b)
}
