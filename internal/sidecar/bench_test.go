//go:build unix

package sidecar

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// cpuTime is what the process has used, which other work on the machine disturbs less than the clock.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

const stepPrefix = `{"op":"step","time":`

// stepRequests makes requests in which four facts of every bot change. Each has room for a time of ten digits.
func stepRequests(bots int, shuffled bool) [][]byte {
	random := rand.New(rand.NewPCG(1, 2))
	requests := make([][]byte, max(4, 20_000/bots))
	for i := range requests {
		order := random.Perm(bots)
		if !shuffled {
			slices.Sort(order)
		}
		line := []byte(stepPrefix + `1000000000,"bots":[`)
		for _, bot := range order {
			health := 1.0
			if random.IntN(20) == 0 {
				health = random.Float64()
			}
			line = fmt.Appendf(line, `{"bot":"bot-%d","facts":{"health":%.3g,"ammo":%.2f,"wealth":%d,"base_distance":%.1f}},`,
				bot, health, 0.3+0.7*random.Float64(), random.IntN(2000), 500*random.Float64())
		}
		requests[i] = append(line[:len(line)-1], "]}\n"...)
	}
	return requests
}

func spawnMany(b *testing.B, c *client, bots int) {
	go func() {
		out := bufio.NewWriter(c)
		for bot := range bots {
			fmt.Fprintf(out, `{"op":"spawn","bot":"bot-%d","character":"tremulous/soldier"}`+"\n", bot)
		}
		out.Flush()
	}()
	for range bots {
		require.Contains(b, c.read(), `"ok":true`)
	}
}

// roundTrip sends a request and reads its reply to the end.
func roundTrip(b *testing.B, c *client, request []byte) {
	_, err := c.Write(request)
	if start, _ := c.replies.Peek(10); err != nil || !bytes.Equal(start, []byte(`{"ok":true`)) {
		b.Fatal(err, c.read())
	}
	for _, err = c.replies.ReadSlice('\n'); errors.Is(err, bufio.ErrBufferFull); {
		_, err = c.replies.ReadSlice('\n')
	}
}

// decodeCost is the CPU time that encoding/json takes for one bot of the requests.
func decodeCost(b *testing.B, requests [][]byte, bots int) float64 {
	began := cpuTime()
	for _, line := range requests {
		var request struct {
			Op   string
			Time float64
			Bots []struct {
				Bot    string
				Facts  map[string]float64
				Events []string
			}
		}
		require.NoError(b, json.Unmarshal(line, &request))
	}
	return float64(cpuTime()-began) / float64(len(requests)*bots)
}

// BenchmarkSocket steps bots through TCP, with the client and the server on one core between them.
func BenchmarkSocket(b *testing.B) {
	for _, size := range []struct {
		bots     int
		shuffled bool
	}{{1, false}, {64, false}, {10_000, false}, {100_000, false}, {10_000, true}, {100_000, true}} {
		b.Run(fmt.Sprintf("bots=%d/shuffled=%v", size.bots, size.shuffled), func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
			requests := stepRequests(size.bots, size.shuffled)
			decoding := decodeCost(b, requests, size.bots)
			c := dial(b, listenOn(b, newServer(b)))
			spawnMany(b, c, size.bots)
			roundTrip(b, c, requests[0])
			runtime.GC()
			var waits, costs []time.Duration
			began := cpuTime()
			for b.Loop() {
				request := requests[len(waits)%len(requests)]
				_ = fmt.Appendf(request[:len(stepPrefix)], "%d", 1_000_000_000+len(waits))
				sent, used := time.Now(), cpuTime()
				roundTrip(b, c, request)
				waits, costs = append(waits, time.Since(sent)), append(costs, cpuTime()-used)
			}
			cost := float64(cpuTime()-began) / float64(len(waits)*size.bots)
			slices.Sort(waits)
			slices.Sort(costs)
			b.ReportMetric(1e9/cost, "bot-steps/cpu-s")
			b.ReportMetric(decoding/cost, "x-json-decode")
			b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
			b.ReportMetric(costs[len(costs)*99/100].Seconds()*1000, "p99-cpu-ms")
		})
	}
}

// BenchmarkReload is the pause of a connection whose 25,000 bots take up a changed personality.
func BenchmarkReload(b *testing.B) {
	const bots = 25_000
	dir := b.TempDir()
	s := newServer(b, dir)
	save := func(threshold int) {
		require.NoError(b, os.WriteFile(filepath.Join(dir, "mine.yaml"), fmt.Appendf(nil, "extends: tremulous/soldier\nrush.threshold: %d", threshold), 0o600))
		s.Load().Commit()
	}
	save(0)
	d := newDirect(b, s)
	for bot := range bots {
		d.must(`{"op":"spawn","bot":"bot-%d","character":"mine"}`, bot)
	}
	d.must("%s", stepRequests(bots, false)[0])
	began, reloads := cpuTime(), 0
	for b.Loop() {
		reloads++
		save(reloads % 50)
		d.must(`{"op":"params","bot":"bot-0"}`)
	}
	b.ReportMetric((cpuTime()-began).Seconds()*1000/float64(reloads), "cpu-ms")
}
