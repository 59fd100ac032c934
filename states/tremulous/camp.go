package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

const (
	// stride is the least distance from one stop of a patrol to the next.
	stride = 200
	// hoverHeight is how far a jetpack lifts a camper above a big alien.
	hoverHeight = 120
	// lowCharge is the share of a load at which an energy weapon is taken to the reactor.
	lowCharge = 0.3
)

// camp patrols the base and fights whatever comes into it.
type camp struct{ *mind }

// rounds is a patrol in progress.
type rounds struct {
	post     geom.Vec3
	underway bool
	until    float64 // when to move on from the post
}

func (c camp) Act(o *observation, in *intent) {
	if c.intruder != nil || !c.recharge(o, in) {
		c.guard(o, in)
	}
	c.hover(o, in)
}

// hover takes off when something bigger than a dretch comes close.
func (c camp) hover(o *observation, in *intent) {
	threat := c.gun.threat
	if !o.Self.Upgrades.Has(tremulous.Jetpack) || !c.threatened(o, 2*elbowRoom) || threat.Class == tremulous.Dretch {
		return
	}
	in.Jetpack, in.Jump, in.Crouch = true, o.Self.Pos.Z-threat.Pos.Z < hoverHeight, false
}

// recharge refills an energy weapon at the reactor or a repeater when there is no armoury.
func (c camp) recharge(o *observation, in *intent) bool {
	if c.facts.ArmouryUsable || c.facts.Ammo >= lowCharge || !o.Self.Weapon.Spec().Energy {
		return false
	}
	source := c.nearest(o, tremulous.Reactor)
	if source == nil {
		source = c.nearest(o, tremulous.Repeater)
	}
	if source != nil && c.walkUpTo(o, in, source) {
		in.Buy = append(in.Buy, tremulous.Ammo)
		c.shun(source, retryAfter) // one try is enough, whatever comes of it
	}
	return source != nil
}

// guard fights intruders, or patrols if there are none. States with nothing better to do share it.
func (m *mind) guard(o *observation, in *intent) {
	switch {
	case m.threatened(o, elbowRoom), m.gun.threat != nil && m.intruder != nil && m.gun.threat.ID == m.intruder.ID:
		m.duel(o, in)
	case m.intruder != nil && m.goTo(o, in, m.intruder.Pos) == walking:
	default:
		m.patrol(o, in)
	}
}

func (m *mind) patrol(o *observation, in *intent) {
	r := &m.rounds
	if !r.underway && (m.now >= r.until || !m.facts.AtBase) || r.underway && !m.locate(r.post).Within(m.place.Base) {
		r.post, r.underway = m.nextPost(o), true
	}
	if r.underway && m.goTo(o, in, r.post) != walking {
		r.underway, r.until = false, m.now+m.params.Camp.Pause
	}
}

// nextPost picks at random a landmark of this base, or failing that one of its structures.
func (m *mind) nextPost(o *observation) geom.Vec3 {
	post, choices := m.board.Home(), 0
	offer := func(pos geom.Vec3) {
		if choices++; m.dice.IntN(choices) == 0 {
			post = pos
		}
	}
	for _, mark := range o.Nav.Landmarks() {
		if mark.Dist(o.Self.Pos) > stride && m.locate(mark).Within(m.place.Base) && m.overlooksBase(o, mark) {
			offer(mark)
		}
	}
	if choices > 0 {
		return post
	}
	for i := range m.board.Own {
		if s := &m.board.Own[i]; s.Base == m.place.Base && !isPad(s) {
			offer(s.Pos)
		}
	}
	return post
}

// overlooksBase reports whether a post has part of the base in view, and keeps no pad from use.
func (m *mind) overlooksBase(o *observation, post geom.Vec3) bool {
	inView, eye := len(m.board.Own) == 0, post.Add(geom.Vec3{Z: tremulous.EyeHeight})
	for i := range m.board.Own {
		s := &m.board.Own[i]
		distance := s.Pos.Dist(post)
		if isPad(s) && distance < 2*s.Kind.Spec().Radius {
			return false
		}
		inView = inView || distance <= m.params.Base.Margin && o.Nav.Visible(eye, s.Pos)
	}
	return inView
}

// isPad reports whether somebody standing on a structure keeps others from using it.
func isPad(s *intel.Building) bool {
	return s.Kind == tremulous.Telenode || s.Kind == tremulous.Medistation
}
