//go:build unix

package catalog

import (
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
)

func processorTime(b *testing.B) int64 {
	b.Helper()
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}

// BenchmarkRecording reports what recording both tanks to a file adds to a match of 10
// rounds, in processor time, so that the goroutine that compresses and writes counts in full.
func BenchmarkRecording(b *testing.B) {
	game, err := Game("robocode")
	require.NoError(b, err)
	for _, names := range [][]string{{"duellist", "duellist"}, {"duellist", "by-the-book"}, {"duellist", "rammer"}, {"by-the-book", "by-the-book"}, {"by-the-book", "rammer"}} {
		b.Run(names[0]+"_"+names[1], func(b *testing.B) {
			match, path := matchToRecord(b, game, 10, names...), filepath.Join(b.TempDir(), "match.rec")
			var ratios []float64
			for b.Loop() {
				start := processorTime(b)
				_, err := bot.Play(b.Context(), game, match)
				require.NoError(b, err)
				plain := processorTime(b) - start
				playRecorded(b, game, match, path)
				ratios = append(ratios, float64(processorTime(b)-start-plain)/float64(plain))
			}
			slices.Sort(ratios)
			b.ReportMetric(100*(ratios[len(ratios)/2]-1), "%added")
		})
	}
}
