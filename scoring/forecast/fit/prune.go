package fit

import (
	"math"
	"slices"

	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/segment"
)

// Prune drops the features that put less than least between two shots on average. They cost time and tell nothing apart.
func Prune(views []forecast.View, battles []Battle, least float64) []forecast.View {
	pruned := slices.Clone(views)
	for i, v := range views {
		if v.Kind == forecast.Neighbours {
			pruned[i].Features = slices.DeleteFunc(slices.Clone(v.Features), func(f forecast.Feature) bool {
				return v.Sharpness*spread(&v, &f, battles) < least
			})
		}
	}
	return pruned
}

// spread is the mean gap along a feature's axis between two of a battle's samples.
func spread(v *forecast.View, f *forecast.Feature, battles []Battle) float64 {
	const pairs = 2000 // from each battle
	feature, _ := segment.Named(f.Name)
	var sum, count float64
	for _, b := range battles {
		for k := range min(pairs, len(b)) {
			one, other := &b[k*7919%len(b)], &b[k*104729%len(b)]
			if _, teaches := one.Teaches(v); teaches {
				sum += math.Abs(float64(f.Coordinate(one.Shot.Features.Scaled(feature)) - f.Coordinate(other.Shot.Features.Scaled(feature))))
				count++
			}
		}
	}
	return sum / max(count, 1)
}
