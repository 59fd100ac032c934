package segment_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

var rules = robocode.ClassicRules()

func TestFeaturesOfATankThatBrakesTowardsAWall(t *testing.T) {
	var h segment.History
	m := robocode.Motion{Pos: geom.Vec{X: 500, Y: 380}, Heading: math.Pi / 2}
	for clock := range 21 {
		h.Record(clock, m)
		m, _ = rules.Move(m, 8, 0)
	}
	m, _ = rules.Move(h.Now().Motion, 0, 0)
	h.Record(21, m)
	require.InDelta(t, 518, m.Pos.Y, 1e-9)

	source := geom.Vec{X: 80, Y: 518}
	shot := segment.Shot{Situation: segment.Situation{
		Rules: &rules, Source: source, Target: *h.Now(), Power: 2, Phase: 3, Enemies: 4, Teammates: 2,
		Force: segment.Push(geom.Vec{X: 500, Y: 318}, m.Pos),
	}}
	shot.Measure()
	for name, want := range map[string]float64{
		"distance": 420, "flight_time": 30, "bullet_power": 2, "speed": 6, "heading_change": 0, "relative_heading": 90,
		"lateral_speed": 6, "advancing_speed": 0, "acceleration": -2, "near_wall": 1,
		"wall_space_ahead": 0.18, "wall_space_behind": 1, "since_stop": 21, "since_speed_change": 0, "since_full_speed": 1,
		"reversal_flights": 0.7, "moved_10": 78, "wave_type": 1, "shot_phase": 3,
		"antigravity": 0.25, "robots_remaining": 4, "teammates": 2,
	} {
		f, err := segment.Named(name)
		require.NoError(t, err)
		assert.InDelta(t, want, shot.Features[f], 1e-4, name)
	}
	assert.InDelta(t, math.Asin(8.0/14), shot.Heading(1), 1e-9)
	assert.InDelta(t, -1.3, shot.Factor(shot.Heading(-1.3)), 1e-9)
	assert.Less(t, shot.Features[segment.EscapeAhead], float32(0.5))
	assert.InDelta(t, 1, shot.Features[segment.EscapeBehind], 1e-6)
}

func TestEscapeAnglesBoundEveryStraightRun(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	somewhere := func() geom.Vec { return rules.Confine(geom.Vec{X: 800 * dice.Float64(), Y: 600 * dice.Float64()}) }
	for range 40 {
		source, target := somewhere(), somewhere()
		var most, least float64
		for way := 0.0; way < 2*math.Pi; way += 0.01 {
			at, step := target, geom.Polar(way, 2)
			for flown := 0.0; flown < at.Dist(source) && rules.Inside(at); flown += 14.0 / 4 {
				off := geom.Wrap(at.Sub(source).Angle() - target.Sub(source).Angle())
				most, least, at = max(most, off), min(least, off), at.Add(step)
			}
		}
		left, right := segment.EscapeAngles(&rules, source, target, 2)
		assert.InDelta(t, most, left, 0.04)
		assert.InDelta(t, -least, right, 0.04)
	}
}

func TestMissedTurnsAreInterpolated(t *testing.T) {
	var h segment.History
	h.Record(10, robocode.Motion{Speed: 8})
	h.Record(14, robocode.Motion{Pos: geom.Vec{X: 32}, Speed: 8})
	assert.InDelta(t, 8, h.At(11).Pos.X, 1e-9)
	assert.Equal(t, 4, h.Now().SinceStop)
}

func TestABufferKeepsSegmentsApartAndDecays(t *testing.T) {
	b, err := segment.NewBuffer([]segment.Axis{{Feature: segment.Distance, Slices: []float64{400, 200}}})
	require.NoError(t, err)
	near, alsoNear, far := &segment.Vector{100}, &segment.Vector{199}, &segment.Vector{200}
	b.Add(near, risk.Around(-0.5, 0.1), 0.75)
	b.Add(alsoNear, risk.Around(0.5, 0.1), 0.75)
	assert.Nil(t, b.Counts(far))
	var p risk.Profile
	p.Set(b.Counts(near), 1)
	assert.InDelta(t, 0.8, p.Mass(risk.Span{High: 1}), 1e-4)
}

func TestTooManySegmentsAreRefused(t *testing.T) {
	axis := segment.Axis{Slices: make([]float64, 99)}
	_, err := segment.NewBuffer([]segment.Axis{axis, axis, axis})
	assert.ErrorContains(t, err, "more than 100000 segments")
}
