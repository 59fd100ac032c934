package league_test

import (
	"context"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/league"
	"example.com/botd/personality"
)

// race reports the median ratio of two times in each built-in game. The two take
// turns, on the same matches, so that a change in the machine's load falls on both.
func race(b *testing.B, unit string, span time.Duration, first, second func(*testing.B, *trial)) {
	for _, game := range catalog.Games() {
		b.Run(game.Info().Name, func(b *testing.B) {
			defer debug.SetGCPercent(debug.SetGCPercent(league.GCPercent))
			t := newTrial(b, game, span)
			var ratios []float64
			for b.Loop() {
				start := time.Now()
				first(b, t)
				half := time.Now()
				second(b, t)
				ratios = append(ratios, half.Sub(start).Seconds()/time.Since(half).Seconds())
			}
			slices.Sort(ratios)
			b.ReportMetric(ratios[len(ratios)/2], unit)
		})
	}
}

// trial is a comparison of a game's by-the-book with itself.
type trial struct {
	setup  league.Setup
	player *personality.Personality
	jobs   []league.Job
}

// newTrial has about as many matches as one core plays in span.
func newTrial(b *testing.B, game bot.Game, span time.Duration) *trial {
	info := game.Info()
	against, err := bot.Opponents(game, &personality.Library{Game: info.Name}, info.Against, nil)
	require.NoError(b, err)
	t := &trial{setup: league.Setup{Game: game, Against: against, Matches: 2}, player: load(b, info.Name+"/by-the-book")}
	start := time.Now()
	onCores(1)(b, t)
	t.setup.Matches = max(2, int(2*span/time.Since(start)))

	setup := t.setup
	setup.Runner = t
	_, err = league.Compare(b.Context(), setup, t.player, t.player)
	require.NoError(b, err)
	return t
}

// Run notes a batch's jobs without playing them.
func (t *trial) Run(_ context.Context, batch league.Batch) (err error) {
	for i := 0; i < batch.Size && err == nil; i++ {
		t.jobs, err = append(t.jobs, batch.Job(i)), batch.Done(i, league.Outcome{})
	}
	return err
}

func onCores(cores int) func(*testing.B, *trial) {
	return func(b *testing.B, t *trial) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		_, err := league.Compare(b.Context(), t.setup, t.player, t.player)
		require.NoError(b, err)
	}
}

func bare(b *testing.B, t *trial) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	for _, job := range t.jobs {
		match := bot.Match{Seed: job.Seed, Rounds: job.Rounds, Options: job.Options, Players: []*personality.Personality{job.Player}, Against: job.Against}
		if _, err := bot.Play(b.Context(), t.setup.Game, match); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkTwoCores(b *testing.B) { race(b, "times-one-core", time.Second, onCores(1), onCores(2)) }

// The harness is timed as compare uses it, following every move.
func BenchmarkHarness(b *testing.B) { race(b, "times-bare", 200*time.Millisecond, onCores(1), bare) }
