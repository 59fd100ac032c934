package robocode

import (
	"math"

	"example.com/botd/games/robocode"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/shield"
)

// launchIncoming starts the enemy's wave of a turn ago, with a bullet if power is above 0.
func (r *rival) launchIncoming(o *observation, power float64) {
	fired, v := o.Clock-1, &r.incoming
	v.retire(func(f *flight) bool { return f.Real && f.imaginary && f.Fired <= fired })
	if power == 0 && (!v.blanks || r.shots == 0 || r.energy == 0) {
		return
	}
	s := v.situation(o, r.history.At(fired).Pos, fired, power)
	if power == 0 {
		s.Real, s.Power, s.Phase = false, r.likelyPower(1), phase(fired, r.lastShot, r.coolAt)
	}
	if f := v.launch(&s, fired); s.Real {
		v.shots++
		f.sight = shield.SightOf(&f.Wave, r.history.At(fired-1), r.history.At(fired))
	}
}

// phase is the turns from a wave to the nearest real shot.
func phase(fired, lastShot, coolAt int) int { return max(1, min(fired-lastShot, coolAt-fired)) }

// expectShot starts an imaginary wave as the enemy aims a gun that is about to
// be cool, two turns before the shot can show. If the enemy dies meanwhile no
// scan ever withdraws the wave, and so its last shot is dodged too.
func (r *rival) expectShot(o *observation) {
	s, fired := &r.mind.settings.Surf, o.Clock+1
	if !s.HeatWaves || fired != r.coolAt || r.history.Clock() != o.Clock || r.energy < robocode.MinPower || o.Enemies != 1 {
		return
	}
	situation := r.incoming.situation(o, r.expectedAt(o.Rules, fired), fired, r.likelyPower(s.PowerSamples))
	r.incoming.launch(&situation, fired).imaginary = true
}

// noteHits takes in every bullet that struck a tank or another bullet.
func (m *Mind) noteHits(o *observation) {
	for i := range o.Hits {
		b, victim := &o.Hits[i].Bullet, o.Hits[i].Victim
		damage := robocode.BulletDamage(b.Power)
		if victim != o.ID {
			r := m.rival(o, victim)
			r.bookHit(o.Rules, -damage)
			r.points += damage
			m.spendBullet(o, b.ID, true)
			continue
		}
		m.damage.add(o.Clock, damage)
		m.shield.noteHit(o, damage)
		shooter := m.rival(o, b.Owner)
		shooter.bookHit(o.Rules, robocode.HitReward(b.Power))
		shooter.conceded += damage
		shooter.foundBullet(o, b, true)
	}
	for i := range o.Intercepts {
		met := &o.Intercepts[i]
		m.spendBullet(o, met.Own.ID, false)
		if met.Other.Owner != o.ID {
			m.shield.noteBlock(met)
			m.rival(o, met.Other.Owner).foundBullet(o, &met.Other, false)
		}
	}
}

// foundBullet learns from an enemy bullet whose heading has become known.
func (r *rival) foundBullet(o *observation, b *robocode.Bullet, hit bool) {
	s := &r.mind.settings.Surf
	var match *flight
	least := s.MatchDistance
	for _, f := range r.incoming.waves {
		if !f.Real || f.spent() || (math.Abs(f.Power-b.Power) > s.MatchPower && !f.imaginary) {
			continue
		}
		if gap := math.Abs(b.Pos.Dist(f.Source) - f.Radius(o.Clock)); gap < least {
			match, least = f, gap
		}
	}
	if match == nil {
		return
	}
	match.hit, match.shotDown, match.factor = hit, !hit, match.Factor(b.Heading)
	if match.imaginary {
		return
	}
	if match.Target.SinceStop == 0 && r.mind.shield.raised {
		r.reader.Learn(&match.sight, b.Heading)
	}
	r.incoming.mixture.Judge(&match.forecast, &forecast.Outcome{Found: true, Span: risk.Around(match.factor, forecast.Blur)}, s.TrustRate)
	r.incoming.mixture.LearnBullet(&match.Shot, match.factor)
	for _, f := range r.incoming.waves {
		if f.Real {
			f.current = false
		}
	}
}
