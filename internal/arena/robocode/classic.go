package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

const (
	bulletRadius    = 3    // a bullet dies this far from a wall
	emptyBelow      = 0.01 // less energy than this counts as none
	activityQuantum = 10   // each such loss of energy ends a quiet spell
	leaderBonus     = 100  // extra energy for a team's leader
	leaderLoss      = 30   // what its death costs each team-mate
	victoryTurns    = 121  // how long the winners drive on
)

// classic plays rounds as the classic engine does: bullets move, then tanks,
// each one at a time in random order.
type classic struct {
	*world
	order     []int
	lost      float64 // energy lost since a quiet spell last ended
	decidedAt int     // the turn in which the round was scored; 0 until then
}

func (e *classic) start() {
	e.decidedAt = 0
	for _, t := range e.tanks {
		if t.leads() {
			t.Energy += leaderBonus
		}
	}
}

func (t *tank) leads() bool { return len(t.obs.Teammates) > 0 && t.id < t.obs.Teammates[0] }

func (e *classic) over() bool { return e.decidedAt > 0 && e.turnNumber >= e.decidedAt+victoryTurns }

func (e *classic) turn() {
	for _, t := range e.tanks {
		if t.alive {
			e.operateGun(t)
		}
	}
	for _, i := range e.shuffled(len(e.bullets)) {
		e.fly(&e.bullets[i])
	}
	e.dropSpentBullets()
	draining := e.quietTurns > e.rules.InactivityTurns
	for _, i := range e.shuffled(len(e.tanks)) {
		if t := e.tanks[i]; t.alive {
			e.drive(t)
			if draining {
				e.drain(t)
			}
		}
	}
	e.scan()
	for _, t := range e.tanks {
		t.hideEnergyAtHits()
	}
	e.announceDeaths()
	if e.decidedAt == 0 && e.decided() {
		e.scoreRound()
	}
	e.quietTurns++
}

// shuffled returns the numbers below n in random order, valid until the next call.
func (e *classic) shuffled(n int) []int {
	e.order = e.order[:0]
	for i := range n {
		e.order = append(e.order, i)
		if i > 0 {
			j := e.dice.IntN(i + 1)
			e.order[i], e.order[j] = e.order[j], i
		}
	}
	return e.order
}

func (e *classic) operateGun(t *tank) {
	if t.Energy == 0 {
		t.immobilise()
	}
	power := e.fire(t)
	if power > 0 {
		e.lose(t, power)
	}
	t.GunHeat = e.rules.NextHeat(t.GunHeat, power)
}

// immobilise cancels the orders for the hull. A tank without energy can still turn its gun and radar.
func (t *tank) immobilise() { t.intent.Speed, t.intent.Turn = 0, 0 }

// lose takes energy from a tank in a way that counts as activity.
func (e *classic) lose(t *tank, energy float64) {
	e.noteActivity(t.Energy - (t.Energy - energy))
	t.setEnergy(t.Energy - energy)
}

func (t *tank) setEnergy(energy float64) {
	if t.Energy = energy; energy < emptyBelow {
		t.Energy = 0
		t.immobilise()
	}
}

func (e *classic) noteActivity(energy float64) {
	for e.lost += energy; e.lost >= activityQuantum; e.lost -= activityQuantum {
		e.quietTurns = 0
	}
}

func (e *classic) fly(b *bullet) {
	if b.spent {
		return
	}
	if e.advance(b, bulletRadius); b.spent {
		return
	}
	if victim := e.struckBy(b); victim != nil {
		e.strike(b, victim)
		return
	}
	for i := range e.bullets {
		if o := &e.bullets[i]; o.shooter != b.shooter && !o.spent && near(b, o) && robocode.Crosses(b.last, b.Pos, o.last, o.Pos) {
			b.Pos, o.Pos = b.last, o.last
			intercept(b, o)
			return
		}
	}
}

// struckBy returns the tank that a bullet's latest step touches, a random one if several, or nil.
func (e *classic) struckBy(b *bullet) (victim *tank) {
	touched := 0
	for _, t := range e.tanks {
		if t.alive && t != b.shooter && e.rules.Touches(t.hull, b.last, b.Pos) {
			if touched++; e.dice.IntN(touched) == 0 {
				victim = t
			}
		}
	}
	return victim
}

func (e *classic) strike(b *bullet, victim *tank) {
	shooter, damage := b.shooter, robocode.BulletDamage(b.Power)
	if !shooter.allied(victim) {
		shooter.scoreHit(victim, damage)
	}
	if e.lose(victim, damage); victim.Energy == 0 {
		e.kill(victim)
		shooter.earned.BulletKill += bulletKillShare * e.dealtBySide(shooter, victim)
	}
	if shooter.alive || shooter.obs.Dead {
		shooter.Energy += robocode.HitReward(b.Power)
	}
	reportHit(b, victim)
}

// hideEnergyAtHits leaves a victim knowing no more than the engine tells it.
func (t *tank) hideEnergyAtHits() {
	for i := range t.obs.Hits {
		if hit := &t.obs.Hits[i]; hit.Victim == t.id {
			hit.Energy = t.Energy
		}
	}
}

// dealtBySide is the damage that a tank and its team have done to a victim this round.
func (e *classic) dealtBySide(t, victim *tank) (damage float64) {
	for _, mate := range e.tanks {
		if mate.allied(t) {
			damage += mate.dealt[victim.id-1]
		}
	}
	return damage
}

func (e *classic) drive(t *tank) {
	if t.jammed {
		t.intent.Turn = 0
	}
	next, impact := e.rules.Move(t.Motion, t.intent.Speed, t.intent.Turn)
	t.swivel(e.rules.Swivel(geom.Wrap(next.Heading-t.Heading), t.intent.GunTurn, t.intent.RadarTurn))
	t.Motion = next
	if next.Speed != 0 || impact > 0 {
		t.hull = t.Pos
	}
	if impact > 0 {
		t.obs.HitWall = true
		t.setEnergy(t.Energy - robocode.WallDamage(impact))
	}
	t.jammed = false
	for _, other := range e.tanks {
		gap := other.hull.Sub(t.hull)
		overlap := max(math.Abs(gap.X), math.Abs(gap.Y)) < 2*robocode.TankRadius
		if overlap && other != t && other.alive && t.drivingInto(other) {
			e.ram(t, other)
		}
	}
}

// ram undoes a tank's move, but for its collision box.
func (e *classic) ram(t, other *tank) {
	t.Pos, t.Speed, t.jammed = t.last, 0, true
	if !t.allied(other) {
		t.scoreRamming(other)
	}
	e.lose(t, robocode.CollisionDamage)
	if e.lose(other, robocode.CollisionDamage); other.Energy == 0 {
		e.kill(other)
		t.earned.RammingKill += ramKillShare * e.dealtBySide(t, other)
	}
	t.reportCollision(other, true)
	other.reportCollision(t, false)
}

func (e *classic) drain(t *tank) {
	if t.Energy == 0 {
		e.kill(t)
	} else if t.Energy -= robocode.InactivityDrain; t.Energy < robocode.InactivityDrain {
		t.Energy = 0
	}
}

func (e *classic) kill(t *tank) {
	e.noteActivity(activityQuantum)
	t.alive, t.obs.Dead = false, true
	if !t.leads() {
		return
	}
	for _, mate := range e.tanks {
		if mate.alive && mate.allied(t) {
			e.lose(mate, leaderLoss)
		}
	}
}

func (e *classic) announceDeaths() {
	for _, dead := range e.tanks {
		if !dead.obs.Dead {
			continue
		}
		for _, t := range e.tanks {
			if t.alive {
				t.obs.Deaths = append(t.obs.Deaths, dead.id)
			}
			if t.alive && !t.allied(dead) {
				t.earned.Survival += survivalPoints
			}
		}
	}
}

// scoreRound fixes the scores; what happens while the winners drive on earns nothing.
func (e *classic) scoreRound() {
	e.decidedAt = e.turnNumber
	for _, t := range e.tanks {
		if t.alive {
			t.earned.LastSurvivor += lastSurvivorPoints * float64(len(e.tanks)-1-len(t.obs.Teammates))
		}
	}
	e.bankScores()
}
