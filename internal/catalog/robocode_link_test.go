package catalog

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/botd/bot"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tankroyale/livetest"
	"example.com/botd/personality"
)

// joinTankRoyale keeps characters on the server until the test ends, and counts the turns that they miss.
func joinTankRoyale(t testing.TB, s *livetest.Server, characters ...string) *atomic.Int64 {
	address, err := url.Parse(s.URL)
	require.NoError(t, err)
	server, err := tankRoyaleLink().Open(address, nil)
	require.NoError(t, err)
	ctx, leave := context.WithCancel(context.Background())
	var bots errgroup.Group
	var missed atomic.Int64
	t.Cleanup(func() {
		leave()
		_ = bots.Wait() // the server may have gone first
	})
	library := &personality.Library{Game: "robocode"}
	for _, character := range characters {
		p, err := library.Load(character)
		require.NoError(t, err)
		seat, err := server.Seat(bot.Options{Personality: p})
		require.NoError(t, err)
		bots.Go(func() error {
			return seat.Connect(ctx, link.Session{
				Name: p.Name, Secret: livetest.Secret, Log: hclog.NewNullLogger(),
				Report: func(link.Phase) {}, Missed: func(ticks int) { missed.Add(int64(ticks)) },
			})
		})
	}
	return &missed
}

func TestLiveTankRoyaleCharactersPlayAWholeGame(t *testing.T) {
	s := livetest.Start(t)
	joinTankRoyale(t, s, "by-the-book", "sitting-duck")
	s.AwaitBots(2)
	s.StartGame(livetest.Game{})
	winner := s.AwaitResults()[0]
	assert.Equal(t, "by-the-book", winner.Name)
	assert.Greater(t, winner.Score, 150)
}

// reportShare plays games of 35 rounds between the two bots on the server.
func reportShare(b *testing.B, s *livetest.Server, name string, missed *atomic.Int64) {
	s.AwaitBots(2)
	shares, games := 0.0, 0.0
	for b.Loop() {
		s.StartGame(livetest.Game{Rounds: 35, TurnTimeout: livetest.StandardTimeout})
		results := s.AwaitResults()
		for _, r := range results {
			if r.Name == name {
				shares += 100 * float64(r.Score) / float64(results[0].Score+results[1].Score)
			}
		}
		games++
	}
	b.ReportMetric(shares/games, "%score")
	b.ReportMetric(float64(missed.Load())/games, "skipped/game")
}

// BenchmarkTankRoyaleOpponents meets each bot in the launcher's root folder $TANKROYALE_BOTS.
func BenchmarkTankRoyaleOpponents(b *testing.B) {
	root := os.Getenv("TANKROYALE_BOTS")
	if root == "" {
		b.Skip("set TANKROYALE_BOTS to a folder of Tank Royale bots")
	}
	scripts, err := filepath.Glob(filepath.Join(root, "*", "*.sh"))
	require.NoError(b, err)
	for _, script := range scripts {
		b.Run(filepath.Base(filepath.Dir(script)), func(b *testing.B) {
			s := livetest.Start(b)
			opponent := exec.CommandContext(b.Context(), "sh", filepath.Base(script))
			opponent.Dir, opponent.Env = filepath.Dir(script), append(os.Environ(), "SERVER_URL="+s.URL, "SERVER_SECRET="+livetest.Secret)
			require.NoError(b, opponent.Start())
			b.Cleanup(func() { _ = opponent.Wait() }) // the context kills it
			reportShare(b, s, "by-the-book", joinTankRoyale(b, s, "by-the-book"))
		})
	}
}

func BenchmarkTankRoyaleDuellist(b *testing.B) {
	s := livetest.Start(b)
	before := liveMB()
	reportShare(b, s, "duellist", joinTankRoyale(b, s, "duellist", "by-the-book"))
	b.ReportMetric((liveMB()-before)/2, "MB/bot")
}

// liveMB is the memory that a collection leaves.
func liveMB() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc+m.StackInuse) / (1 << 20)
}

// BenchmarkTankMemory weighs a bot after 100 rounds against its twin.
func BenchmarkTankMemory(b *testing.B) {
	for _, character := range []string{"by-the-book", "duellist"} {
		b.Run(character, func(b *testing.B) {
			p, err := personality.Load("robocode/" + character)
			require.NoError(b, err)
			for b.Loop() {
				var bots []*bot.Core
				before := liveMB()
				_, err := bot.Play(b.Context(), robocodeGame{}, bot.Match{
					Rounds: 100, Players: []*personality.Personality{p, p}, Watch: func(c *bot.Core) { bots = append(bots, c) },
				})
				require.NoError(b, err)
				b.ReportMetric((liveMB()-before)/2, "MB/bot")
				runtime.KeepAlive(bots)
			}
		})
	}
}
