package wave_test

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
	"example.com/botd/scoring/wave"
)

var bothRules = []robocode.Rules{robocode.ClassicRules(), robocode.TankRoyaleRules()}

func launch(rules *robocode.Rules, source, target geom.Vec, power, gear float64) *wave.Wave {
	w := new(wave.Wave)
	track := segment.Track{Motion: robocode.Motion{Pos: target, Heading: 1}, Gear: gear}
	w.Launch(&segment.Situation{Rules: rules, Source: source, Target: track, Power: power}, 0)
	return w
}

func stretch(origin geom.Vec, heading, speed float64, step int) (from, to geom.Vec) {
	return origin.Add(geom.Polar(heading, speed*float64(step))), origin.Add(geom.Polar(heading, speed*float64(step+1)))
}

func TestASweepFindsExactlyTheHeadingsThatHit(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for i := range 600 {
		rules, source := &bothRules[i%2], geom.Vec{X: 400, Y: 300}
		start := source.Add(geom.Polar(dice.Float64()*7, 150+dice.Float64()*300))
		step := geom.Polar(dice.Float64()*7, 8*dice.Float64())
		hullAt := func(clock int) geom.Vec { return start.Add(step.Scale(float64(clock))) }
		w := launch(rules, source, start, 0.1+2*dice.Float64(), float64(1-i%4/2*2))

		arc, last := wave.NoArc(), 0
		for !w.Near(last, hullAt(last)) || !w.Sweep(&arc, last, hullAt(last)) {
			last++
		}
		hits := func(factor float64) bool {
			for clock := range last + 10 {
				if from, to := stretch(source, w.Heading(factor), w.Speed, clock); rules.Touches(hullAt(clock), from, to) {
					return true
				}
			}
			return false
		}
		span := w.Span(arc)
		require.True(t, hits(span.Low+1e-6) && hits(span.High-1e-6), "case %d: just inside", i)
		require.False(t, hits(span.Low-1e-6) || hits(span.High+1e-6), "case %d: just outside", i)
	}
}

func TestShadowsAreWhereBulletsCross(t *testing.T) {
	dice, shaded := rand.New(rand.NewPCG(2, 2)), 0
	for i := range 200 {
		rules, source, target := &bothRules[i%2], geom.Vec{X: 100, Y: 300}, geom.Vec{X: 600, Y: 350}
		w := launch(rules, source, target, 0.1+2.9*dice.Float64(), 1)
		heading := w.Bearing + math.Pi + dice.Float64() - 0.5
		b := wave.NewBullet(target, heading, 0.1+2.9*dice.Float64(), dice.IntN(20)-10)
		var cover risk.Cover
		cover.Merge(w.Shadows(&b, nil))

		for factor := -1.0; factor < 1; factor += 0.013 {
			var chance float64
			for step := range 40 {
				from, to := stretch(target, heading, b.Speed, step)
				for lag := -rules.HitLag(); lag <= rules.HitLag(); lag++ {
					theirs := b.Fired + step + lag
					if c, d := stretch(source, w.Heading(factor), w.Speed, theirs); theirs >= 0 && robocode.Crosses(from, to, c, d) {
						chance = 1 / float64(1+lag*lag)
						shaded++
					}
				}
			}
			require.InDelta(t, chance, cover.Part(risk.Around(factor, 1e-9)), 1e-3, "case %d at %g", i, factor)
		}
	}
	assert.Greater(t, shaded, 200)
}

func TestASpentBulletCastsNoLaterShadow(t *testing.T) {
	target := geom.Vec{X: 600, Y: 300}
	w := launch(&bothRules[0], geom.Vec{X: 100, Y: 300}, target, 2, 1)
	b := wave.NewBullet(target, math.Pi-0.2, 2, 0)
	require.NotEmpty(t, w.Shadows(&b, nil))
	b.Spent = 10
	assert.Empty(t, w.Shadows(&b, nil))
}

func TestArrivalIsMeasuredToTheHullsEdge(t *testing.T) {
	hull := geom.Vec{X: 398, Y: 110}
	w := launch(&bothRules[0], geom.Vec{X: 100, Y: 100}, hull, 2, 1)
	assert.InDelta(t, 15, w.Arrival(5, hull), 1e-9)
}
