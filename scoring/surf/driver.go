package surf

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/segment"
)

// Body is a hull in a simulation. Its heading is a unit vector, so that a turn takes no trigonometry.
type Body struct {
	Pos, Facing geom.Vec
	Speed       float64
}

// BodyOf converts a Motion.
func BodyOf(m robocode.Motion) Body { return Body{m.Pos, geom.Polar(m.Heading, 1), m.Speed} }

// Order is the part of an Intent that moves the hull.
type Order struct{ Speed, Turn float64 }

// Driver steers round a centre, and along walls.
type Driver struct {
	// Distance is the radius to keep. At Span pixels inside it the driver turns
	// away by the whole of Retreat degrees, and at Span outside it closes in by Approach.
	Distance, Span    float64
	Retreat, Approach float64
	// WallRadius is that of the curve on which it joins a wall. Full speed needs 115.
	WallRadius float64
}

// Orbit advances a body by one turn: anticlockwise round centre at throttle 1,
// clockwise at -1, braking at 0. It returns the speed that it ordered.
func (d *Driver) Orbit(r *robocode.Rules, b *Body, centre geom.Vec, throttle int8) float64 {
	out := b.Pos.Sub(centre)
	distance := math.Sqrt(out.Dot(out) + 1e-9)
	side := float64(throttle)
	if throttle == 0 {
		side = math.Copysign(1, out.Cross(b.Facing)*math.Copysign(1, b.Speed))
	}
	lean := geom.Clamp((d.Distance-distance)/d.Span, -1, 1)
	if lean > 0 {
		lean *= d.Retreat
	} else {
		lean *= d.Approach
	}
	if throttle == 0 && b.Speed == 0 {
		lean = 0 // side-on, ready to leave either way
	}
	sin, cos := sincos(geom.Radians(lean))
	way := out.Rotated(geom.Vec{X: sin, Y: side * cos}).Scale(1 / distance)
	speed := robocode.MaxSpeed
	if throttle == 0 {
		speed = 0
	} else {
		way = d.AlongWalls(r, b.Pos, way, side)
	}
	return b.Drive(r, way, speed)
}

// wallMargin is the gap that the driver leaves when it runs along a wall.
const wallMargin = 2.5

// AlongWalls bends a way to the left (side 1) or right (-1), as far as is needed to curve clear of the walls.
func (d *Driver) AlongWalls(r *robocode.Rules, p, way geom.Vec, side float64) geom.Vec {
	for range 2 { // bending off one wall can point at the next
		x := segment.Wall{Normal: geom.Vec{X: 1}, Gap: r.Width - p.X}
		if way.X < 0 {
			x = segment.Wall{Normal: geom.Vec{X: -1}, Gap: p.X}
		}
		y := segment.Wall{Normal: geom.Vec{Y: 1}, Gap: r.Height - p.Y}
		if way.Y < 0 {
			y = segment.Wall{Normal: geom.Vec{Y: -1}, Gap: p.Y}
		}
		if !d.bend(&way, x, side) && !d.bend(&way, y, side) {
			break
		}
	}
	return way
}

func (d *Driver) bend(way *geom.Vec, w segment.Wall, side float64) bool {
	gap := w.Gap - robocode.TankRadius - wallMargin
	if gap >= d.WallRadius || way.Dot(w.Normal) <= 0 {
		return false
	}
	along, least := geom.Vec{X: -w.Normal.Y * side, Y: w.Normal.X * side}, min(1, 1-gap/d.WallRadius)
	if way.Dot(along) >= least-1e-9 {
		return false
	}
	*way = along.Scale(least).Add(w.Normal.Scale(math.Sqrt(1 - least*least)))
	return true
}

// Drive advances a body by one turn towards the unit vector way, in whichever
// gear is nearer, and brakes for a wall. It returns the speed that it ordered.
func (b *Body) Drive(r *robocode.Rules, way geom.Vec, speed float64) float64 {
	if way.Dot(b.Facing) < 0 {
		way, speed = way.Scale(-1), -speed
	}
	was, next := b.Facing, r.NextSpeed(b.Speed, speed)
	b.turn(r, way, next)
	if !b.canStop(r, next) {
		if next*speed > 0 {
			speed, next, b.Facing = 0, r.NextSpeed(b.Speed, 0), was
			b.turn(r, way, next)
		}
		if !b.canStop(r, next) && r.Inside(b.Pos.Add(was.Scale(stoppingDistance(next)))) {
			b.Facing = was // the turn itself would swing it into the wall
		}
	}
	rolling := was
	if r.TurnsFirst() {
		rolling = b.Facing
	}
	b.Pos, b.Speed = b.Pos.Add(rolling.Scale(next)), next
	if !r.Inside(b.Pos) {
		b.Pos, b.Speed = r.Confine(b.Pos), 0
	}
	return speed
}

// stoppingDistance is a little more than a tank covers from this turn on if it then brakes.
func stoppingDistance(speed float64) float64 { return speed * (math.Abs(speed)/4 + 0.75) }

func (b *Body) canStop(r *robocode.Rules, speed float64) bool {
	return r.Inside(b.Pos.Add(b.Facing.Scale(stoppingDistance(speed))))
}

// turn swings the hull towards way, in a turn that leaves it at the given speed.
func (b *Body) turn(r *robocode.Rules, way geom.Vec, speed float64) {
	if r.TurnsFirst() {
		speed = b.Speed
	}
	sin, cos := sincos(robocode.TurnRate(speed))
	if b.Facing.Dot(way) >= cos {
		b.Facing = way
		return
	}
	b.Facing = b.Facing.Rotated(geom.Vec{X: cos, Y: math.Copysign(sin, b.Facing.Cross(way))})
}

// OrderFrom returns the order that took an earlier body to this one, given the speed ordered.
func (b *Body) OrderFrom(was *Body, speed float64) Order {
	return Order{speed, math.Atan2(was.Facing.Cross(b.Facing), was.Facing.Dot(b.Facing))}
}

// sincos is a series for angles within a right angle. It is exact to 1e-12 for those that a hull can turn.
func sincos(x float64) (sin, cos float64) {
	sq := x * x
	fourth := sq * sq
	sin = x * (1 - sq*(1.0/6) + fourth*(1.0/120-sq*(1.0/5040)+fourth*(1.0/362880)))
	return sin, 1 - sq/2 + fourth*(1.0/24-sq*(1.0/720)+fourth*(1.0/40320-sq*(1.0/3628800)))
}
