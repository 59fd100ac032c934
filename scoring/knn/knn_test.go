package knn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/scoring/knn"
)

func TestNearestAgreesWithASearchOfTheLatestPoints(t *testing.T) {
	const dims, capacity, k = 5, 300, 7
	dice, memory := rand.New(rand.NewPCG(1, 1)), knn.New(dims, capacity)
	var points [][]float32
	for range 1000 {
		point := make([]float32, dims)
		for i := range point {
			point[i] = float32(dice.IntN(1 + 3*i*i)) // whole numbers, with many ties
		}
		var want, got []float32
		for _, p := range points[max(0, len(points)-capacity):] {
			want = append(want, manhattan(p, point))
		}
		for _, n := range memory.Nearest(point, k, 1, nil) {
			require.GreaterOrEqual(t, n.Serial, len(points)-capacity)
			got = append(got, manhattan(points[n.Serial], point))
		}
		slices.Sort(want)
		slices.Sort(got)
		require.Equal(t, want[:min(k, len(want))], got)
		points = append(points, point)
		memory.Add(point)
	}
}

func manhattan(a, b []float32) (sum float32) {
	for i := range a {
		sum += float32(math.Abs(float64(a[i] - b[i])))
	}
	return sum
}

func TestIdenticalPointsAreAllKept(t *testing.T) {
	memory := knn.New(2, 500)
	for range 200 {
		memory.Add([]float32{1, 1})
	}
	assert.Len(t, memory.Nearest([]float32{0, 0}, 150, 1, nil), 150)
}
