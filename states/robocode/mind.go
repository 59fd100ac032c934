// Package robocode is the mind of a Robocode tank: what it remembers of the
// other tanks, the facts that it reports to the chart "robocode", and the code
// of that chart's states. It is written once for Tank Royale and classic rules.
package robocode

import (
	"math/rand/v2"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/surf"
)

type (
	observation = robocode.Observation
	intent      = robocode.Intent
	stateFunc   = bot.StateFunc[observation, intent]
)

// Mind is one tank's memory and states. It learns each opponent for the length of a game.
type Mind struct {
	settings settings
	dice     *rand.Rand
	study    func(forecast.Lesson)

	game, round int
	roundBegan  int // a clock
	self        segment.History
	energy      float64 // ours, a turn ago
	rivals      []*rival
	target      *rival // the enemy that we aim at; nil until one is seen
	bullets     []ownBullet
	damage      damageLog
	stuckTurns  int

	planner surf.Planner
	shadows []risk.Shadow // scratch
	gun     gun
	shield  shieldState
}

// NewMind returns a mind whose dice start from seed.
func NewMind(seed uint64) *Mind {
	m := &Mind{dice: rand.New(rand.NewPCG(seed, 0))}
	m.gun.Mind, m.shield.Mind = m, m
	return m
}

// Configure takes a personality's values, and keeps what has been learned.
func (m *Mind) Configure(params fsm.Params) error {
	var s settings
	if err := params.Decode(&s); err != nil {
		return err
	}
	// A stand-in meets any mistake in the views before a real rival is changed.
	if err := newRival(0, m).configure(&s); err != nil {
		return err
	}
	m.settings = s
	for _, r := range m.rivals {
		if err := r.configure(&m.settings); err != nil {
			return err
		}
	}
	return nil
}

// States returns the code of the chart's states.
func (m *Mind) States() map[string]bot.State[robocode.Observation, robocode.Intent] {
	return map[string]bot.State[observation, intent]{
		"sweep":         new(sweeping),
		"correct":       stateFunc(m.correct),
		"fighting":      fighting{m},
		"waveless":      stateFunc(m.waveless),
		"surf":          surfing{Mind: m},
		"flatten":       flattening(m),
		"lure":          &luring{surfing: flattening(m)},
		"flee":          &fleeing{Mind: m},
		"shield":        &m.shield,
		"ram":           ramming{m},
		"melee":         &melee{Mind: m},
		"patrol":        &patrol{Mind: m, way: 1},
		"victory_dance": stateFunc(m.victoryDance),
	}
}

// Study has the mind report every wave that it learns from, for fitting views offline.
func (m *Mind) Study(report func(forecast.Lesson)) { m.study = report }

// Observe takes in a turn, and returns its clock.
func (m *Mind) Observe(o *observation, facts *Facts, events *bot.Events) float64 {
	if o.Game != m.game || o.Round != m.round {
		if m.round != 0 {
			events.Raise("round_began")
		}
		m.beginRound(o)
	}
	m.self.Record(o.Clock, o.Self.Motion)
	m.trackBullets(o)
	m.noteHits(o)
	m.trackRivals(o)
	for _, r := range m.rivals {
		r.advanceWaves(o)
	}
	m.chooseTarget(o)
	if m.target != nil {
		m.gun.launchWave(o)
		m.target.expectShot(o)
	}
	m.energy = o.Self.Energy
	m.report(o, facts)
	return float64(o.Clock)
}

func (m *Mind) beginRound(o *observation) {
	if o.Game != m.game {
		m.rivals, m.shield = nil, shieldState{Mind: m}
	}
	m.game, m.round, m.roundBegan = o.Game, o.Round, o.Clock
	m.self.Reset()
	m.energy, m.target, m.bullets, m.damage = o.Self.Energy, nil, m.bullets[:0], damageLog{}
	for _, r := range m.rivals {
		r.endRound()
		r.beginRound(o)
	}
}
