package robocode

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/shield"
)

// shieldState stands still and shoots the enemy's bullets down. Parallel lines
// never cross, so for each shot it steps aside, fires, and steps back.
type shieldState struct {
	*Mind
	raised    bool
	lastRound int // the latest in which it was raised
	block     shield.Block
	fireAt    int     // the clock of the planned block
	step      float64 // the step aside that is still to be taken back
	// What shielding has come to in this game.
	blocks, hits int
	damage, gain float64
}

func (s *shieldState) Enter(o *observation) { s.raised, s.lastRound, s.step = true, o.Round, 0 }
func (s *shieldState) Exit(*observation)    { s.raised = false }

func (s *shieldState) noteBlock(met *robocode.Intercept) {
	if s.raised {
		s.blocks++
		s.gain += met.Other.Power - met.Own.Power
	}
}

// profit is the energy that a block gains on the enemy. It starts from 1, as if after a first such block.
func (s *shieldState) profit() float64 { return (s.gain + 1) / float64(s.blocks+1) }

// noteHit also counts the damage after the shield has fallen, as a round spent standing still may be to blame.
func (s *shieldState) noteHit(o *observation, damage float64) {
	if s.raised {
		s.hits++
	}
	if s.lastRound == o.Round {
		s.damage += damage
	}
}

func (s *shieldState) Act(o *observation, i *intent) {
	r := s.target
	if r == nil {
		return
	}
	if r.energy == 0 && o.Self.Speed == 0 && !slices.ContainsFunc(r.incoming.waves, (*flight).threatens) {
		return // the gun finishes it; a ram would teach it that we move
	}
	s.gun.orders.taken = true
	enemy := r.history.Now().Pos
	i.GunTurn = geom.Wrap(enemy.Sub(o.Self.Pos).Angle() - o.Self.Gun)
	if o.Clock == s.fireAt {
		i.Fire = s.block.Power
	}
	switch {
	case s.step != 0:
		// Tank Royale cannot reverse so gently, and must stop first.
		if o.Rules.NextSpeed(o.Self.Speed, -s.step) == -s.step {
			i.Speed, s.step = -s.step, 0
		}
	case o.Self.Speed != 0 || i.Fire > 0:
	case wait(o, 0) > 1 || !s.prepare(o, i):
		i.Turn = sideOn(o, enemy)
	}
}

// prepare steps aside for the oldest bullet that has not been met on its likeliest line, if there is one.
func (s *shieldState) prepare(o *observation, i *intent) bool {
	const sameLine = 1e-4
	r := s.target
	for _, f := range r.incoming.waves {
		if !f.threatens() || f.imaginary {
			continue
		}
		heading := r.reader.Heading(&f.sight)
		if f.blocked && math.Abs(geom.Wrap(heading-f.blockedAt)) < sameLine {
			continue
		}
		step, from := stepAside(o, f.Source, heading, s.settings.Shield.Step)
		block, possible := shield.Against(&f.Wave, heading, from, o.Clock+1)
		if !possible {
			continue
		}
		if i.GunTurn = geom.Wrap(block.Heading - o.Self.Gun); math.Abs(i.GunTurn) < robocode.GunTurnRate {
			s.block, s.fireAt, s.step, i.Speed = block, o.Clock+1, step, step
			f.blocked, f.blockedAt = true, heading
		}
		return true
	}
	return false
}

// stepAside returns the speed of a step off a bullet's line, if one is needed, and where it leads.
// It goes the same way round the enemy if it can, since some guns aim by our last direction.
func stepAside(o *observation, source geom.Vec, heading, size float64) (float64, geom.Vec) {
	line, facing := geom.Polar(heading, 1), geom.Polar(o.Self.Heading, 1)
	off := func(p geom.Vec) float64 { return math.Abs(line.Cross(p.Sub(source))) }
	if off(o.Self.Pos) > 2*size {
		return 0, o.Self.Pos
	}
	step := math.Copysign(size, line.Cross(facing))
	if to := o.Self.Pos.Add(facing.Scale(step)); off(to) < size/3 || !o.Rules.Inside(to) {
		step = -step
	}
	return step, o.Self.Pos.Add(facing.Scale(step))
}
