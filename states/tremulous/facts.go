package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// intrusionLasts is the seconds for which an alien that slips out of sight still counts as an intruder.
const intrusionLasts = 1.5

// facts are the chart's, which documents them.
type facts struct {
	Health, Stamina, Ammo       float64
	HasMedkit, HasCKit          bool
	Wealth, FullArmourPrice     int
	NeedsShopping, ShoppingDone bool

	AtBase                           bool
	BaseDistance                     float64
	ArmouryUsable, MedistationUsable bool
	ArmouryLost, MedistationLost     bool
	DamagedBuildables                int
	RepairDuty                       bool
	Intruders, BigIntruders          int
	WeakestIntruderHealth            float64

	AlliesInBase, AlliesOutsideBase   int
	RichAllies, RifleOnlyAllies       int
	AllyHasCKit, LastDefender, MyTurn bool

	OvermindDown, SuddenDeath              bool
	EnemyEggs, EnemyTyrants, EnemyDragoons int
	EnemyFreeBuildPoints                   int

	EscortRequested                            bool
	SubjectAlive, SubjectHome, SubjectUnderway bool
	TargetAlive, AttackedByOther               bool
	TargetDistance                             float64
}

// report sets every fact of a living bot. Later groups read those of earlier ones.
func (m *mind) report(o *observation) {
	m.reportSelf(o)
	m.reportBase(o)
	m.reportIntruders(o)
	m.reportTeam()
	m.reportEnemy(o)
	m.reportChase(o)
	m.reportEscort()
	m.reportRepairs(o)
	m.reportShopping(o)
}

func (m *mind) reportSelf(o *observation) {
	f, self := m.facts, &o.Self
	f.Health = geom.Clamp(float64(self.Health)/tremulous.MaxHealth, 0, 1)
	f.Stamina = geom.Clamp(float64(self.Stamina+tremulous.MaxStamina)/(2*tremulous.MaxStamina), 0, 1)
	f.Ammo = self.AmmoShare()
	f.HasMedkit, f.HasCKit = self.Upgrades.Has(tremulous.Medkit), self.Weapon == tremulous.CKit
	f.Wealth, f.FullArmourPrice = m.me.Wealth, tremulous.FullArmour(o.Stage).Price()
}

func (m *mind) locate(pos geom.Vec3) intel.Place { return m.board.Locate(pos, m.params.Base.Margin) }

func (m *mind) reportBase(o *observation) {
	f := m.facts
	m.place = m.locate(o.Self.Pos)
	f.AtBase, f.BaseDistance = m.place.Distance == 0, m.place.Distance
	f.ArmouryUsable, f.ArmouryLost = m.nearest(o, tremulous.Armoury) != nil, m.board.Lacks(tremulous.Armoury)
	f.MedistationUsable, f.MedistationLost = m.nearest(o, tremulous.Medistation) != nil, m.board.Lacks(tremulous.Medistation)
}

func (m *mind) reportIntruders(o *observation) {
	f := m.facts
	f.Intruders, f.BigIntruders, f.WeakestIntruderHealth = 0, 0, 1
	m.intruder, m.weakest = nil, nil
	for _, a := range m.board.Aliens {
		if !m.board.Fresh(a, intrusionLasts) || !m.locate(a.Pos).Within(m.place.Base) {
			continue
		}
		f.Intruders++
		if a.Class != tremulous.Dretch {
			f.BigIntruders++
		}
		if health := a.Health(m.now); m.weakest == nil || health < f.WeakestIntruderHealth {
			m.weakest, f.WeakestIntruderHealth = a, health
		}
		if m.intruder == nil || a.Pos.DistSq(o.Self.Pos) < m.intruder.Pos.DistSq(o.Self.Pos) {
			m.intruder = a
		}
	}
}

func (m *mind) reportTeam() {
	f, b := m.facts, m.board
	f.AlliesInBase, f.AlliesOutsideBase, f.RichAllies, f.RifleOnlyAllies, f.AllyHasCKit = 0, 0, 0, 0, false
	botsOut := false
	for _, ally := range b.Mates {
		if ally == m.me || !b.Living(ally) {
			continue
		}
		place := m.locate(ally.Pos)
		leaving := ally.Out && m.params.Team.TakeTurns
		if b.Located(ally) && place.Distance == 0 && !leaving {
			f.AlliesInBase++
			f.AllyHasCKit = f.AllyHasCKit || ally.Weapon == tremulous.CKit && place.Base == m.place.Base
		} else {
			f.AlliesOutsideBase++
			botsOut = botsOut || b.IsBot(ally)
		}
		if float64(ally.Wealth) >= m.params.Rush.RichAllyWealth {
			f.RichAllies++
		}
		if ally.Kit.Without(tremulous.Medkit) == tremulous.KitOf(tremulous.Rifle) {
			f.RifleOnlyAllies++
		}
	}
	f.LastDefender, f.MyTurn = botsOut && f.AlliesInBase == 0, b.Departure < b.Now
}

func (m *mind) reportEnemy(o *observation) {
	f := m.facts
	f.OvermindDown, f.SuddenDeath = m.board.OvermindDown, o.SuddenDeath
	f.EnemyTyrants, f.EnemyDragoons = m.board.Heavies()
	if f.EnemyEggs, f.EnemyFreeBuildPoints = m.board.EnemyHoldings(); o.SuddenDeath {
		f.EnemyFreeBuildPoints = 0
	}
}

// claim takes on a job unless another bot has it. Bots that do not take turns never ask.
func (m *mind) claim(job intel.Job) bool {
	return !m.params.Team.TakeTurns || m.board.Claim(job, m.me.ID)
}
