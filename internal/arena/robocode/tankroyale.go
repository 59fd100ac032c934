package robocode

import (
	"slices"

	"example.com/botd/games/robocode"
)

// disabledBelow is the energy under which a living Tank Royale tank cannot act.
const disabledBelow = 1e-6

// tankRoyale plays rounds as the Tank Royale server does: each step is taken
// for all tanks before the next, and nothing is left to chance.
type tankRoyale struct {
	*world
	contacts []contact
	kills    []kill
	ended    bool
}

// contact is two tanks touching, and which of them was driving into the other.
type contact struct {
	tanks   [2]*tank
	ramming [2]bool
}

// kill earns its bonus when the round ends, as bullets still in flight add to it.
type kill struct {
	killer, victim *tank
	rammed         bool
}

func (t *tank) enabled() bool { return t.alive && t.Energy >= disabledBelow }

// start plays the first turn, for which the server asks no orders.
func (e *tankRoyale) start() {
	e.kills, e.ended = e.kills[:0], false
	e.turnNumber, e.quietTurns = 1, 1
	for _, t := range e.tanks {
		t.GunHeat = e.rules.NextHeat(t.GunHeat, 0)
	}
}

func (e *tankRoyale) over() bool { return e.ended }

func (e *tankRoyale) turn() {
	for _, t := range e.tanks {
		t.intent.GunTurn, t.intent.RadarTurn = e.rules.Swivel(0, t.intent.GunTurn, t.intent.RadarTurn)
	}
	e.resolve()
}

// resolve plays a turn in which the orders for guns and radars are within their limits.
func (e *tankRoyale) resolve() {
	for _, t := range e.tanks {
		if t.alive {
			e.operateGun(t)
			e.drive(t)
		}
	}
	e.collideTanks()
	e.scan()
	e.flyBullets()
	e.drain()
	e.buryDead()
	if e.ended = e.decided() || e.stalled(); e.ended {
		e.scoreKills()
		e.bankScores()
	}
}

func (e *tankRoyale) operateGun(t *tank) {
	power := 0.0
	if t.enabled() {
		power = e.fire(t)
	}
	t.Energy -= power
	t.GunHeat = e.rules.NextHeat(t.GunHeat, power)
}

func (e *tankRoyale) drive(t *tank) {
	if !t.enabled() {
		t.swivel(0, 0)
		return
	}
	var impact float64
	t.Motion, impact = e.rules.Move(t.Motion, t.intent.Speed, t.intent.Turn)
	t.hull = t.Pos
	t.swivel(t.intent.GunTurn, t.intent.RadarTurn)
	if impact > 0 && !t.atWall {
		t.obs.HitWall = true
		t.Energy -= robocode.WallDamage(impact)
	}
}

// collideTanks finds every contact before it settles any.
func (e *tankRoyale) collideTanks() {
	const reach = 2 * robocode.TankRadius
	e.contacts = e.contacts[:0]
	for i, a := range e.tanks {
		for _, b := range e.tanks[i+1:] {
			if a.alive && b.alive && a.Pos.DistSq(b.Pos) <= reach*reach {
				e.contacts = append(e.contacts, contact{[2]*tank{a, b}, [2]bool{a.drivingInto(b), b.drivingInto(a)}})
			}
		}
	}
	for _, c := range e.contacts {
		e.settle(c)
	}
}

func (e *tankRoyale) settle(c contact) {
	for i, t := range c.tanks {
		other := c.tanks[1-i]
		t.Pos, t.hull = t.last, t.last
		killed := other.lose(robocode.CollisionDamage, t)
		t.reportCollision(other, c.ramming[i])
		if !c.ramming[i] {
			continue
		}
		t.Speed = 0
		t.scoreRamming(other)
		if killed {
			e.kills = append(e.kills, kill{t, other, true})
		}
	}
}

// lose takes energy from a tank and reports whether that killed it. Only those
// who hurt a tank as it dies get to know of its death.
func (t *tank) lose(energy float64, cause *tank) (killed bool) {
	killed = t.Energy >= 0 && t.Energy < energy
	t.Energy -= energy
	if t.Energy < 0 && !slices.Contains(cause.obs.Deaths, t.id) {
		cause.obs.Deaths = append(cause.obs.Deaths, t.id)
	}
	return killed
}

// flyBullets tests each bullet along the step that it will take next. One
// bullet can take part in several hits.
func (e *tankRoyale) flyBullets() {
	for i := range e.bullets {
		e.advance(&e.bullets[i], 0)
	}
	e.dropSpentBullets()
	for i := range e.bullets {
		b := &e.bullets[i]
		ahead := b.Pos.Add(b.step)
		for j := i + 1; j < len(e.bullets); j++ {
			if o := &e.bullets[j]; near(b, o) && robocode.Crosses(b.Pos, ahead, o.Pos, o.Pos.Add(o.step)) {
				intercept(b, o)
			}
		}
		for _, t := range e.tanks {
			if t.alive && t != b.shooter && e.rules.Touches(t.Pos, b.Pos, ahead) {
				e.strike(b, t)
			}
		}
	}
	e.dropSpentBullets()
}

func (e *tankRoyale) strike(b *bullet, victim *tank) {
	damage := robocode.BulletDamage(b.Power)
	b.shooter.scoreHit(victim, damage)
	if victim.lose(damage, b.shooter) {
		e.kills = append(e.kills, kill{b.shooter, victim, false})
	}
	if b.shooter.alive {
		b.shooter.Energy += robocode.HitReward(b.Power)
	}
	reportHit(b, victim)
	e.quietTurns = 0
}

func (e *tankRoyale) drain() {
	if e.quietTurns > e.rules.InactivityTurns {
		for _, t := range e.tanks {
			if t.alive {
				t.Energy -= robocode.InactivityDrain
			}
		}
	}
	e.quietTurns++
}

// buryDead removes the tanks below zero energy, and rewards the rest once,
// however many died and whichever side they were on.
func (e *tankRoyale) buryDead() {
	died, living := 0, 0
	for _, t := range e.tanks {
		switch {
		case t.alive && t.Energy < 0:
			t.alive, t.obs.Dead = false, true
			died++
		case t.alive:
			living++
		}
	}
	if died == 0 {
		return
	}
	for _, t := range e.tanks {
		if t.alive {
			t.earned.Survival += survivalPoints
		}
		if (living == 1 && t.alive) || (living == 0 && t.obs.Dead) {
			t.earned.LastSurvivor += lastSurvivorPoints * float64(len(e.tanks)-living)
		}
	}
}

// stalled reports whether the server gives up on the round: no bullet flies, and
// every side that is left has a disabled tank, even if it has others.
func (e *tankRoyale) stalled() bool {
	if len(e.bullets) > 0 {
		return false
	}
	for _, t := range e.tanks {
		disabledAlly := func(o *tank) bool { return o.alive && !o.enabled() && o.allied(t) }
		if t.alive && !slices.ContainsFunc(e.tanks, disabledAlly) {
			return false
		}
	}
	return true
}

func (e *tankRoyale) scoreKills() {
	for _, k := range e.kills {
		if damage := k.killer.dealt[k.victim.id-1]; k.rammed {
			k.killer.earned.RammingKill += ramKillShare * damage
		} else {
			k.killer.earned.BulletKill += bulletKillShare * damage
		}
	}
}
