package robocode

import "example.com/botd/games/robocode"

// ramming drives into the enemy. It lifts the firing floor, since the reserve is kept for this.
type ramming struct{ *Mind }

func (r ramming) Enter(*observation) { r.stuckTurns = 0 }

func (r ramming) Act(o *observation, i *intent) {
	const longestLead = 15
	r.gun.orders.spendReserve = true
	if r.target != nil {
		turns := int(r.target.history.Now().Pos.Dist(o.Self.Pos) / (2 * robocode.MaxSpeed))
		driveTo(o, i, r.target.expectedAt(o.Rules, o.Clock+min(turns, longestLead)))
	}
}
