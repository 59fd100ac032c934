package tremulous

import "example.com/botd/games/tremulous"

// retreat returns to base, firing at pursuers and at the corner where they were last seen.
// Back in a base that it may not yet stand down in, it fights.
type retreat struct{ *mind }

func (r retreat) Act(o *observation, in *intent) {
	if r.facts.AtBase {
		r.me.Out = false
		r.guard(o, in)
		return
	}
	r.headHome(o, in)
	if r.fireAtThreat(o, in, anyRange) {
		return
	}
	g := &r.gun
	lost := r.now - g.sightedAt
	if lost > 0 && lost < r.params.Retreat.Suppress && r.pursued() {
		r.aim(o, in, g.lastSeen)
		r.pull(o, in, quickShot)
	}
}

// pursued reports whether an alien that was lately seen is still alive.
func (r retreat) pursued() bool {
	for _, a := range r.board.Aliens {
		if r.board.Fresh(a, r.params.Retreat.Suppress) {
			return true
		}
	}
	return false
}

// headHome makes for the base that has most to offer.
func (r retreat) headHome(o *observation, in *intent) {
	for _, kind := range [...]tremulous.Kind{tremulous.Medistation, tremulous.Armoury, tremulous.Telenode} {
		if s := r.nearest(o, kind); s != nil {
			r.reach(o, in, s, retryAfter)
			return
		}
	}
	r.patrol(o, in)
}
