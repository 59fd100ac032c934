//go:build unix

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"example.com/botd/internal/link/tankroyale/livetest"
)

// runTanks has a daemon keep bots of the personality mine.yaml on a server.
func runTanks(t testing.TB, server *livetest.Server, bots int, parent string, flags ...string) *process {
	t.Chdir(t.TempDir())
	saveByRename(t, "secret", "%s\n", livetest.Secret)
	saveByRename(t, "mine.yaml", "extends: robocode/%s\n", parent)
	saveByRename(t, "roster.yaml", "servers: [{url: '%s', secret_file: secret, bots: [{character: mine.yaml, count: %d}]}]", server.URL, bots)
	p := startProcess(t, append([]string{"run", "roster.yaml"}, flags...)...)
	server.AwaitBots(bots)
	p.awaitMetric(`botd_connections{phase="waiting"`, float64(bots))
	return p
}

// torment starts games, reloads during each, and ends it by killing the server. After each restart
// it notes the goroutines, and the size in MB at which the heap is next collected.
func torment(t testing.TB, p *process, server *livetest.Server, bots, restarts, reloadsEach int) (goroutines, heap []float64) {
	for restart := range restarts {
		server.StartGame(livetest.Game{Rounds: 1000})
		p.awaitMetric(`botd_connections{phase="playing"`, float64(bots))
		reconnects := p.metric("botd_reconnects_total")
		for i := range reloadsEach {
			done := restart*reloadsEach + i + 1
			saveByRename(t, "mine.yaml", "description: take %d\nextends: robocode/%s\n", done, []string{"rammer", "cautious"}[done%2])
			p.awaitMetric(`botd_reloads_total{result="ok"}`, float64(done))
		}
		assert.Equal(t, reconnects, p.metric("botd_reconnects_total"), "reloads drop no connection")
		server.Restart()
		server.AwaitBots(bots)
		p.awaitMetric(`botd_connections{phase="waiting"`, float64(bots))
		goroutines, heap = append(goroutines, p.metric("go_goroutines")), append(heap, p.metric("go_memstats_next_gc_bytes")/1e6)
	}
	assert.Zero(t, p.metric("botd_panics_total"))
	assert.InDelta(t, goroutines[0], goroutines[restarts-1], float64(bots-1), "less than a goroutine for each bot")
	return goroutines, heap
}

func TestLiveTankRoyaleDaemon(t *testing.T) {
	const bots = 6
	server := livetest.Start(t)
	t.Setenv("BOTD_SECRET", "not-the-one")
	refused := botd(t, "run", "--server", server.URL, "rammer", "--log-level", "off")
	assert.Equal(t, 1, refused.status)
	assert.Contains(t, refused.err, "refused the secret")

	p := runTanks(t, server, bots, "rammer", "--record", "tanks.rec")
	torment(t, p, server, bots, 2, 3)
	assert.Equal(t, "200 ok\n", p.get("/readyz"))
	p.terminate()
	server.AwaitBots(0)
	assert.NotContains(t, p.log(), livetest.Secret)
	assert.Contains(t, ok(t, "explain", "--recording", "tanks.rec", "--bot", "mine-6"), "mine-6")
}

// BenchmarkLiveTankRoyaleFaults restarts the server under 50 bots 20 times, with 1,000 reloads between.
func BenchmarkLiveTankRoyaleFaults(b *testing.B) {
	const bots, restarts = 50, 20
	server := livetest.Start(b)
	goroutines, heap := torment(b, runTanks(b, server, bots, "rammer"), server, bots, restarts, 1000/restarts)
	b.Logf("goroutines %v\nheap %.0f", goroutines, heap)
	b.ReportMetric(goroutines[restarts-1]-goroutines[0], "more-goroutines")
	b.ReportMetric(heap[restarts-1]/heap[restarts/2], "x-heap-since-half-way")
}

// BenchmarkLiveTankRoyaleMemory compares the resident memory of an idle daemon with that of one whose bots have played 35 rounds.
func BenchmarkLiveTankRoyaleMemory(b *testing.B) {
	const resident = "process_resident_memory_bytes"
	for _, bots := range []int{2, 6} {
		b.Run(fmt.Sprint("bots=", bots), func(b *testing.B) {
			server := livetest.Start(b)
			idle := runTanks(b, server, 1, "by-the-book")
			base := idle.metric(resident)
			idle.terminate()
			server.AwaitBots(0)
			p := runTanks(b, server, bots, "duellist")
			server.StartGame(livetest.Game{Rounds: 35, TurnTimeout: 100 * time.Millisecond})
			p.awaitMetric(`botd_connections{phase="playing"`, float64(bots))
			for p.metric(`botd_connections{phase="playing"`) > 0 {
				time.Sleep(5 * time.Second)
			}
			server.AwaitResults()
			b.ReportMetric((p.metric(resident)-base)/1e6/float64(bots), "MB/bot")
			b.ReportMetric(base/1e6, "MB-idle")
			b.ReportMetric(p.metric("botd_tick_seconds_count")/float64(bots), "ticks/bot")
		})
	}
}
