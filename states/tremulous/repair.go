package tremulous

import (
	"slices"

	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// Seconds.
const (
	// noMending is how long a structure's health may stand still under the ckit before the bot gives it up.
	noMending = 6
	// repairRest is how long a bot leaves alone a repair that it could not reach or finish.
	repairRest = 45
	// shortRest follows repairs that are complete.
	shortRest = 10
)

// repairs is the bot's view of the damage to its base.
type repairs struct {
	next      *intel.Building // for this tick only
	worst     float64         // the least share of health
	restUntil float64
}

func (m *mind) reportRepairs(o *observation) {
	f, r := m.facts, &m.repairs
	f.DamagedBuildables, r.next, r.worst = 0, nil, 1
	for i := range m.board.Own {
		s := &m.board.Own[i]
		if s.Base != m.place.Base || !s.Built || s.Share() >= 1 || m.params.Repair.Timeout > 0 && !m.canReach(o, s) {
			continue
		}
		f.DamagedBuildables++
		r.worst = min(r.worst, s.Share())
		if r.next == nil || m.comesBefore(o, s, r.next) {
			r.next = s
		}
	}
	const scratched = 0.6 // above this share of its health, a structure can wait
	switch {
	case f.RepairDuty || f.HasCKit: // whoever has taken the job, or has the tool for it, sees it through
		m.volunteer(1)
	case m.now-m.errand.doneAt <= contentment: // a gun just bought is not sold again for a scratch
		m.volunteer(min(m.params.Errands.Repair, scratched))
	default:
		m.volunteer(m.params.Errands.Repair)
	}
}

// volunteer takes on the repairs if a structure is below a share of its health and nobody else sees to it.
func (m *mind) volunteer(below float64) {
	f := m.facts
	// A gun is not put down in the face of big aliens.
	able := f.HasCKit || f.ArmouryUsable && f.BigIntruders == 0 && m.now >= m.refused[tremulous.CKit]
	free := !m.me.Out && m.me.Subject == tremulous.Nobody && m.now >= m.repairs.restUntil
	f.RepairDuty = m.repairs.worst < below && able && free && !f.AllyHasCKit &&
		m.claim(intel.Job{Name: "repair", Structure: m.place.Base})
}

// comesBefore orders repairs by the personality's list, and then by distance.
func (m *mind) comesBefore(o *observation, a, b *intel.Building) bool {
	if order := m.params.Repair.Order; a.Kind != b.Kind {
		return slices.Index(order, a.Kind.String()) < slices.Index(order, b.Kind.String())
	}
	return a.Pos.DistSq(o.Self.Pos) < b.Pos.DistSq(o.Self.Pos)
}

// repair mends the structures of this power grid, and draws the blaster when attacked.
type repair struct {
	*mind
	health    int // of the structure being mended, at changedAt
	changedAt float64
}

func (r *repair) Enter(*observation) { r.changedAt = r.now }

// Exit takes a rest, or the bot would go straight back to the next scratch or to what it could not finish.
func (r *repair) Exit(*observation) {
	if r.repairs.restUntil = r.now + shortRest; r.facts.DamagedBuildables > 0 {
		r.repairs.restUntil = r.now + repairRest
	}
}

func (r *repair) Act(o *observation, in *intent) {
	s := r.repairs.next
	if s == nil || r.fireAtThreat(o, in, elbowRoom) {
		r.changedAt = r.now
		r.guard(o, in)
		return
	}
	r.gun.busy, in.Look = true, s.Pos.Sub(o.Self.Eye)
	// Something else may be in the line of sight, so a repair that does not take is tried from closer.
	inReach := in.Look.Len() < tremulous.RepairReach*0.8+s.Kind.Spec().Radius
	if !inReach || s.Health != r.health {
		r.health, r.changedAt = s.Health, r.now
	}
	switch idle := r.now - r.changedAt; {
	case idle > noMending:
		r.shun(s, repairRest)
	case !inReach || idle > noMending/3:
		r.reach(o, in, s, repairRest)
	}
}
