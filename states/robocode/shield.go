package robocode

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/shield"
)

// sidestep is the one speed that both engines can exactly reverse in a turn.
const sidestep = 2.0 / 3

// shieldState stands still and shoots the enemy's bullets down. Parallel lines
// never cross, so for each shot it steps aside, fires, and steps back.
type shieldState struct {
	*Mind
	raised bool
	block  shield.Block
	fireAt int     // the clock of the planned block
	step   float64 // the speed of the step aside
	// What shielding has come to in this game.
	blocks, hits int
	damage, gain float64
}

func (s *shieldState) Enter(*observation) { s.raised = true }
func (s *shieldState) Exit(*observation)  { s.raised = false }

func (s *shieldState) noteBlock(met *robocode.Intercept) {
	if s.raised {
		s.blocks++
		s.gain += met.Other.Power - met.Own.Power
	}
}

// profit is the energy that a block gains on the enemy. It starts from 1, as if after a first such block.
func (s *shieldState) profit() float64 { return (s.gain + 1) / float64(s.blocks+1) }

func (s *shieldState) noteHit(damage float64) {
	if s.raised {
		s.hits++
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
		i.Fire, i.Speed = s.block.Power, -s.step
		return
	}
	if o.Self.Speed == 0 && wait(o, 0) == 1 && s.prepare(o, i) {
		return
	}
	if o.Self.Speed == 0 {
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
		step, from := stepAside(o, f.Source, heading)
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

// stepAside returns the speed of a step off a bullet's line, and where it leads. It goes
// the same way round the enemy if it can, since some guns aim by our last direction.
func stepAside(o *observation, source geom.Vec, heading float64) (float64, geom.Vec) {
	line, facing := geom.Polar(heading, 1), geom.Polar(o.Self.Heading, 1)
	step := math.Copysign(sidestep, line.Cross(facing))
	to := o.Self.Pos.Add(facing.Scale(step))
	if math.Abs(line.Cross(to.Sub(source))) < sidestep/3 || !o.Rules.Inside(to) {
		step = -step
	}
	return step, o.Self.Pos.Add(facing.Scale(step))
}
