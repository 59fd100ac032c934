package catalog

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link/tremulous/tremtest"
)

var (
	tremulousMatches = flag.Int("tremulous.matches", 5, "matches on each map, played side by side")
	tremulousSoak    = flag.Duration("tremulous.soak", 30*time.Minute, "how long the bots must stay")
)

// daemonRun is the botd program, running against a Tremulous server.
type daemonRun struct {
	process *exec.Cmd
	log     bytes.Buffer
}

func buildBotd(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "botd")
	output, err := exec.Command("go", "build", "-o", program, "example.com/botd/cmd/botd").CombinedOutput()
	require.NoError(b, err, "%s", output)
	return program
}

func runBotd(b *testing.B, program, address, maps string, characters ...string) *daemonRun {
	args := append([]string{"run", "--log-json", "--server", "tremulous://" + address, "--maps", maps}, characters...)
	r := &daemonRun{process: exec.CommandContext(b.Context(), program, args...)}
	r.process.Stderr = &r.log
	require.NoError(b, r.process.Start())
	return r
}

// tally is what daemons have logged.
type tally struct {
	alive, stuck float64
	messages     map[string]int
}

func (r *daemonRun) stop(b *testing.B, sum *tally) {
	require.NoError(b, r.process.Process.Signal(os.Interrupt))
	require.NoError(b, r.process.Wait(), r.log.String())
	for line := range bytes.Lines(r.log.Bytes()) {
		var entry struct {
			Message string  `json:"@message"`
			Alive   float64 `json:"seconds_alive"`
			Stuck   float64 `json:"seconds_stuck"`
		}
		require.NoError(b, json.Unmarshal(line, &entry))
		sum.alive, sum.stuck = sum.alive+entry.Alive, sum.stuck+entry.Stuck
		sum.messages[entry.Message]++
	}
}

// BenchmarkLiveTremulousMatches has five bots attack an alien base without players, with no cheats.
func BenchmarkLiveTremulousMatches(b *testing.B) {
	for _, name := range []string{"atcs", "tremor"} {
		b.Run(name, func(b *testing.B) {
			servers := make([]*tremtest.Live, *tremulousMatches)
			program := buildBotd(b)
			runs, minutes := make([]*daemonRun, len(servers)), make(chan float64, len(servers))
			for i := range servers {
				live := tremtest.Start(b, "set timelimit 20", "map "+name)
				runs[i] = runBotd(b, program, live.Address, live.Maps, "soldier", "soldier", "soldier", "engineer", "berserker")
				go func() { minutes <- minutesToWin(live) }()
			}
			var won []float64
			for range runs {
				if took := <-minutes; took > 0 {
					won = append(won, took)
				}
			}
			sum := tally{messages: map[string]int{}}
			for _, run := range runs {
				run.stop(b, &sum)
			}
			b.Logf("won after %.1f minutes", won)
			b.ReportMetric(float64(len(won)), "wins")
			b.ReportMetric(100*sum.stuck/sum.alive, "%stuck")
		})
	}
}

// minutesToWin is 0 for a match that the humans do not win.
func minutesToWin(live *tremtest.Live) float64 {
	start := time.Now()
	if line, _ := live.Printed("Exit:", 21*time.Minute); !strings.Contains(line, "Humans win") {
		return 0
	}
	return time.Since(start).Minutes()
}

// BenchmarkLiveTremulousSoak keeps 16 bots playing match after match while a tenth of all datagrams is lost.
func BenchmarkLiveTremulousSoak(b *testing.B) {
	live, program := tremtest.Start(b, "map atcs"), buildBotd(b)
	run := runBotd(b, program, tremtest.Lossy(b, live.Address, 0.1), live.Maps, "--count", "4", "soldier", "marksman", "engineer", "berserker")
	time.Sleep(*tremulousSoak)
	count := func(text string) float64 {
		return float64(len(slices.DeleteFunc(live.Unread(), func(line string) bool { return !strings.Contains(line, text) })))
	}
	b.ReportMetric(count("ClientDisconnect:"), "drops")
	b.ReportMetric(count("Exit: Humans win"), "wins")
	sum := tally{messages: map[string]int{}}
	run.stop(b, &sum)
	state := run.process.ProcessState
	b.Log(sum.messages)
	b.ReportMetric(float64(sum.messages["connected"]), "connections")
	b.ReportMetric(100*sum.stuck/sum.alive, "%stuck")
	b.ReportMetric(100*float64(state.UserTime()+state.SystemTime())/float64(*tremulousSoak), "%core")
	b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
}
