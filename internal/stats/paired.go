// Package stats says how sure one can be of differences and ratings.
package stats

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Mean returns the mean of two or more samples, and half the width of its t interval.
func Mean(samples []float64, confidence float64) (mean, margin float64) {
	mean, deviation := stat.MeanStdDev(samples, nil)
	return mean, critical(len(samples), confidence) * stat.StdErr(deviation, float64(len(samples)))
}

func critical(samples int, confidence float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(samples - 1)}.Quantile((1 + confidence) / 2)
}

// Lopsided reports whether paired differences lean further to one side than chance
// explains. Between equals each difference is as likely to have either sign, so tossing
// the signs errs at most 1-confidence of the time, however few or coarse the scores
// are. A t interval alone does not: three wins of three give it no width.
func Lopsided(differences []float64, confidence float64, dice *rand.Rand) bool {
	var decided []float64
	var sum, squares float64
	for _, d := range differences {
		if d != 0 {
			decided, sum, squares = append(decided, d), sum+d, squares+d*d
		}
	}
	risk := 1 - confidence
	if 2*math.Pow(0.5, float64(len(decided))) > risk { // not even if all agree
		return false
	}
	if 2*math.Exp(-sum*sum/(2*squares)) <= risk { // Hoeffding's bound saves the tossing
		return true
	}
	const allowed = 100
	asExtreme, rounding := 1, 1e-9*math.Sqrt(squares)
	for range int(math.Ceil(allowed / risk)) {
		tossed, signs := 0.0, uint64(0)
		for i, d := range decided {
			if i%64 == 0 {
				signs = dice.Uint64()
			}
			tossed += math.Float64frombits(math.Float64bits(d) ^ signs<<63)
			signs >>= 1
		}
		if math.Abs(tossed) >= math.Abs(sum)-rounding {
			if asExtreme++; asExtreme > allowed {
				return false
			}
		}
	}
	return true
}
