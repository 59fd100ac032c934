package robocode

import (
	"fmt"
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/shield"
)

// rival is all that is known of another tank, which may be a team-mate.
type rival struct {
	mind           *Mind
	id             int
	teammate, dead bool
	history        segment.History
	ledger
	// charge is its speed towards us as a part of full speed, averaged over the last few hundred turns.
	charge float64
	mirror mirror
	// points are what we have won from it in this game, and conceded what it has won from us.
	points, conceded float64

	incoming, outgoing volley // its waves at us, and ours at it
	ratings            forecast.Ratings
	reader             shield.Reader
}

func newRival(id int, m *Mind) *rival {
	r := &rival{mind: m, id: id}
	r.incoming = volley{mixture: new(forecast.Mixture), target: &m.self}
	r.outgoing = volley{mixture: new(forecast.Mixture), target: &r.history}
	return r
}

func (r *rival) configure(s *settings) error {
	if err := r.incoming.configure(s.Surf.Views); err != nil {
		return fmt.Errorf("surf.views.%w", err)
	}
	if err := r.outgoing.configure(s.Gun.Views); err != nil {
		return fmt.Errorf("gun.views.%w", err)
	}
	r.ratings.Resize(len(s.Gun.Views))
	return nil
}

// endRound credits the survivor. A real server need not say that we died.
func (r *rival) endRound() {
	if r.dead {
		r.points += firepower.SurvivalPoints
	} else {
		r.conceded += firepower.SurvivalPoints
	}
}

// share is our part of the points between us, starting from a likely win.
func (r *rival) share() float64 {
	const points, conceded = 140, 60
	return (r.points + points) / (r.points + points + r.conceded + conceded)
}

func (r *rival) beginRound(o *observation) {
	r.dead = false
	r.history.Reset()
	r.ledger.beginRound(o)
	r.incoming.clear()
	r.outgoing.clear()
}

// rival returns the record of a tank, which it starts if need be.
func (m *Mind) rival(o *observation, id int) *rival {
	for _, r := range m.rivals {
		if r.id == id {
			return r
		}
	}
	r := newRival(id, m)
	_ = r.configure(&m.settings) // Configure has tried these settings
	r.beginRound(o)
	r.teammate = slices.Contains(o.Teammates, id)
	m.rivals = append(m.rivals, r)
	return r
}

func (m *Mind) trackRivals(o *observation) {
	for _, c := range o.Collisions {
		m.rival(o, c.Other).expected -= robocode.CollisionDamage
	}
	for i := range o.Scans {
		m.rival(o, o.Scans[i].ID).scanned(o, &o.Scans[i])
	}
	for _, id := range o.Deaths {
		m.rival(o, id).dead = true
	}
	for _, r := range m.rivals {
		r.dead = r.dead || (o.Enemies == 0 && !r.teammate)
		r.settle()
	}
}

func (r *rival) scanned(o *observation, scan *robocode.Scan) {
	const chargeTurns = 200
	watched := r.history.Known() && r.history.Clock() == o.Clock-1
	wasSpeed := r.history.Now().Speed
	r.history.Record(o.Clock, scan.Motion)
	r.teammate, r.dead = scan.Teammate, false
	power := r.shotPower(o, scan, wasSpeed, r.mind.draining(o))
	if !watched || r.teammate || o.Enemies > 1 {
		return
	}
	closing := r.history.Now().Velocity().Dot(o.Self.Pos.Sub(scan.Pos).Unit())
	r.charge += (closing/robocode.MaxSpeed - r.charge) / chargeTurns
	r.mirror.watch(o, r.mind, scan.Pos)
	if power > 0 {
		r.noteShot(o, power)
	}
	r.launchIncoming(o, power)
}

// draining reports whether inactivity cost us energy this turn, as it then did everyone.
func (m *Mind) draining(o *observation) bool {
	lost := m.energy - o.Self.Energy
	for _, b := range o.Fired {
		lost -= b.Power
	}
	return math.Abs(lost-robocode.InactivityDrain) < 1e-6
}

// present reports whether the tank has been seen lately enough to reckon with.
// Tank Royale does not announce every death.
func (r *rival) present(o *observation) bool {
	return !r.dead && r.history.Known() && o.Clock-r.history.Clock() <= r.mind.settings.Melee.Forget
}

// others counts the living enemies, and the team-mates that may be alive.
func (m *Mind) others(o *observation) int {
	if o.Clock-m.roundBegan <= m.settings.Melee.Forget {
		return o.Enemies + len(o.Teammates)
	}
	count := o.Enemies
	for _, r := range m.rivals {
		if r.teammate && r.present(o) {
			count++
		}
	}
	return count
}

// chooseTarget picks the nearest enemy. With none in sight it keeps the last, whose waves may still fly.
func (m *Mind) chooseTarget(o *observation) {
	best, least := m.target, math.Inf(1)
	for _, r := range m.rivals {
		if r.teammate || !r.present(o) {
			continue
		}
		distance := r.history.Now().Pos.Dist(o.Self.Pos)
		if r == m.target {
			distance *= 1 - m.settings.Melee.Loyalty
		}
		if distance < least {
			best, least = r, distance
		}
	}
	m.target = best
}

// expectedAt is where the tank will be at a clock if it holds its course.
func (r *rival) expectedAt(rules *robocode.Rules, clock int) geom.Vec {
	now := r.history.Now()
	return rules.Confine(now.Pos.Add(now.Velocity().Scale(float64(clock - r.history.Clock()))))
}
