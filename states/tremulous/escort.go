package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

const (
	// requestLasts is the seconds for which a call for an escort stands.
	requestLasts = 25
	// wellOutside is how far from the base a subject must go to have left it.
	wellOutside = 200
	// changeSides is the seconds for which an escort stays on one side of a still subject.
	changeSides = 5
	// tired is the share of stamina at which sprinting stops.
	tired = 0.6
)

// charge is what a bot knows of the player whom it escorts.
type charge struct {
	answered  float64 // the time of the last request that it took up
	unspoken  bool    // the answer is still to be said
	escorting bool
	left      bool      // the subject has been outside the base
	anchor    geom.Vec3 // where the subject was at activeAt
	activeAt  float64
	flank     geom.Vec // the side of the subject to move to at flankAt
	flankAt   float64
}

func (m *mind) reportEscort() {
	f, c := m.facts, &m.charge
	if !c.escorting {
		m.answer()
	}
	subject := m.board.Mate(m.me.Subject)
	f.EscortRequested = subject != nil && !c.escorting
	f.SubjectAlive, f.SubjectHome, f.SubjectUnderway = true, false, false
	switch {
	case !c.escorting:
	case subject == nil: // dismissed
		f.SubjectHome = true
	default:
		away := m.locate(subject.Pos).Distance
		c.left = c.left || away > wellOutside && m.board.Located(subject)
		if subject.Pos.Dist(c.anchor) > m.params.Escort.Distance+stallRadius || m.gun.wasHeld {
			c.anchor, c.activeAt = subject.Pos, m.now
		}
		f.SubjectAlive, f.SubjectHome = m.board.Living(subject), c.left && away == 0
		f.SubjectUnderway = away > 0 && m.now-c.activeAt < m.params.Escort.Patience
	}
}

// answer takes up the team's open request if the party is not yet full, and drops one that has lapsed.
func (m *mind) answer() {
	request, c := m.board.Request, &m.charge
	open := m.now-request.At < requestLasts && m.board.Living(m.board.Mate(request.Subject))
	if !open || m.me.Subject != request.Subject {
		m.me.Subject = tremulous.Nobody
	}
	free := !m.me.Out && !m.facts.HasCKit && !m.facts.RepairDuty && m.me.Subject == tremulous.Nobody
	if open && free && request.At > c.answered && m.board.Escorts(request.Subject) < m.params.Escort.Party {
		m.me.Subject, c.answered = request.Subject, request.At
	}
}

// escort keeps close to a player, and fires on the aliens and defences that threaten them.
type escort struct{ *mind }

func (e escort) Enter(*observation) {
	e.setOut()
	e.charge = charge{answered: e.board.Request.At, unspoken: true, escorting: true, activeAt: e.now, flank: geom.Vec{X: 1}}
}

// Exit closes the request, so that another bot does not take up an escort that is over.
func (e escort) Exit(*observation) {
	if request := &e.board.Request; e.alive && request.At == e.charge.answered {
		request.At = intel.Never
	}
	e.charge.escorting, e.me.Subject = false, tremulous.Nobody
}

func (e escort) Act(o *observation, in *intent) {
	if e.charge.unspoken {
		in.Say, e.charge.unspoken = "On my way.", false
	}
	if subject := e.board.Mate(e.me.Subject); subject != nil && subject.SeenAt > intel.Never {
		e.keepUp(o, in, subject)
	} else {
		e.guard(o, in)
	}
	if e.gun.threat != nil {
		return
	}
	if s := e.pickTarget(o, tremulous.Nobody, true); s != nil {
		e.fireAtStructure(o, in, s)
	}
}

func (e escort) keepUp(o *observation, in *intent, subject *intel.Mate) {
	offset, near := subject.Pos.Sub(o.Self.Pos), e.params.Escort.Distance
	c := &e.charge
	switch distance := offset.Flat().Len(); {
	case distance > near || !o.Nav.Visible(o.Self.Eye, subject.Pos):
		e.goTo(o, in, subject.Pos)
		c.flank, c.flankAt = offset.Flat().Unit(), e.now+changeSides
		in.Sprint = distance > 2*near && e.facts.Stamina > tired
	case e.now >= c.flankAt && e.gun.threat == nil:
		// A subject who stands still is watched from one side and then the other.
		if e.goTo(o, in, subject.Pos.Add(c.flank.Scale(0.8*near).At(0))) != walking {
			c.flank, c.flankAt = c.flank.Scale(-1), e.now+changeSides
		}
	case distance < near/2:
		backAway(o, in, subject.Pos) // out of the subject's way
	}
	if subject.Kit.Has(tremulous.Jetpack) && o.Self.Upgrades.Has(tremulous.Jetpack) && offset.Z > hoverHeight/2 {
		in.Jetpack, in.Jump = true, true
	}
}
