package robocode

import (
	"fmt"
	"math"
)

// What the two engines agree on. Rates are per turn.
const (
	TankRadius      = 18.0 // half a hull's width; also the least distance from its centre to a wall
	MaxSpeed        = 8.0
	Acceleration    = 1.0
	Deceleration    = 2.0
	GunTurnRate     = 20 * math.Pi / 180
	RadarTurnRate   = 45 * math.Pi / 180
	RadarRange      = 1200.0
	MinPower        = 0.1
	MaxPower        = 3.0
	StartEnergy     = 100.0
	StartHeat       = 3.0
	CollisionDamage = 0.6
	InactivityDrain = 0.1
)

// Engine is one of the two games called Robocode.
type Engine uint8

// The engines, by the names that users type.
const (
	TankRoyale Engine = iota
	Classic
)

func (e Engine) String() string {
	if e == Classic {
		return "classic"
	}
	return "tank-royale"
}

// Rules is an engine's physics and a battle's settings. Its methods hold what
// the engines do differently, and none allocates.
type Rules struct {
	Engine        Engine
	Width, Height float64
	GunCooling    float64 // heat lost each turn
	// InactivityTurns is how long a battle may stay quiet before every tank
	// loses InactivityDrain a turn. In Tank Royale any bullet hit ends the
	// quiet; in classic, each 10 energy lost in all, firing included.
	InactivityTurns int
}

// TankRoyaleRules returns Tank Royale's standard duel.
func TankRoyaleRules() Rules { return standard(TankRoyale) }

// ClassicRules returns classic Robocode's standard duel.
func ClassicRules() Rules { return standard(Classic) }

func standard(e Engine) Rules {
	return Rules{Engine: e, Width: 800, Height: 600, GunCooling: 0.1, InactivityTurns: 450}
}

// Check returns an error unless both engines would accept the field.
func (r *Rules) Check() error {
	const shortest, longest = 400, 5000
	if min(r.Width, r.Height) >= shortest && max(r.Width, r.Height) <= longest {
		return nil
	}
	return fmt.Errorf("the sides of a field are %d to %d long, not %g by %g", shortest, longest, r.Width, r.Height)
}

// SquareHull reports whether a hull is a square of side 2*TankRadius that never
// rotates (classic), rather than a circle of TankRadius.
func (r *Rules) SquareHull() bool { return r.Engine == Classic }

// TurnsFirst reports whether a tank turns and then moves along its new heading
// (classic), rather than moving along its old heading and then turning.
func (r *Rules) TurnsFirst() bool { return r.Engine == Classic }

// HitLag is how many turns late hits and intercepts are reported: 1 in classic,
// whose bullets move before its tanks, and 0 in Tank Royale.
func (r *Rules) HitLag() int {
	if r.Engine == Classic {
		return 1
	}
	return 0
}

// StaggeredBullets reports whether bullets move one at a time in random order
// (classic). Two bullets whose stretches of the same turn cross always destroy
// each other. If staggered, so does a bullet whose stretch crosses the other's
// stretch of the turn before, half of the time; and a tank's own bullets pass
// through each other.
func (r *Rules) StaggeredBullets() bool { return r.Engine == Classic }
