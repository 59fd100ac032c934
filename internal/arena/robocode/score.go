package robocode

import "example.com/botd/games/robocode"

// Points, which both engines share.
const (
	survivalPoints     = 50
	lastSurvivorPoints = 10 // for each tank outlived
	ramPoints          = 2 * robocode.CollisionDamage
	bulletKillShare    = 0.2 // of the damage done to the victim
	ramKillShare       = 0.3
)

// scoreHit credits a hit that is about to land, up to the energy that the victim has.
func (t *tank) scoreHit(victim *tank, damage float64) {
	damage = min(damage, max(0, victim.Energy))
	t.dealt[victim.id-1] += damage
	t.earned.BulletDamage += damage
}

func (t *tank) scoreRamming(victim *tank) {
	t.dealt[victim.id-1] += robocode.CollisionDamage
	t.earned.RammingDamage += ramPoints
}

// bankScores adds what each tank has earned in the round to its total.
func (w *world) bankScores() {
	for _, t := range w.tanks {
		t.total = t.total.Add(t.earned)
	}
}
