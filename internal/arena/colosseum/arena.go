// Package colosseum simulates matches of Swarm Colosseum. The same seed and players
// give the same match.
package colosseum

import (
	"math/rand/v2"

	game "example.com/botd/games/colosseum"
)

// Outcome is the tally of one match.
type Outcome struct {
	Ticks      int
	HP         int
	Launched   int // interceptors
	Shots      int
	BlastKills int
	GunKills   int
	Destroyed  float64 // the price of the drones shot down
}

// Breached reports whether the asset was destroyed.
func (o Outcome) Breached() bool { return o.HP == 0 }

// Score returns the defender's score.
func (o Outcome) Score() float64 {
	spent := float64(o.Launched)*game.InterceptorCost + float64(o.Shots)*game.ShotCost
	return game.Score(o.HP, o.Destroyed, spent)
}

// match is the state of play.
type match struct {
	Outcome
	seed         uint64
	dice         *rand.Rand
	budget       float64
	drones       []drone       // all ever launched; ID n is at index n-1
	interceptors []interceptor // those in flight

	attackerView   game.AttackerObservation
	attackerOrders game.AttackerIntent
	defenderView   game.Observation
	defenderOrders game.Intent
}

// Play runs one match to its end.
func Play(seed uint64, defender game.Player, attacker game.Attacker) Outcome {
	m := newMatch(seed)
	for !m.over() {
		m.tick(defender, attacker)
	}
	return m.Outcome
}

func newMatch(seed uint64) *match {
	return &match{
		Outcome: Outcome{HP: game.AssetHP},
		seed:    seed,
		dice:    rand.New(rand.NewPCG(seed, 0)),
		budget:  game.Budget,
	}
}

func (m *match) tick(defender game.Player, attacker game.Attacker) {
	m.Ticks++
	m.attackerTurn(attacker)
	m.defenderTurn(defender)
	m.moveDrones()
	m.moveInterceptors()
	m.detonate()
	m.fireGun(m.defenderOrders.Gun)
	m.landDrones()
	m.ageInterceptors()
}

func (m *match) over() bool {
	exhausted := m.budget < game.DecoyCost && !m.anyDroneAlive()
	return m.Breached() || exhausted || m.Ticks == game.MaxTicks
}
