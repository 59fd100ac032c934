package robocode_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// scene plays a tank against an enemy that the test moves, under classic rules. No bullet flies.
type scene struct {
	tank
	o     observation
	enemy robocode.Scan
	blind bool
}

func newScene(t *testing.T, self, enemy geom.Vec, sets ...string) *scene {
	t.Helper()
	rules := robocode.ClassicRules()
	s := &scene{tank: newTank(t, "by-the-book", sets...)}
	s.o = observation{Rules: &rules, Clock: 1, Game: 1, Round: 1, Rounds: 1, ID: 1, Enemies: 1}
	s.o.Self = robocode.Tank{Motion: robocode.Motion{Pos: self}, Energy: 100, GunHeat: robocode.StartHeat}
	s.enemy = robocode.Scan{ID: 2, Motion: robocode.Motion{Pos: enemy}, Energy: 100}
	return s
}

// play returns the last of some turns' intents.
func (s *scene) play(turns int) (i intent) {
	for range turns {
		if !s.blind {
			s.o.Scans = append(s.o.Scans, s.enemy)
		}
		i = intent{}
		s.Act(&s.o, &i)
		s.o.ClearEvents()
		self, rules := &s.o.Self, s.o.Rules
		next, _ := rules.Move(self.Motion, i.Speed, i.Turn)
		gun, radar := rules.Swivel(geom.Wrap(next.Heading-self.Heading), i.GunTurn, i.RadarTurn)
		self.Motion, self.Gun, self.Radar = next, geom.Wrap(self.Gun+gun), geom.Wrap(self.Radar+radar)
		self.GunHeat = rules.NextHeat(self.GunHeat, 0)
		s.o.Clock++
		s.o.Turn++
	}
	return i
}

func TestTheSweepTurnsEverythingTowardsTheMiddleAndBack(t *testing.T) {
	for y, way := range map[float64]float64{100: 1, 500: -1} {
		s := newScene(t, geom.Vec{X: 100, Y: y}, geom.Vec{X: 700, Y: y})
		s.blind = true
		s.play(1)
		assert.InDelta(t, way*75, geom.Degrees(s.o.Self.Radar), 1e-9)

		s.blind = false
		s.play(1)
		assert.Equal(t, "correct", s.state())
		assert.InDelta(t, 0, s.o.Self.Radar, 0.06)
	}
}

func TestWavelessLeavesACornerAndSettlesSideOn(t *testing.T) {
	s := newScene(t, geom.Vec{X: 25, Y: 25}, geom.Vec{X: 130, Y: 130}, "surf.heat_waves=no")
	s.play(200)
	self := s.o.Self
	assert.Equal(t, "waveless", s.state())
	assert.Zero(t, self.Speed)
	assert.Greater(t, self.Pos.Dist(s.enemy.Pos), 400.0)
	assert.Greater(t, min(self.Pos.X, self.Pos.Y, 800-self.Pos.X, 600-self.Pos.Y), 60.0)
	assert.InDelta(t, 0, math.Cos(self.Heading-s.enemy.Pos.Sub(self.Pos).Angle()), 1e-6)
}

func TestAHeatWaveComesTwoTurnsEarlyAtTheMeanOfFourPowers(t *testing.T) {
	s := newScene(t, geom.Vec{X: 100, Y: 100}, geom.Vec{X: 700, Y: 500})
	s.play(29)
	require.Empty(t, s.incoming())
	s.play(1)
	require.Len(t, s.incoming(), 1, "its gun is cool at turn 30, and that shot would show at 31")
	for _, power := range []float64{3, 0.4, 0.8, 1.2, 2.4} {
		s.play(20)
		s.enemy.Energy -= power
	}
	s.play(14)
	last := s.incoming()[len(s.incoming())-1]
	assert.True(t, last.Imaginary)
	assert.InDelta(t, 1.2, last.Power, 1e-9)
}

func TestTheDanceWaitsForADyingEnemysLastShot(t *testing.T) {
	s := newScene(t, geom.Vec{X: 100, Y: 100}, geom.Vec{X: 600, Y: 400})
	s.enemy.Energy = 0.7
	s.play(31)
	s.blind, s.o.Enemies, s.o.Deaths = true, 0, []int{2}
	s.play(10)
	require.Equal(t, "surf", s.state())
	assert.InDelta(t, 0.7, s.incoming()[0].Power, 1e-9, "no more than its energy")

	first, second := s.play(60), s.play(1)
	assert.Equal(t, "victory_dance", s.state())
	assert.Zero(t, second.Speed)
	assert.NotZero(t, second.Turn)
	assert.NotEqual(t, first.Colours, second.Colours)
}

func TestAWallHitIsNoShot(t *testing.T) {
	s := newScene(t, geom.Vec{X: 100, Y: 100}, geom.Vec{X: 778, Y: 500}, "surf.heat_waves=no")
	crash := func(loss float64) {
		s.enemy.Pos.X, s.enemy.Speed = 778, 6
		s.play(40)
		s.enemy.Pos.X, s.enemy.Speed, s.enemy.Energy = 782, 0, s.enemy.Energy-loss
		s.play(1)
	}
	crash(2)
	require.Empty(t, s.incoming())
	crash(2 + 1.9)
	require.Len(t, s.incoming(), 1)
	assert.InDelta(t, 1.9, s.incoming()[0].Power, 1e-9)
}

func TestRammingLiftsTheFiringFloorInTheSameTurn(t *testing.T) {
	s := newScene(t, geom.Vec{X: 300, Y: 300}, geom.Vec{X: 400, Y: 300}, "ram.floor_energy=30", "ram.finisher_distance=2000")
	s.o.Self.Energy = 30
	for range 80 {
		require.Zero(t, s.play(1).Fire)
	}
	s.enemy.Energy = 10
	assert.Positive(t, s.play(1).Fire)
	assert.Equal(t, "ram", s.state())
}

func TestAShadowIsCastAndWithdrawnWithItsBullet(t *testing.T) {
	s := newScene(t, geom.Vec{X: 150, Y: 300}, geom.Vec{X: 700, Y: 300}, "surf.heat_waves=no")
	s.play(40)
	ours := robocode.Bullet{ID: 7, Owner: 1, Pos: s.o.Self.Pos, Heading: s.enemy.Pos.Sub(s.o.Self.Pos).Angle() + 0.2, Power: 2}
	s.enemy.Energy, s.o.Fired = 98, append(s.o.Fired, ours)
	s.play(3)
	require.NotEmpty(t, s.incoming()[0].Shadows)

	s.o.Intercepts = append(s.o.Intercepts, robocode.Intercept{Own: ours, Other: robocode.Bullet{Owner: 2, Power: 0.5}})
	s.play(1)
	assert.Empty(t, s.incoming()[0].Shadows)
}
