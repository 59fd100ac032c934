package league

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/personality"
)

// Whatever pattern is accepted, every point of its space is a valid personality.
func FuzzSpace(f *testing.F) {
	p, err := personality.Load("tremulous/by-the-book")
	require.NoError(f, err)
	for i, pattern := range []string{"*", "rush.*", "Rush.Threshold=-1:1e-3", "rushability=-1e300:1e300", "rushability=-1e308:1e308", "escort.party=1:2", "[", "aim.error=0:5e-324"} {
		f.Add(pattern, 0.37*float64(i)-1)
	}
	f.Fuzz(func(t *testing.T, pattern string, place float64) {
		s, _, err := newSpace(p, []string{pattern})
		if err != nil || math.IsNaN(place) || math.IsInf(place, 0) {
			return
		}
		point := s.start()
		for i := range point {
			require.True(t, point[i] >= 0 && point[i] <= 1, "start %v", point[i])
			point[i] = place
		}
		_, err = apply(p, s.changes(point))
		require.NoError(t, err)
	})
}
