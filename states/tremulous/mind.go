package tremulous

import (
	"math/rand/v2"

	"example.com/botd/bot"
	"example.com/botd/games/tremulous"
	"example.com/botd/scoring/loadout"
	"example.com/botd/states/tremulous/internal/intel"
)

// surveyEvery is the seconds between checks of memory against the view.
const surveyEvery = 0.5

// mind is one bot's senses and memory. States embed it.
type mind struct {
	team       *Team
	core       *bot.Core
	dice       *rand.Rand
	params     params
	taste      loadout.Taste
	forecaster forecaster

	board   *intel.Board
	me      *intel.Mate
	facts   *facts
	now     float64
	alive   bool
	refused map[tremulous.Item]float64 // until when the armoury is not asked for each again

	life
}

// life is what a bot forgets when it dies.
type life struct {
	place      intel.Place
	surveyedAt float64
	intruder   *intel.Alien // the nearest in this base
	weakest    *intel.Alien // of those in this base
	quarry     *intel.Alien // what it chases
	shunned    map[int]float64

	legs    legs
	gun     gun
	rounds  rounds
	errand  errand
	charge  charge
	repairs repairs
}

// States implements [bot.Mind].
func (m *mind) States() map[string]bot.State[observation, intent] {
	return map[string]bot.State[observation, intent]{
		"dead":     dead{m},
		"in_base":  tier{m},
		"camp":     camp{m},
		"heal":     &heal{mind: m},
		"shop":     &shop{mind: m},
		"repair":   &repair{mind: m},
		"out_base": tier{m},
		"escort":   escort{m},
		"rush":     &rush{mind: m},
		"chase":    chase{m},
		"retreat":  retreat{m},
	}
}

// Observe implements [bot.Mind].
func (m *mind) Observe(o *observation, f *facts, events *bot.Events) float64 {
	m.now, m.facts = o.Time, f
	if m.board == nil || m.board.Match != o.Match {
		m.board, m.refused = m.team.board(o.Match), map[tremulous.Item]float64{}
		m.die(events)
		m.forget()
	}
	m.me = m.board.Learn(o)
	if !o.Self.Alive {
		m.die(events)
		m.me.Subject = tremulous.Nobody
		f.Health, f.Wealth = 0, o.Self.Credits
		return o.Time
	}
	if !m.alive {
		m.spawn(events)
	}
	if m.now-m.surveyedAt >= surveyEvery {
		m.surveyedAt = m.now
		m.board.Survey(o)
	}
	m.watch(o)
	m.report(o)
	return o.Time
}

func (m *mind) die(events *bot.Events) {
	if m.alive {
		m.alive = false
		events.Raise("died")
	}
}

func (m *mind) spawn(events *bot.Events) {
	m.alive, m.me.Out = true, false
	m.forget()
	events.Raise("spawned")
}

func (m *mind) forget() {
	m.life = life{
		surveyedAt: intel.Never,
		shunned:    map[int]float64{},
		gun:        gun{attacker: tremulous.Nobody, hurtAt: intel.Never, sightedAt: intel.Never, firedAt: intel.Never, aimedAt: intel.Never},
		legs:       legs{walkedAt: intel.Never},
		errand:     errand{whim: m.dice.Float64(), rushUntil: intel.Never, forecastAt: intel.Never, doneAt: intel.Never},
		charge:     charge{answered: intel.Never},
		repairs:    repairs{restUntil: intel.Never},
	}
}

// shun has the bot leave a structure alone for a while, since it cannot get at it.
func (m *mind) shun(s *intel.Building, seconds float64) { m.shunned[s.ID] = m.now + seconds }

// canReach reports whether there is a way to a structure, and it has not lately failed.
func (m *mind) canReach(o *observation, s *intel.Building) bool {
	if until, shunned := m.shunned[s.ID]; shunned && m.now < until {
		return false
	}
	return o.Nav.Reachable(o.Self.Pos, s.Pos)
}

// nearest returns the closest working structure of a kind that the bot can reach, or nil.
func (m *mind) nearest(o *observation, kind tremulous.Kind) *intel.Building {
	var best *intel.Building
	for i := range m.board.Own {
		s := &m.board.Own[i]
		if s.Works(kind) && (best == nil || s.Pos.DistSq(o.Self.Pos) < best.Pos.DistSq(o.Self.Pos)) && m.canReach(o, s) {
			best = s
		}
	}
	return best
}

// setOut tells the team that the bot leaves the base.
func (m *mind) setOut() { m.me.Out, m.board.Departure = true, m.board.Now }

// tier is what a living bot does in every state.
type tier struct{ *mind }

func (t tier) Enter(*observation) { t.me.Out = false }

func (t tier) Act(o *observation, in *intent) {
	in.Blaster = !armed(&o.Self) && o.Self.Weapon != tremulous.CKit
	if t.facts.Health < t.params.Heal.MedkitHealth {
		t.useMedkit(o, in)
	}
}

// Finish shoots at whatever is in sight, unless the state has seen to the weapon.
func (t tier) Finish(o *observation, in *intent) {
	if !t.gun.busy && !t.fireAtThreat(o, in, anyRange) {
		in.Look = in.Move.At(0)
	}
}

func (m *mind) useMedkit(o *observation, in *intent) {
	in.Medkit = m.facts.HasMedkit && !o.Self.Mending
}
