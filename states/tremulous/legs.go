package tremulous

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// A traveller that stays within stallRadius for stallTime seconds has met something that
// its navigator cannot get round. Stopping for longer than breather starts the count again.
const (
	stallRadius = 100
	stallTime   = 5
	breather    = 1
)

// progress is how a journey stands.
type progress uint8

const (
	walking progress = iota
	arrived
	blocked
)

// legs watch the bot's travel.
type legs struct {
	goal, anchor        geom.Vec3
	since, walkedAt     float64
	shortSince, shortAt float64 // the start and the latest moment of being at the end of a way, and not there
}

// goTo takes a step towards a goal.
func (m *mind) goTo(o *observation, in *intent, goal geom.Vec3) progress {
	step, ok := o.Nav.Steer(o.Self.Pos, goal)
	switch {
	case !ok:
		return blocked
	case step.Arrived:
		return arrived
	}
	in.Move, in.Jump, in.Crouch = step.Move, step.Jump, step.Crouch
	l := &m.legs
	l.goal = goal
	if m.now-l.walkedAt > breather || l.anchor.Dist(o.Self.Pos) > stallRadius {
		l.anchor, l.since = o.Self.Pos, m.now
	}
	if l.walkedAt = m.now; m.now-l.since > stallTime {
		l.since = m.now
		return blocked
	}
	return walking
}

// reach takes a step towards a structure that is not yet near enough to use. A way may end
// short of it, and the rest is walked straight. If that gets nowhere, it is shunned for a while.
func (m *mind) reach(o *observation, in *intent, s *intel.Building, shunFor float64) {
	l := &m.legs
	progress := m.goTo(o, in, s.Pos)
	if progress == arrived {
		if m.now-l.shortAt > breather {
			l.shortSince = m.now
		}
		in.Move, l.shortAt = s.Pos.Sub(o.Self.Pos).Flat().Unit().Scale(0.5), m.now
	}
	if progress == blocked || progress == arrived && m.now-l.shortSince > stallTime {
		m.shun(s, shunFor)
	}
}

// backAway moves from a point, sideways if a wall is behind.
func backAway(o *observation, in *intent, from geom.Vec3) {
	const room = 6 * tremulous.HumanRadius
	away := o.Self.Pos.Sub(from).Flat().Angle()
	for _, turn := range [...]float64{0, math.Pi / 3, -math.Pi / 3, math.Pi / 2, -math.Pi / 2} {
		if way := geom.Polar(away+turn, 1); o.Nav.Visible(o.Self.Pos, o.Self.Pos.Add(way.Scale(room).At(0))) {
			in.Move = way
			return
		}
	}
}
