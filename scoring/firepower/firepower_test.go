package firepower_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/robocode"
	"example.com/botd/scoring/firepower"
)

func duel(change func(*firepower.Duel)) *firepower.Duel {
	rules := robocode.ClassicRules()
	d := &firepower.Duel{Rules: &rules, Distance: 550, Energy: 100, EnemyEnergy: 100, EnemyPower: 2, Skill: 0.75, EnemySkill: 0.75, Share: 0.6}
	change(d)
	return d
}

func TestTheUsualPowerYieldsToRangeEnergyAndTheKill(t *testing.T) {
	p := firepower.Policy{Usual: 2, LowEnergy: 40, Least: 0.1, Most: 3, CloseRange: 150}
	assert.InDelta(t, 2, p.Choose(duel(func(*firepower.Duel) {})), 1e-9)
	assert.InDelta(t, 3, p.Choose(duel(func(d *firepower.Duel) { d.Distance = 149 })), 1e-9)
	assert.InDelta(t, 0.5, p.Choose(duel(func(d *firepower.Duel) { d.Energy = 10 })), 1e-9)
	assert.InDelta(t, 1.5, p.Choose(duel(func(d *firepower.Duel) { d.EnemyEnergy = 7 })), 0.01)
	assert.Zero(t, p.Choose(duel(func(d *firepower.Duel) { d.Energy = 0.1 })), "the last energy is never fired")
}

func TestThePlanSpendsOnlyWhatTheRaceAllows(t *testing.T) {
	p := firepower.Policy{Planned: true, Least: 0.1, Most: 3, Optimism: 1, Exposure: 1.3}
	assert.Greater(t, p.Choose(duel(func(d *firepower.Duel) { d.Skill = 4 })), 1.9, "an easy target")
	level := p.Choose(duel(func(*firepower.Duel) {}))
	assert.Less(t, level, 1.0, "a level race against heavy fire")
	assert.Positive(t, level, "shadows are worth their cost")
	assert.Greater(t, p.Choose(duel(func(d *firepower.Duel) { d.EnemyEnergy = 30 })), level, "a lead is there to be spent")

	miser := duel(func(d *firepower.Duel) { d.EnemyPower, d.Energy, d.EnemyEnergy = 0.1, 50, 50 })
	assert.Zero(t, p.Choose(miser), "against the lightest fire, silence wins")
	p.Exposure = 0
	assert.Positive(t, p.Choose(miser))
}
