// Package cmaes is the covariance matrix adaptation evolution strategy, with the
// constants of N. Hansen, "The CMA Evolution Strategy: A Tutorial". Unlike gonum's,
// its whole state can be stored, and it shows its mean, which under noise is a better
// answer than the luckiest sample.
package cmaes

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Search is the distribution from which the next generation is drawn. It is meant
// for a space in which the useful values of each coordinate span about 1.
type Search struct {
	Generation int       `json:"generation"`
	Mean       []float64 `json:"mean"`
	Step       float64   `json:"step"`
	Covariance []float64 `json:"covariance"` // row by row
	StepPath   []float64 `json:"step_path"`
	ShapePath  []float64 `json:"shape_path"`
}

const (
	widest    = 0.5   // standard deviation; beyond it, samples only wrap around the space
	narrowest = 1e-12 // keeps a search that has converged finite
)

// New starts a search around mean, with a standard deviation for each coordinate.
func New(mean, deviations []float64) Search {
	n := len(mean)
	s := Search{
		Mean: slices.Clone(mean), Step: slices.Max(deviations),
		Covariance: make([]float64, n*n), StepPath: make([]float64, n), ShapePath: make([]float64, n),
	}
	for i, deviation := range deviations {
		s.Covariance[i*n+i] = (deviation / s.Step) * (deviation / s.Step)
	}
	return s
}

// Population is the usual size of a generation in n dimensions.
func Population(n int) int { return 4 + int(3*math.Log(float64(n))) }

// Check refuses a stored search that is not one of n dimensions.
func (s *Search) Check(n int) error {
	if len(s.Mean) != n || len(s.StepPath) != n || len(s.ShapePath) != n || len(s.Covariance) != n*n || s.Step <= 0 || s.Generation < 0 {
		return errors.New("the state of the search is damaged")
	}
	return nil
}

// Sample draws a generation.
func (s *Search) Sample(count int, dice *rand.Rand) [][]float64 {
	root := s.power(0.5)
	points := make([][]float64, count)
	for k := range points {
		z := make([]float64, len(s.Mean))
		for i := range z {
			z[i] = dice.NormFloat64()
		}
		points[k] = floats.AddScaledTo(z, s.Mean, s.Step, times(root, z))
	}
	return points
}

// Update moves the search towards the points of greatest merit.
func (s *Search) Update(points [][]float64, merits []float64) {
	s.Generation++
	if slices.Min(merits) == slices.Max(merits) { // a plateau says nothing of direction
		s.resize(1.5)
		return
	}
	weights := weigh(merits)
	n, mass := float64(len(s.Mean)), 1/floats.Dot(weights, weights)
	var (
		stepRate  = (mass + 2) / (n + mass + 5)
		damping   = 1 + 2*max(0, math.Sqrt((mass-1)/(n+1))-1) + stepRate
		shapeRate = (4 + mass/n) / (n + 4 + 2*mass/n)
		rankOne   = 2 / ((n+1.3)*(n+1.3) + mass)
		rankMany  = min(1-rankOne, 2*(mass-2+1/mass)/((n+2)*(n+2)+mass))
		expected  = math.Sqrt(n) * (1 - 1/(4*n) + 1/(21*n*n)) // length of a standard normal vector
	)
	shift, moves := make([]float64, len(s.Mean)), make([][]float64, len(points))
	for k, point := range points {
		moves[k] = floats.SubTo(make([]float64, len(point)), point, s.Mean)
		floats.Scale(1/s.Step, moves[k])
		floats.AddScaled(shift, weights[k], moves[k])
	}
	floats.AddScaled(s.Mean, s.Step, shift)

	floats.Scale(1-stepRate, s.StepPath)
	floats.AddScaled(s.StepPath, math.Sqrt(stepRate*(2-stepRate)*mass), times(s.power(-0.5), shift))
	stride := floats.Norm(s.StepPath, 2) / expected

	kept := 1 - rankOne - rankMany
	floats.Scale(1-shapeRate, s.ShapePath)
	if stride/math.Sqrt(1-math.Pow(1-stepRate, 2*float64(s.Generation))) < 1.4+2/(n+1) {
		floats.AddScaled(s.ShapePath, math.Sqrt(shapeRate*(2-shapeRate)*mass), shift)
	} else { // the step is growing fast, which must not be taken for shape
		kept += rankOne * shapeRate * (2 - shapeRate)
	}
	floats.Scale(kept, s.Covariance)
	s.stretch(rankOne, s.ShapePath)
	for k, move := range moves {
		s.stretch(rankMany*weights[k], move)
	}
	s.resize(math.Exp(stepRate / damping * (stride - 1)))
}

// weigh gives the better half weights that add up to 1. Equal merits share theirs.
func weigh(merits []float64) []float64 {
	sorted := slices.SortedFunc(slices.Values(merits), func(a, b float64) int { return cmp.Compare(b, a) })
	weights := make([]float64, len(merits))
	for k, merit := range merits {
		ties := 0.0
		for rank, other := range sorted {
			if other == merit {
				ties++
				weights[k] += max(0, math.Log(float64(len(merits)+1)/2/float64(rank+1)))
			}
		}
		weights[k] /= ties
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

func (s *Search) stretch(weight float64, along []float64) {
	for i, x := range along {
		floats.AddScaled(s.Covariance[i*len(along):][:len(along)], weight*x, along)
	}
}

// resize also moves the covariance's scale into the step, so that neither can run away.
func (s *Search) resize(factor float64) {
	variance := narrowest
	for i := range s.Mean {
		variance = max(variance, s.Covariance[i*len(s.Mean)+i])
	}
	floats.Scale(1/variance, s.Covariance)
	floats.Scale(1/math.Sqrt(variance), s.ShapePath)
	s.Step = min(max(s.Step*factor*math.Sqrt(variance), narrowest), widest)
}

// power raises the covariance to a power.
func (s *Search) power(exponent float64) *mat.Dense {
	n := len(s.Mean)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(n, s.Covariance), true) {
		return mat.NewDense(n, n, New(s.Mean, slices.Repeat([]float64{1}, n)).Covariance)
	}
	values := eigen.Values(nil)
	for i, value := range values {
		values[i] = math.Pow(max(value, narrowest), exponent)
	}
	var axes, result mat.Dense
	eigen.VectorsTo(&axes)
	result.Product(&axes, mat.NewDiagDense(n, values), axes.T())
	return &result
}

func times(m *mat.Dense, x []float64) []float64 {
	product := make([]float64, len(x))
	for i := range product {
		product[i] = floats.Dot(m.RawRowView(i), x)
	}
	return product
}
