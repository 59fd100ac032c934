package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// eloPoints turns log odds into rating points: 400 of them are odds of ten to one.
const eloPoints = 400 / math.Ln10

// RoundRobin is a tournament in which every pair met once on each seed.
type RoundRobin struct {
	Players, Seeds int
	// Points returns what a got against b: 1 for a win, 0.5 for a draw, 0 for a loss.
	Points func(a, b, seed int) float64
}

// Ratings fits a Bradley-Terry model to all results at once, so their order cannot
// matter. It returns ratings on Elo's scale with a mean of 0, and half the width of
// each one's interval. Every player is given one imaginary draw, spread over its
// opponents, which keeps the rating of an unbeaten one finite.
func (r RoundRobin) Ratings(confidence float64) (ratings, margins []float64) {
	n := r.Players
	bySeed, totals := mat.NewDense(n, r.Seeds, nil), make([]float64, n)
	for a := range n {
		for b := range n {
			for seed := 0; a != b && seed < r.Seeds; seed++ {
				bySeed.RawRowView(a)[seed] += r.Points(a, b, seed)
			}
		}
		totals[a] = floats.Sum(bySeed.RawRowView(a))
		floats.AddConst(-totals[a]/float64(r.Seeds), bySeed.RawRowView(a))
	}
	ratings, inverse := r.fit(totals)

	// The model takes games to be independent, but those on one seed are not. The
	// scatter between seeds allows for that, but is nothing after a clean sweep.
	var influence mat.Dense
	influence.Mul(inverse, bySeed)
	margins = make([]float64, n)
	for a := range n {
		modelled := inverse.At(a, a) - 1/float64(n)
		observed := floats.Dot(influence.RawRowView(a), influence.RawRowView(a)) * float64(r.Seeds) / float64(r.Seeds-1)
		margins[a] = eloPoints * critical(r.Seeds, confidence) * math.Sqrt(max(modelled, observed))
	}
	floats.Scale(eloPoints, ratings)
	return ratings, margins
}

// fit is Newton's method. It also returns the inverse of the information matrix, to
// each element of which 1/n is added to pin the mean.
func (r RoundRobin) fit(totals []float64) ([]float64, *mat.SymDense) {
	n := r.Players
	games := float64(r.Seeds) + 1/float64(n-1)
	strengths := make([]float64, n)
	var factors mat.Cholesky
	for range 200 {
		surplus, information := make([]float64, n), mat.NewSymDense(n, nil)
		for a := range n {
			surplus[a] = totals[a] + 0.5
			own := 0.0
			for b := range n {
				if a != b {
					p := 1 / (1 + math.Exp(strengths[b]-strengths[a]))
					surplus[a] -= games * p
					own += games * p * (1 - p)
					information.SetSym(a, b, 1/float64(n)-games*p*(1-p))
				}
			}
			information.SetSym(a, a, 1/float64(n)+own)
		}
		factors.Factorize(information) // positive definite, since every pair has met
		step := mat.NewVecDense(n, nil)
		_ = factors.SolveVecTo(step, mat.NewVecDense(n, surplus))
		floats.Add(strengths, step.RawVector().Data)
		if step.Norm(2) < 1e-9 {
			break
		}
	}
	var inverse mat.SymDense
	_ = factors.InverseTo(&inverse)
	return strengths, &inverse
}
