package tremulous

import "cmp"

// scentLasts is the seconds for which a chase goes on after the quarry was last seen.
const scentLasts = 3

// reportChase describes the quarry or, before a chase, the alien that would become it.
func (m *mind) reportChase(o *observation) {
	f, target := m.facts, cmp.Or(m.quarry, m.weakest)
	f.TargetAlive, f.TargetDistance, f.AttackedByOther = m.board.Fresh(target, scentLasts), 0, false
	if target != nil {
		f.TargetDistance = target.Pos.Dist(o.Self.Pos)
		f.AttackedByOther = m.gun.attacker != target.ID && m.attackedBy(m.gun.attacker)
	}
}

// chase runs down the weakest intruder.
type chase struct{ *mind }

func (c chase) Enter(*observation) { c.quarry = c.weakest }

func (c chase) Exit(*observation) { c.quarry = nil }

func (c chase) Act(o *observation, in *intent) {
	if c.quarry == nil {
		return
	}
	if threat := c.gun.threat; threat != nil && threat.Pos.Dist(o.Self.Pos) < biting {
		c.duel(o, in)
		return
	}
	c.goTo(o, in, c.quarry.Pos)
	in.Sprint = c.facts.Stamina > tired
}
