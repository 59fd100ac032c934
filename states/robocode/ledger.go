package robocode

import (
	"cmp"
	"math"

	"example.com/botd/games/robocode"
)

// ledger accounts for another tank's energy, so that what is left over shows its shots.
type ledger struct {
	energy   float64 // as last scanned
	expected float64 // what the next scan shows if it holds fire
	late     float64 // changes that scans will show only from next turn
	lastShot int     // the clock of its latest shot, or of the round's start
	coolAt   int     // the first clock at which it can fire again
	powers   [16]float64
	shots    int     // in this round
	opening  float64 // the power of its latest first shot of a round
}

func (l *ledger) beginRound(o *observation) {
	l.late, l.lastShot, l.shots = 0, o.Clock, 0
	l.coolAt = o.Clock + turnsToCool(o.Rules, o.Self.GunHeat)
}

// turnsToCool counts turn by turn, since rounding can cost one.
func turnsToCool(rules *robocode.Rules, heat float64) (turns int) {
	for ; heat > 0; turns++ {
		heat = rules.NextHeat(heat, 0)
	}
	return turns
}

// reload is the turns from a shot to the next.
func reload(rules *robocode.Rules, power float64) int {
	return 1 + turnsToCool(rules, rules.NextHeat(0, power))
}

// bookHit enters a change of energy from a bullet.
func (l *ledger) bookHit(rules *robocode.Rules, change float64) {
	if rules.HitLag() == 0 {
		l.late += change
	} else {
		l.expected += change
	}
}

// settle closes a turn.
func (l *ledger) settle() { l.expected, l.late = l.expected+l.late, 0 }

// shotPower takes in a scan, and returns the power of the shot that it shows, or 0.
func (l *ledger) shotPower(o *observation, scan *robocode.Scan, wasSpeed float64, draining bool) float64 {
	const slack = 1e-3
	drop := l.expected - scan.Energy
	l.energy, l.expected = scan.Energy, scan.Energy
	if draining {
		drop -= robocode.InactivityDrain
	}
	if crashed(o.Rules, scan.Motion, wasSpeed) {
		// It may have braked or sped up as it struck. A drop that one of those explains is no shot.
		speed := math.Abs(wasSpeed)
		for _, impact := range [...]float64{speed, min(speed+robocode.Acceleration, robocode.MaxSpeed), speed - robocode.Deceleration} {
			if math.Abs(drop-robocode.WallDamage(impact)) < slack {
				return 0
			}
		}
		if o.Clock-1 < l.coolAt {
			return 0
		}
		drop -= robocode.WallDamage(speed)
	}
	least := robocode.MinPower - slack
	if scan.Energy == 0 && !draining {
		least = slack // classic Robocode lets a tank fire whatever it has left
	}
	if drop < least || drop > robocode.MaxPower+slack {
		return 0
	}
	return min(drop, robocode.MaxPower)
}

// crashed reports whether a tank stopped at a wall more sharply than brakes could.
func crashed(rules *robocode.Rules, now robocode.Motion, wasSpeed float64) bool {
	const touching = robocode.TankRadius + 0.01
	gap := min(now.Pos.X, now.Pos.Y, rules.Width-now.Pos.X, rules.Height-now.Pos.Y)
	return now.Speed == 0 && math.Abs(wasSpeed) > robocode.Acceleration && gap < touching
}

// noteShot records a shot that was ordered a turn ago.
func (l *ledger) noteShot(o *observation, power float64) {
	l.lastShot = o.Clock - 1
	l.coolAt = l.lastShot + reload(o.Rules, power)
	l.powers[l.shots%len(l.powers)] = power
	if l.shots++; l.shots == 1 {
		l.opening = power
	}
}

// likelyPower is the mean of its latest shots, or its energy if that is less.
func (l *ledger) likelyPower(samples int) float64 {
	power := cmp.Or(l.opening, (robocode.MinPower+robocode.MaxPower)/2)
	if samples = min(samples, l.shots); samples > 0 {
		power = 0
		for i := l.shots - samples; i < l.shots; i++ {
			power += l.powers[i%len(l.powers)] / float64(samples)
		}
	}
	return max(robocode.MinPower, min(power, l.energy))
}
