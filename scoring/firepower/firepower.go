// Package firepower chooses the power of a Robocode shot.
package firepower

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/segment"
)

// Policy is a personality's way with energy.
type Policy struct {
	// Planned picks the power with the best expected share of the score, up to Most.
	// Otherwise it is Usual, falling in step with our energy below LowEnergy.
	Planned          bool
	Usual, LowEnergy float64
	Least, Most      float64
	// CloseRange is the distance within which it fires Most.
	CloseRange float64
	// Optimism multiplies our hit rate in the plan.
	Optimism float64
	// Exposure multiplies the enemy's while we hold fire, and so cast no shadows. At 0 the plan never holds fire.
	Exposure float64
}

// Duel is the state of the energy race.
type Duel struct {
	Distance            float64
	Energy, EnemyEnergy float64
	EnemyPower          float64
	Rules               *robocode.Rules
	// Skill and EnemySkill are each side's Marksman.Skill.
	Skill, EnemySkill float64
	// Share is our part of the score so far. The higher it is, the more a point conceded costs against a point won.
	Share float64
}

// Choose returns the power to fire, or 0 to hold fire.
func (p *Policy) Choose(d *Duel) float64 {
	most := min(p.Most, ToKill(d.EnemyEnergy), d.Energy-robocode.MinPower/2)
	if most < robocode.MinPower {
		return 0
	}
	least := min(p.Least, most)
	switch {
	case d.Distance < p.CloseRange:
		return most
	case p.Planned:
		return p.plan(d, least, most)
	}
	return geom.Clamp(p.Usual*min(1, d.Energy/max(p.LowEnergy, 1)), least, most)
}

// ToKill is the least power whose hit destroys a tank with the given energy.
func ToKill(energy float64) float64 {
	energy += 0.01 // Tank Royale leaves a tank alive at exactly 0
	return max(robocode.MinPower, min(energy/4, (energy+2)/6))
}

// candidates are the powers worth comparing. A gun cools in whole turns, so the
// strongest shot for each reload time lies just under a multiple of 0.5.
var candidates = [...]float64{0.1, 0.25, 0.49, 0.99, 1.49, 1.99, 2.49, 3}

func (p *Policy) plan(d *Duel, least, most float64) (best float64) {
	bestValue := math.Inf(-1)
	if p.Exposure > 0 {
		bestValue = d.value(barrage{}, d.barrage(d.EnemyPower, d.EnemySkill*p.Exposure))
	}
	theirs := d.barrage(d.EnemyPower, d.EnemySkill)
	for _, power := range candidates {
		power = geom.Clamp(power, least, most)
		if value := d.value(d.barrage(power, d.Skill*p.Optimism), theirs); value > bestValue {
			best, bestValue = power, value
		}
	}
	return best
}

// barrage is what steady fire does, per turn.
type barrage struct {
	power    float64
	cost     float64 // to the shooter, less what hits give back
	damage   float64
	variance float64 // of the gap between the two tanks' energies
}

func (d *Duel) barrage(power, skill float64) barrage {
	const surest = 0.95
	chance := min(surest, skill*blindChance(power, d.Distance))
	shots := 1 / math.Ceil((1+power/5)/d.Rules.GunCooling)
	swing := Swing(power)
	return barrage{
		power:    shots * power,
		cost:     shots * (power - chance*robocode.HitReward(power)),
		damage:   shots * chance * robocode.BulletDamage(power),
		variance: shots * chance * (1 - chance) * swing * swing,
	}
}

// Swing is how far a hit moves the gap between the two tanks' energies.
func Swing(power float64) float64 { return robocode.BulletDamage(power) + robocode.HitReward(power) }

// Points of a duel.
const (
	SurvivalPoints = 60
	killBonus      = 0.2
)

// value is what the rest of the round adds to our share of the score, up to a
// constant factor, if both sides keep firing as they do until one is empty.
func (d *Duel) value(ours, theirs barrage) float64 {
	const slowest = 1e-3
	idle := d.idleDrain(ours.power + theirs.power + ours.damage + theirs.damage)
	drain, enemyDrain := idle+ours.cost+theirs.damage, idle+theirs.cost+ours.damage
	turns := min(d.Energy/max(drain, slowest), d.EnemyEnergy/max(enemyDrain, slowest))
	lead := d.Energy - d.EnemyEnergy + turns*(enemyDrain-drain)
	win := math.Erfc(-lead/math.Sqrt(2*turns*(ours.variance+theirs.variance)+slowest)) / 2
	points := SurvivalPoints*win + turns*ours.damage*(1+killBonus*win)
	enemyPoints := SurvivalPoints*(1-win) + turns*theirs.damage*(1+killBonus*(1-win))
	return (1-d.Share)*points - d.Share*enemyPoints
}

// idleDrain is the mean energy that inactivity takes from each tank a turn, while both together lose the given amount.
func (d *Duel) idleDrain(loss float64) float64 {
	const activity = 10 // the loss that ends a quiet spell in classic Robocode
	if d.Rules.Engine != robocode.Classic && loss > 0 {
		return 0 // in Tank Royale any hit does
	}
	return robocode.InactivityDrain * max(0, 1-loss*float64(d.Rules.InactivityTurns)/activity)
}

// blindChance is the hit rate of a gun that aims at random within the escape angle.
func blindChance(power, distance float64) float64 {
	const halfHull = 22 // a square hull's mean half-width, and a little for its motion
	return min(1, halfHull/max(distance, 1)/segment.EscapeAngle(power))
}

// Marksman is one side's record of shots. The zero value has fired none.
type Marksman struct {
	shots, hits, blindHits float64
}

// Record counts a shot. Exposure is Policy.Exposure if its target cast no shadow on it, and otherwise 1.
func (m *Marksman) Record(power, distance, exposure float64, hit bool) {
	m.shots++
	m.blindHits += exposure * blindChance(power, distance)
	if hit {
		m.hits++
	}
}

// Skill is its hits over those that random aim would have made, starting from what a surfer allows.
func (m *Marksman) Skill() float64 {
	const priorSkill, priorBlindHits = 0.8, 6
	return (m.hits + priorSkill*priorBlindHits) / (m.blindHits + priorBlindHits)
}

// LeastHitRate is a hit rate that the record shows it to reach, with one standard error to spare.
func (m *Marksman) LeastHitRate() float64 {
	if m.shots == 0 {
		return 0
	}
	return max(0, m.hits-math.Sqrt(m.hits+1)) / m.shots
}
