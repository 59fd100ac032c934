package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The extra hours of sleep in Student's paper of 1908, for which R's t.test gives 0.7001142 to 2.4598858.
func TestMeanAgreesWithStudent(t *testing.T) {
	mean, margin := Mean([]float64{1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4}, 0.95)
	assert.InDelta(t, 0.7001142, mean-margin, 1e-6)
	assert.InDelta(t, 2.4598858, mean+margin, 1e-6)
}

func TestLopsidedIsTheSignTestOnWinsAndLosses(t *testing.T) {
	for _, c := range []struct {
		won, lost int
		lopsided  bool
	}{{5, 0, false}, {6, 0, true}, {0, 6, true}, {8, 2, false}, {9, 1, true}, {58, 42, false}, {63, 37, true}, {0, 0, false}} {
		differences := slices.Concat(slices.Repeat([]float64{0.1}, c.won), slices.Repeat([]float64{-0.1}, c.lost), make([]float64, 9))
		assert.Equal(t, c.lopsided, Lopsided(differences, 0.95, rand.New(rand.NewPCG(1, 1))), "%+v", c)
	}
}

func TestRatingIntervalsCoverTheTruth(t *testing.T) {
	truth := []float64{-250, -50, 0, 100, 200}
	const seeds, ladders = 40, 300
	dice, covered := rand.New(rand.NewPCG(1, 1)), 0
	for range ladders {
		// One performance for each seed, which all its games share. The difference of two Gumbel variables is logistic.
		var shown [5][seeds]float64
		for a := range shown {
			for seed := range seeds {
				shown[a][seed] = truth[a]/eloPoints - math.Log(dice.ExpFloat64())
			}
		}
		ratings, margins := RoundRobin{len(truth), seeds, func(a, b, seed int) float64 {
			return 0.5 + math.Copysign(0.5, shown[a][seed]-shown[b][seed])
		}}.Ratings(0.95)
		for a := range truth {
			if math.Abs(ratings[a]-truth[a]) <= margins[a] {
				covered++
			}
		}
	}
	assert.InDelta(t, 0.96, float64(covered)/float64(ladders*len(truth)), 0.02)
}

func TestCleanSweepsHaveFiniteRatingsInOrder(t *testing.T) {
	for _, size := range [][2]int{{2, 2}, {3, 100_000}, {60, 100}} {
		ratings, margins := RoundRobin{size[0], size[1], func(a, b, _ int) float64 { return 0.5 + math.Copysign(0.5, float64(a-b)) }}.Ratings(0.95)
		assert.IsIncreasing(t, ratings)
		assert.InDelta(t, -ratings[0], ratings[len(ratings)-1], 0.01)
		assert.Greater(t, slices.Min(margins), 10.0)
		assert.Less(t, slices.Max(margins), 1e5)
	}
}
