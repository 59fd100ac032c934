package tremulous

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	anyRange = math.MaxFloat64
	// biting is the distance within which an alien is fought whatever the bot is doing.
	biting = 200
	// elbowRoom is the distance that a fighter tries to keep.
	elbowRoom = 300

	// Seconds.
	grudge     = 1.5  // for which an attacker comes first
	alertness  = 1.0  // after losing sight of the enemy, in which a new one needs no reaction time
	tremble    = 0.25 // between changes of the aim's error
	quickShot  = 1.0  // of a lucifer cannon's charge, against an alien
	strongShot = tremulous.FullCharge - 0.6
)

// gun is the bot's eye and trigger finger.
type gun struct {
	threat *tremulous.Alien // the one to shoot in this tick, once the bot has reacted
	busy   bool             // a state has aimed or is holding fire in this tick

	attacker             int
	hurtAt               float64
	noticedAt, sightedAt float64   // the start and the latest moment of this encounter
	lastSeen             geom.Vec3 // where the threat was at sightedAt

	mark                   geom.Vec3 // what it aimed at, at aimedAt
	aimedAt                float64
	yaw, pitch, trembledAt float64
	pulledAt, firedAt      float64 // the start and the latest moment of holding the trigger
	held, wasHeld          bool    // the trigger, in this tick and the last
}

// watch picks this tick's threat: the attacker, else the quarry, else the nearest.
func (m *mind) watch(o *observation) {
	g := &m.gun
	g.threat, g.busy, g.wasHeld, g.held = nil, false, g.held, false
	if o.Self.Attacker != tremulous.Nobody {
		g.attacker, g.hurtAt = o.Self.Attacker, m.now
	}
	var threat *tremulous.Alien
	least := anyRange
	for i := range o.Aliens {
		a := &o.Aliens[i]
		distance := a.Pos.Dist(o.Self.Pos)
		if m.attackedBy(a.ID) {
			distance /= 4
		} else if m.quarry != nil && a.ID == m.quarry.ID {
			distance /= 3
		}
		if a.InSight && distance < least {
			threat, least = a, distance
		}
	}
	if threat == nil {
		return
	}
	if m.now-g.sightedAt > alertness {
		g.noticedAt = m.now
	}
	g.sightedAt, g.lastSeen = m.now, threat.Pos
	if m.now-g.noticedAt >= m.params.Aim.Reaction {
		g.threat = threat
	}
}

func (m *mind) attackedBy(id int) bool { return m.gun.attacker == id && m.now-m.gun.hurtAt < grudge }

// threatened reports whether the threat is within a range, about to bite, or has just done so.
func (m *mind) threatened(o *observation, within float64) bool {
	threat := m.gun.threat
	return threat != nil && (threat.Pos.Dist(o.Self.Pos) <= max(within, biting) || m.attackedBy(threat.ID))
}

// fireAtThreat turns on the threat if it is within a range, and reports whether it did.
func (m *mind) fireAtThreat(o *observation, in *intent, within float64) bool {
	if !m.threatened(o, within) {
		return false
	}
	threat, weapon := m.gun.threat, usable(&o.Self).Spec()
	distance, ahead := threat.Pos.Dist(o.Self.Eye), threat.Pos
	if weapon.Speed > 0 {
		ahead = ahead.Add(threat.Vel.Scale(distance / weapon.Speed))
	}
	m.aim(o, in, ahead)
	if distance <= 2*effectiveRange(weapon, threat.Class.Spec().Radius) {
		m.pull(o, in, quickShot)
	}
	return true
}

// duel keeps the threat at the distance that suits the weapon.
func (m *mind) duel(o *observation, in *intent) {
	threat := m.gun.threat
	reach := effectiveRange(usable(&o.Self).Spec(), threat.Class.Spec().Radius)
	switch distance := threat.Pos.Dist(o.Self.Pos); {
	case distance > reach:
		m.goTo(o, in, threat.Pos)
	case distance < min(elbowRoom, reach/2):
		backAway(o, in, threat.Pos)
	}
}

// aim looks at a point, as well as the personality can.
func (m *mind) aim(o *observation, in *intent, at geom.Vec3) {
	g := &m.gun
	if m.now-g.trembledAt >= tremble {
		spread := geom.Radians(m.params.Aim.Error)
		g.yaw, g.pitch, g.trembledAt = spread*m.dice.NormFloat64(), spread*m.dice.NormFloat64()/2, m.now
	}
	line := at.Sub(o.Self.Eye).Unit()
	in.Look = line.Add(geom.Vec3{X: -line.Y * g.yaw, Y: line.X * g.yaw, Z: g.pitch})
	in.Blaster, g.busy, g.mark, g.aimedAt = !armed(&o.Self), true, at, m.now
}

// pull holds the trigger. A lucifer cannon's is let go after charging for so many seconds.
func (m *mind) pull(o *observation, in *intent, charge float64) {
	g := &m.gun
	if !g.wasHeld {
		g.pulledAt = m.now
	}
	g.held = usable(&o.Self) != tremulous.LuciferCannon || m.now-g.pulledAt < charge
	in.Fire, g.firedAt = g.held, m.now
}

// armed reports whether the primary weapon can shoot.
func armed(self *tremulous.Self) bool { return self.Weapon.Spec().Damage > 0 && self.AmmoShare() > 0 }

// usable returns the weapon to shoot with.
func usable(self *tremulous.Self) tremulous.Item {
	if armed(self) {
		return self.Weapon
	}
	return tremulous.Blaster
}

// effectiveRange returns the distance from which a weapon is worth using on a body of some radius.
func effectiveRange(weapon *tremulous.ItemSpec, radius float64) float64 {
	const furthest, nearest = 800, 380 // the second is just beyond acid tubes
	switch {
	case weapon.Reach > 0:
		return 0.8*weapon.Reach + radius
	case weapon.Scatter > 0:
		return geom.Clamp(radius/geom.Radians(weapon.Scatter), nearest, furthest)
	}
	return furthest
}
