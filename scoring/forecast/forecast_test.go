package forecast_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

var rules = robocode.Rules{Engine: robocode.Classic, Width: 2000, Height: 2000}

func shotAt(speed float64) *segment.Shot {
	motion := robocode.Motion{Pos: geom.Vec{X: 1000, Y: 1000}, Heading: math.Pi / 2, Speed: speed}
	s := &segment.Shot{Situation: segment.Situation{
		Rules: &rules, Source: geom.Vec{X: 600, Y: 1000}, Target: segment.Track{Motion: motion, Gear: 1}, Power: 2, Real: true,
	}}
	s.Measure()
	return s
}

func bySpeed(kind, learns string) forecast.View {
	return forecast.View{
		Name: kind, Kind: kind, Weight: 1, Learns: learns, Neighbours: 3, Memory: 50, Sharpness: 5,
		Features: []forecast.Feature{{Name: "speed", Weight: 1, Curve: 1, Slices: []float64{4}}},
	}
}

func mixture(t *testing.T, views ...forecast.View) *forecast.Mixture {
	t.Helper()
	m := new(forecast.Mixture)
	require.NoError(t, m.Configure(views))
	return m
}

func predict(m *forecast.Mixture, shot *segment.Shot) (*forecast.Forecast, *risk.Profile) {
	f, p := new(forecast.Forecast), new(risk.Profile)
	m.Predict(shot, f, func(int, *forecast.View) bool { return true })
	m.Blend(f, p)
	return f, p
}

func peak(m *forecast.Mixture, shot *segment.Shot) float64 {
	_, p := predict(m, shot)
	return p.Peak()
}

func TestLearnersTellSituationsApartAndKeepThatOnReload(t *testing.T) {
	for _, kind := range []string{forecast.Neighbours, forecast.Buffer} {
		view := bySpeed(kind, forecast.Visits)
		m := mixture(t, view)
		for range 5 {
			m.LearnVisit(shotAt(8), risk.Around(0.8, 0.1))
			m.LearnVisit(shotAt(1), risk.Around(-0.3, 0.1))
			m.LearnBullet(shotAt(8), 0.1)
		}
		view.Weight = 3
		require.NoError(t, m.Configure([]forecast.View{view}))
		assert.InDelta(t, 0.8, peak(m, shotAt(7)), 0.02, kind)
		assert.InDelta(t, -0.3, peak(m, shotAt(2)), 0.02, kind)
	}
}

func TestOnlyAllVisitsLearnsFromTurnsWithoutAShot(t *testing.T) {
	blank := shotAt(8)
	blank.Real = false
	for learns, want := range map[string]float64{forecast.Bullets: 0, forecast.Visits: 0, forecast.AllVisits: 0.7} {
		m := mixture(t, bySpeed(forecast.Neighbours, learns))
		m.LearnVisit(blank, risk.Around(0.7, 0.1))
		assert.InDelta(t, want, peak(m, shotAt(8)), 0.02, learns)
	}
}

func TestDecayFavoursTheLatestBullet(t *testing.T) {
	view := bySpeed(forecast.Neighbours, forecast.Bullets)
	view.Decay = 0.6
	m := mixture(t, view)
	for _, factor := range []float64{0.5, 0.5, -0.5} {
		m.LearnBullet(shotAt(8), factor)
	}
	assert.InDelta(t, -0.5, peak(m, shotAt(8)), 0.02)
}

func TestFormulasLeadAMovingTarget(t *testing.T) {
	for kind, want := range map[string]float64{"head_on": 0, "lead": 1, "linear": 1, "circular": 1} {
		assert.InDelta(t, want, peak(mixture(t, forecast.View{Kind: kind, Weight: 1}), shotAt(8)), 0.04, kind)
	}
}

func TestTrustAndRatingsGoToTheViewThatIsRight(t *testing.T) {
	m := mixture(t, forecast.View{Name: "a", Kind: "head_on", Weight: 5}, forecast.View{Name: "b", Kind: "linear", Weight: 1})
	var ratings forecast.Ratings
	ratings.Resize(2)
	require.InDelta(t, 0, peak(m, shotAt(8)), 0.02)
	for range 10 {
		f, _ := predict(m, shotAt(8))
		m.Judge(f, &forecast.Outcome{Found: true, Span: risk.Around(1, 0.1)}, 0.3)
		ratings.Record(f, risk.Around(1, 0.1), 0)
	}
	assert.InDelta(t, 1, peak(m, shotAt(8)), 0.04)
	best, rate := ratings.Best()
	assert.Equal(t, 1, best)
	assert.Greater(t, rate, 0.8)
}

func TestAMistakeInAViewNamesIt(t *testing.T) {
	view := bySpeed(forecast.Buffer, forecast.Visits)
	view.Features[0].Name = "luck"
	assert.EqualError(t, new(forecast.Mixture).Configure([]forecast.View{view}), `buffer: no feature is called "luck"`)
}
