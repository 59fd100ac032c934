package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// BulletSpeed is how far a bullet of the given power flies each turn. Only a
// classic tank's last energy makes one below MinPower.
func BulletSpeed(power float64) float64 { return 20 - 3*max(power, MinPower) }

// BulletDamage is the energy that a hit takes from its victim.
func BulletDamage(power float64) float64 { return 4*power + 2*max(0, power-1) }

// HitReward is the energy that a hit gives back to the shooter.
func HitReward(power float64) float64 { return 3 * power }

// Shot returns the power, and so the cost, of the bullet that an Intent's Fire
// yields, or 0 if none leaves. Tank Royale refuses a shot that would take all
// the tank's energy or more; classic fires what is left, disabling the tank.
func (r *Rules) Shot(fire, energy, heat float64) float64 {
	if heat > 0 || fire < MinPower || energy <= 0 {
		return 0
	}
	power := min(fire, MaxPower)
	if r.Engine == TankRoyale && energy <= power {
		return 0
	}
	return min(power, energy)
}

// NextHeat returns a gun's heat one turn later, given the power of the shot
// that it fires, or 0. Only classic cools a gun in the turn that it fires. Step
// turn by turn to learn when a gun is cool: rounding can cost it a turn.
func (r *Rules) NextHeat(heat, power float64) float64 {
	if power > 0 {
		heat = 1 + power/5
		if r.Engine == TankRoyale {
			return heat
		}
	}
	return max(0, heat-r.GunCooling)
}

// Touches reports whether the stretch from a to b touches a hull centred on centre.
func (r *Rules) Touches(centre, a, b geom.Vec) bool {
	a, b = a.Sub(centre), b.Sub(centre)
	if min(a.X, b.X) > TankRadius || max(a.X, b.X) < -TankRadius ||
		min(a.Y, b.Y) > TankRadius || max(a.Y, b.Y) < -TankRadius {
		return false
	}
	along := b.Sub(a)
	if r.SquareHull() {
		return math.Abs(along.Cross(a)) <= TankRadius*(math.Abs(along.X)+math.Abs(along.Y))
	}
	if lengthSq := along.Dot(along); lengthSq > 0 {
		a = a.Add(along.Scale(geom.Clamp(-a.Dot(along)/lengthSq, 0, 1)))
	}
	return a.Dot(a) <= TankRadius*TankRadius
}

// Crosses reports whether a bullet's stretch from a to b crosses another's from
// c to d. Parallel stretches never do.
func Crosses(a, b, c, d geom.Vec) bool {
	first, second, gap := b.Sub(a), d.Sub(c), c.Sub(a)
	skew := first.Cross(second)
	s, t := gap.Cross(second)/skew, gap.Cross(first)/skew
	return s >= 0 && s <= 1 && t >= 0 && t <= 1
}
