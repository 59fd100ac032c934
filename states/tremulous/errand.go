package tremulous

import (
	"example.com/botd/fsm"
	"example.com/botd/games/tremulous"
	"example.com/botd/scoring/loadout"
)

// Seconds.
const (
	forecastEvery = 1
	// resolve is how long a bot keeps meaning to rush after the odds have turned, so
	// that its shopping list does not change on the way to the armoury.
	resolve = 15
	// contentment is how long after shopping a bot wants nothing more.
	contentment = 12
)

// errand is what a bot has in mind to buy.
type errand struct {
	whim          float64       // this life's roll for a jetpack
	wanted        tremulous.Kit // as of forecastAt
	forecastAt    float64
	rushUntil     float64
	done          bool // the present visit is over
	doneAt        float64
	role, doneFor loadout.Role // as of forecastAt, and of doneAt
	teamWeapons   []tremulous.Item
	cues          cues
}

// cues are the facts that most often change the coming role or what it can buy.
type cues struct {
	wealth, inBase, outside, rich, rifleOnly, freePoints, subject int
	overmindDown, repairDuty                                      bool
}

// forecaster reads the chart's rushability for facts that the chart has not yet been given.
type forecaster struct {
	machine *fsm.Machine
	binding *fsm.Binding
	facts   fsm.Facts
}

func (r *forecaster) rushability(in *fsm.Instance, f *facts) float64 {
	if r.machine != in.Machine() {
		r.machine, r.facts = in.Machine(), in.Machine().NewFacts()
		r.binding, _ = r.machine.Bind(f) // the bot has bound the same two
	}
	_ = r.binding.Store(r.facts) // only a choice can fail, and there is none
	return in.Scores(r.facts)["rushability"].Total.Number
}

func (m *mind) reportShopping(o *observation) {
	f, e := m.facts, &m.errand
	// The chart may send the bot out in this very tick, so a change that could do so cannot wait.
	cues := cues{f.Wealth, f.AlliesInBase, f.AlliesOutsideBase, f.RichAllies, f.RifleOnlyAllies, f.EnemyFreeBuildPoints, m.me.Subject, f.OvermindDown, f.RepairDuty}
	if !m.me.Out && (cues != e.cues || m.now-e.forecastAt >= forecastEvery) {
		e.cues = cues
		m.plan(o)
	}
	held := tradable(o)
	// Only a dearer kit is worth a trip, so that no two kits can each look better than the other.
	better := e.wanted.Price() > held.Price() && e.wanted.Price() <= f.Wealth
	unarmed := o.Self.Weapon.Spec().Damage == 0 && !f.RepairDuty
	// Credits trickle in during a fight, so only what a sortie should not go without cuts contentment short.
	pressing := e.role != loadout.Camp && (e.role != e.doneFor || e.wanted.Exposure() < held.Exposure())
	f.NeedsShopping = f.ArmouryUsable && (better || unarmed) && (m.now-e.doneAt > contentment || pressing)
	f.ShoppingDone = e.done && m.equipped(o) && !f.NeedsShopping
}

// equipped reports whether the armoury has nothing more to give.
func (m *mind) equipped(o *observation) bool {
	return m.errand.wanted == tradable(o) && m.facts.Ammo >= max(topUp, m.params.Errands.Ammo, m.params.Retreat.Ammo)
}

func tradable(o *observation) tremulous.Kit { return o.Self.Kit().Without(tremulous.Medkit) }

// plan chooses the kit for the coming role.
func (m *mind) plan(o *observation) {
	e := &m.errand
	e.forecastAt, e.teamWeapons = m.now, e.teamWeapons[:0]
	for _, mate := range m.board.Mates {
		if mate != m.me && m.board.Living(mate) {
			e.teamWeapons = append(e.teamWeapons, mate.Weapon)
		}
	}
	s := loadout.Situation{
		Role: m.comingRole(), Stage: o.Stage, Wealth: m.me.Wealth, Held: tradable(o), TeamWeapons: e.teamWeapons,
		Jetpack: e.whim < m.params.Shop.JetpackChance,
	}
	if s.Role == loadout.Escort {
		s.Jetpack = m.board.Mate(m.me.Subject).Kit.Has(tremulous.Jetpack)
	}
	for item, until := range m.refused {
		if m.now < until {
			s.Unavailable = s.Unavailable.With(item)
		}
	}
	e.role, e.wanted = s.Role, loadout.Choose(m.taste, &s)
}

// comingRole foresees which way the chart will lead from the armoury.
func (m *mind) comingRole() loadout.Role {
	f, rush := m.facts, &m.params.Rush
	if f.Wealth >= f.FullArmourPrice && f.AlliesInBase >= rush.MinDefenders &&
		m.forecaster.rushability(m.core.Instance(), f) >= rush.Threshold {
		m.errand.rushUntil = m.now + resolve
	}
	switch {
	case f.RepairDuty:
		return loadout.Repair
	case m.me.Subject != tremulous.Nobody:
		return loadout.Escort
	case m.now < m.errand.rushUntil:
		return loadout.Rush
	}
	return loadout.Camp
}
