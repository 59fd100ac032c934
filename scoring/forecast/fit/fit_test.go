package fit_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/forecast/fit"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// battle is against a target whose guess factor follows its speed, and nothing else.
func battle(dice *rand.Rand) (b fit.Battle) {
	for i := range 120 {
		shot := segment.Shot{Situation: segment.Situation{Real: true}, Escape: 0.6}
		speed := 8 * dice.Float32()
		shot.Features[segment.Distance], shot.Features[segment.Speed] = 500, speed
		shot.Features[segment.RelativeHeading] = 180 * dice.Float32()
		b = append(b, forecast.Lesson{Shot: shot, Fired: 10 * i, Passed: 10*i + 30, Known: true, Visit: risk.Around(float64(speed)/4-1, 0.06)})
	}
	return b
}

func TestFittingFindsTheFeatureAndTheViewThatMatter(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	views := []forecast.View{
		{Name: "flat", Kind: "head_on", Weight: 1, Smoothing: 0.3},
		{
			Name: "learner", Kind: forecast.Neighbours, Learns: forecast.Visits, Weight: 1, Neighbours: 12, Memory: 500, Sharpness: 1, Smoothing: 0.1,
			Features: []forecast.Feature{{Name: "speed", Weight: 3, Curve: 1}, {Name: "relative_heading", Weight: 6, Curve: 1}},
		},
	}
	fitted, err := fit.Views(views, []fit.Battle{battle(dice), battle(dice)}, 50, dice)
	require.NoError(t, err)
	assert.Greater(t, fitted[1].Features[0].Weight, 10*fitted[1].Features[1].Weight)
	assert.Greater(t, fitted[1].Weight, 0.9)
	assert.InDelta(t, 3, views[1].Features[0].Weight, 0, "the given views are left alone")

	unseen := battle(dice)
	before, err := fit.Replay(views, 0, unseen)
	require.NoError(t, err)
	after, err := fit.Replay(fitted, 0, unseen)
	require.NoError(t, err)
	assert.Greater(t, after.Bits, before.Bits+1)
	assert.Greater(t, after.HitRate, 0.7)
}
