package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// TurnRate is the most that a hull can turn at the given speed. Classic takes
// the speed before the turn's change, Tank Royale the speed after.
func TurnRate(speed float64) float64 { return geom.Radians(10 - 0.75*math.Abs(speed)) }

// WallDamage is the energy lost by hitting a wall at the given speed.
func WallDamage(speed float64) float64 { return max(0, math.Abs(speed)/2-1) }

// NextSpeed returns the speed one turn after ordering target. From full speed,
// classic stops by 6, 4, 2, 0 and reverses the same way. Tank Royale stops at
// once on a target of exactly 0, and reverses by 3, 0.5, -0.75.
func (r *Rules) NextSpeed(speed, target float64) float64 {
	sign := 1.0
	if speed < 0 {
		sign, speed, target = -1, -speed, -target
	}
	target = geom.Clamp(target, -MaxSpeed, MaxSpeed)
	slowest := speed - Deceleration
	if speed < Deceleration {
		slowest = speed/Deceleration - Acceleration // the rest of the turn accelerates in reverse
	}
	if r.Engine == TankRoyale && speed > 0 {
		switch {
		case target == 0:
			return 0
		case target < 0:
			return sign * (speed/Deceleration - Acceleration)
		}
	}
	return sign * geom.Clamp(target, slowest, speed+Acceleration)
}

// Move advances a hull by one turn under an Intent's Speed and Turn, exactly as
// the engine does when no other tank is in the way. If a wall stops the hull,
// impact is the speed at which it struck, which is above 0.
func (r *Rules) Move(m Motion, targetSpeed, turn float64) (next Motion, impact float64) {
	next.Speed = r.NextSpeed(m.Speed, targetSpeed)
	var step geom.Vec
	if r.TurnsFirst() {
		next.Heading = turned(m.Heading, turn, m.Speed)
		if turn != 0 && math.Abs(turn) < TurnRate(m.Speed) {
			next.Heading = squared(next.Heading)
		}
		step = geom.Polar(next.Heading, next.Speed)
	} else {
		next.Heading = turned(m.Heading, turn, next.Speed)
		step = geom.Polar(m.Heading, next.Speed)
	}
	next.Pos = m.Pos.Add(step)
	if r.Inside(next.Pos) || next.Speed == 0 {
		return next, 0
	}
	if inside := r.Confine(next.Pos); inside.Dist(next.Pos) < 1e-12 { // driving along a wall, but for rounding
		next.Pos = inside
		return next, 0
	}
	impact = math.Abs(next.Speed)
	next.Pos, next.Speed = r.stopAtWall(next.Pos, step), 0
	return next, impact
}

func turned(heading, turn, speed float64) float64 {
	rate := TurnRate(speed)
	heading += geom.Clamp(turn, -rate, rate)
	if heading < -math.Pi || heading >= math.Pi {
		return geom.Wrap(heading)
	}
	return heading
}

// squared lines a hull up with the walls if it very nearly is, as classic does when a turn is complete.
func squared(heading float64) float64 {
	if square := math.RoundToEven(heading*(2/math.Pi)) * (math.Pi / 2); math.Abs(heading-square) < 1e-5 {
		return geom.Wrap(square)
	}
	return heading
}

// Inside reports whether a tank's centre can be at p.
func (r *Rules) Inside(p geom.Vec) bool {
	return p.X >= TankRadius && p.X <= r.Width-TankRadius && p.Y >= TankRadius && p.Y <= r.Height-TankRadius
}

// Confine returns the nearest place to p at which a tank's centre can be.
func (r *Rules) Confine(p geom.Vec) geom.Vec {
	return geom.Vec{
		X: geom.Clamp(p.X, TankRadius, r.Width-TankRadius),
		Y: geom.Clamp(p.Y, TankRadius, r.Height-TankRadius),
	}
}

// stopAtWall backs a hull at p out of a wall along the step that it came by. In
// a corner, classic goes by the side wall and Tank Royale by the one met first.
func (r *Rules) stopAtWall(p, step geom.Vec) geom.Vec {
	inside := r.Confine(p)
	over := p.Sub(inside)
	sideFirst := math.Abs(over.X*step.Y) > math.Abs(over.Y*step.X)
	switch bySide := over.Y == 0 || (over.X != 0 && (sideFirst || r.Engine == Classic)); {
	case bySide && step.X != 0:
		inside.Y = p.Y - step.Y*over.X/step.X
	case !bySide && step.Y != 0:
		inside.X = p.X - step.X*over.Y/step.Y
	}
	return r.Confine(inside)
}

// Swivel returns how far gun and radar really turn under an Intent's GunTurn and
// RadarTurn, given how far the hull really turns. In classic each is carried by
// the part below it, so its reach shifts by that part's turn.
func (r *Rules) Swivel(hullTurn, gunTurn, radarTurn float64) (gun, radar float64) {
	if r.Engine == TankRoyale {
		return geom.Clamp(gunTurn, -GunTurnRate, GunTurnRate), geom.Clamp(radarTurn, -RadarTurnRate, RadarTurnRate)
	}
	gun = geom.Clamp(gunTurn, hullTurn-GunTurnRate, hullTurn+GunTurnRate)
	return gun, geom.Clamp(radarTurn, gun-RadarTurnRate, gun+RadarTurnRate)
}
