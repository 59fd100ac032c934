// Package drivers holds simple Robocode players for testing arenas and links.
package drivers

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// Func is a player made of one function.
type Func func(*robocode.Observation, *robocode.Intent)

// Act calls the function.
func (f Func) Act(o *robocode.Observation, i *robocode.Intent) { f(o, i) }

// Idle does nothing.
func Idle() robocode.Player { return Func(func(*robocode.Observation, *robocode.Intent) {}) }

// Sentry stands still, finds an enemy and fires straight at it.
func Sentry() robocode.Player {
	return Func(func(o *robocode.Observation, i *robocode.Intent) {
		i.RadarTurn = robocode.RadarTurnRate
		if bearing, seen := enemyBearing(o); seen {
			i.RadarTurn = 2 * geom.Wrap(bearing-o.Self.Radar)
			if i.GunTurn = geom.Wrap(bearing - o.Self.Gun); math.Abs(i.GunTurn) < 0.1 {
				i.Fire = robocode.MaxPower
			}
		}
	})
}

// Brawler fires like a Sentry, at any power, and by turns charges and drives at
// random, so that it meets walls, tanks and bullets.
func Brawler(seed uint64) robocode.Player {
	dice, gunner := rand.New(rand.NewPCG(seed, 0)), Sentry()
	var speed, turn float64
	var charging bool
	return Func(func(o *robocode.Observation, i *robocode.Intent) {
		if dice.IntN(25) == 0 {
			speed, turn, charging = 20*dice.Float64()-10, 0.3*dice.NormFloat64()*dice.Float64(), dice.IntN(3) == 0
		}
		gunner.Act(o, i)
		i.Speed, i.Turn, i.Fire = speed, turn, i.Fire*dice.Float64()
		i.GunTurn += 0.002 * dice.NormFloat64() // whether bullets on one line meet is down to rounding
		if bearing, seen := enemyBearing(o); seen && charging {
			i.Speed, i.Turn = robocode.MaxSpeed, geom.Wrap(bearing-o.Self.Heading)
		}
	})
}

func enemyBearing(o *robocode.Observation) (bearing float64, seen bool) {
	for _, s := range o.Scans {
		if !s.Teammate {
			return s.Pos.Sub(o.Self.Pos).Angle(), true
		}
	}
	return 0, false
}

// Turn is what a player saw and what it ordered.
type Turn struct {
	Seen    robocode.Observation
	Ordered robocode.Intent
}

// Recorder keeps every turn of the player that it wraps.
type Recorder struct {
	Player robocode.Player `json:"-"`
	Turns  []Turn
}

// Act has the player act, and keeps a copy of the turn.
func (r *Recorder) Act(o *robocode.Observation, i *robocode.Intent) {
	r.Player.Act(o, i)
	seen := *o
	seen.Scans, seen.Bullets, seen.Fired = slices.Clone(o.Scans), slices.Clone(o.Bullets), slices.Clone(o.Fired)
	seen.Hits, seen.Intercepts, seen.Missed = slices.Clone(o.Hits), slices.Clone(o.Intercepts), slices.Clone(o.Missed)
	seen.Collisions, seen.Deaths = slices.Clone(o.Collisions), slices.Clone(o.Deaths)
	r.Turns = append(r.Turns, Turn{seen, *i})
}
