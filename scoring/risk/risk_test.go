package risk_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
)

func profile(spans ...risk.Span) *risk.Profile {
	var h risk.Histogram
	for _, s := range spans {
		h.Add(s, 1)
	}
	p := new(risk.Profile)
	p.Set(&h, 1)
	return p
}

func shadow(low, high, chance float64) risk.Shadow {
	return risk.Shadow{Span: risk.Span{Low: low, High: high}, Chance: chance}
}

func TestAProfilePeaksWhereSpansOverlap(t *testing.T) {
	p := profile(risk.Span{Low: 0.2, High: 0.6}, risk.Span{Low: 0.4, High: 0.8}, risk.Span{Low: -1.3, High: -0.9})
	assert.InDelta(t, 0.5, p.Peak(), 0.01)
	assert.InDelta(t, 1.0/3, p.Mass(risk.Span{Low: 0.4, High: 0.6}), 1e-4)
	assert.InDelta(t, 0.25, p.Mass(risk.Span{Low: -9, High: -1}), 1e-4, "guess factors are not clamped to 1")
}

func TestSmoothingSpreadsWeightEvenlyAndKeepsIt(t *testing.T) {
	var h risk.Histogram
	h.Add(risk.Around(0, 0.01), 1)
	h.Smooth(0.1)
	var p risk.Profile
	p.Set(&h, 1)
	assert.InDelta(t, 0.184, p.Mass(risk.Span{Low: 0.1, High: 2}), 0.003)
	assert.InDelta(t, 0.184, p.Mass(risk.Span{Low: -2, High: -0.1}), 0.003)
}

func TestShadowsMergeAsIndependentChances(t *testing.T) {
	var c risk.Cover
	c.Merge([]risk.Shadow{shadow(0, 2, 0.5), shadow(1, 3, 0.5), shadow(5, 7, 1)})
	c.Add(shadow(6, 8, 1))
	assert.Equal(t, []risk.Shadow{shadow(0, 1, 0.5), shadow(1, 2, 0.75), shadow(2, 3, 0.5), shadow(5, 8, 1)}, c.Shadows)
}

func TestRiskAddsItsPartsAndFallsWithCover(t *testing.T) {
	w, p, hull := risk.Weights{Inside: 0.8, Near: 0.15, Closeness: 0.05}, profile(risk.Around(0.46, 0.01)), risk.Around(0.5, 0.1)
	var c risk.Cover
	assert.InDelta(t, 1, w.Of(p, &c, hull, 100), 1e-3)
	assert.InDelta(t, 0.96, w.Of(p, &c, hull, 500), 1e-3)
	assert.Less(t, w.Of(p, &c, risk.Around(-0.8, 0.1), 500), w.Of(p, &c, risk.Around(0.7, 0.1), 500))

	c.Add(shadow(0.5, 0.7, 1))
	assert.InDelta(t, 0.5, w.Of(p, &c, hull, 100), 1e-3)
	exact := risk.Weights{Inside: 1, ExactShadows: true}
	assert.InDelta(t, 1, exact.Of(p, &c, hull, 100), 1e-3, "the bullet is in the open half")
	c.Add(shadow(0.3, 0.5, 1))
	assert.InDelta(t, 0, w.Of(p, &c, hull, 100), 1e-9)
	assert.InDelta(t, 0, exact.Of(p, &c, hull, 100), 1e-9)
}

func TestTheFieldShunsEnemiesWallsAndCorners(t *testing.T) {
	rules, f := robocode.ClassicRules(), risk.Field{Wall: 10, Corner: 25}
	at := func(x, y float64) float64 {
		return f.Of(&rules, geom.Vec{X: x, Y: y}, geom.Vec{X: x, Y: y}, []risk.Repeller{{Pos: geom.Vec{X: 650, Y: 300}, Strength: 1}})
	}
	assert.Less(t, at(150, 300), at(450, 300))
	assert.Less(t, at(150, 300), at(30, 300))
	assert.Less(t, at(30, 300), at(30, 30))
}
