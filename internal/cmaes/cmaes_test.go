package cmaes

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func climb(s *Search, generations int, merit func([]float64) float64) {
	for range generations {
		points := s.Sample(Population(len(s.Mean)), rand.New(rand.NewPCG(1, uint64(s.Generation))))
		merits := make([]float64, len(points))
		for i, point := range points {
			merits[i] = merit(point)
		}
		s.Update(points, merits)
	}
}

// rosenbrock has its top at the end of a curved ridge, which a search must learn the shape of.
func rosenbrock(x []float64) (merit float64) {
	for i := range len(x) - 1 {
		across, along := x[i+1]-x[i]*x[i], 1-x[i]
		merit -= 100*across*across + along*along
	}
	return merit
}

func TestFollowsACurvedRidge(t *testing.T) {
	s := New(make([]float64, 5), slices.Repeat([]float64{0.2}, 5))
	climb(&s, 350, rosenbrock)
	assert.InDeltaSlice(t, []float64{1, 1, 1, 1, 1}, s.Mean, 1e-4)
}

func TestStoredSearchGoesOnAlike(t *testing.T) {
	whole, stored := New(make([]float64, 3), slices.Repeat([]float64{0.2}, 3)), Search{}
	climb(&whole, 10, rosenbrock)
	data, err := json.Marshal(whole)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &stored))
	require.NoError(t, stored.Check(3))
	require.Error(t, stored.Check(4))
	climb(&whole, 10, rosenbrock)
	climb(&stored, 10, rosenbrock)
	assert.Equal(t, whole, stored)
}

func TestPlateauWidensTheSearchAndMovesNothing(t *testing.T) {
	s := New([]float64{0.3}, []float64{0.1})
	climb(&s, 20, func([]float64) float64 { return 7 })
	assert.Equal(t, []float64{0.3}, s.Mean)
	assert.InDelta(t, widest, s.Step, 0)
}

func TestStaysFiniteLongAfterConverging(t *testing.T) {
	s := New([]float64{0.5, 0.5}, []float64{0.2, 0.05})
	climb(&s, 3000, func(x []float64) float64 { return -math.Abs(x[0] - 0.25) })
	_, err := json.Marshal(s)
	require.NoError(t, err)
	assert.InDelta(t, 0.25, s.Mean[0], 1e-4)
}
