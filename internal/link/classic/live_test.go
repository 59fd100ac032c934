package classic

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
)

func needEngine(t testing.TB) {
	t.Helper()
	if err := Installed(); err != nil {
		t.Skip(err)
	}
}

// duel allows so long for a turn that a crowded machine skips none.
func duel(player robocode.Player, robot string) Battle {
	return Battle{
		Rules: robocode.ClassicRules(), Rounds: 1, Seed: 1, Allowance: time.Minute,
		Entrants: []Entrant{{Players: []robocode.Player{player}}, {Robot: robot}},
	}
}

// atTurn is a sentry that also does something once.
func atTurn(turn int, do func()) robocode.Player {
	sentry := drivers.Sentry()
	return drivers.Func(func(o *robocode.Observation, i *robocode.Intent) {
		if sentry.Act(o, i); o.Turn == turn {
			do()
		}
	})
}

func TestLiveClassicBattlesRunSideBySide(t *testing.T) {
	needEngine(t)
	var battles errgroup.Group
	var results [2]Result
	for i, robot := range []string{"sample.SittingDuck", "sampleteam.MyFirstTeam"} {
		battles.Go(func() (err error) {
			results[i], err = Fight(t.Context(), duel(drivers.Sentry(), robot))
			return err
		})
	}
	require.NoError(t, battles.Wait())
	ours, duck := results[0].Tanks[0], results[0].Tanks[1]
	assert.InDelta(t, 50+10+100+20, ours.Score.Total(), 1e-9)
	assert.Zero(t, ours.Skipped)
	assert.Equal(t, "sample.SittingDuck", duck.Name)
	assert.Zero(t, duck.Score)
	assert.Len(t, results[1].Tanks, 1+5)
}

func TestLiveClassicTellsEveryShot(t *testing.T) {
	needEngine(t)
	player := &drivers.Recorder{Player: drivers.Sentry()}
	b, shots := duel(player, "sample.TrackFire"), map[int][]Shot{}
	b.Rounds, b.Shots = 2, func(s Shot) { shots[s.Owner] = append(shots[s.Owner], s) }
	_, err := Fight(t.Context(), b)
	require.NoError(t, err)
	var own []Shot
	for _, turn := range player.Turns {
		for _, f := range turn.Seen.Fired {
			own = append(own, Shot{turn.Seen.Round, turn.Seen.Turn - 1, f.Owner, f.Heading, f.Power})
		}
	}
	assert.Equal(t, own, shots[1])
	assert.NotEmpty(t, shots[2])
}

func TestLiveClassicCountsSkippedTurns(t *testing.T) {
	needEngine(t)
	sentry, slept := drivers.Sentry(), false
	b := duel(drivers.Func(func(o *robocode.Observation, i *robocode.Intent) {
		if sentry.Act(o, i); o.Turn >= 10 && !slept {
			slept = true
			time.Sleep(time.Second)
		}
	}), "sample.SittingDuck")
	b.Allowance = 100 * time.Millisecond
	result, err := Fight(t.Context(), b)
	require.NoError(t, err)
	assert.Positive(t, result.Tanks[0].Skipped)
}

func TestLiveClassicFailures(t *testing.T) {
	needEngine(t)
	t.Run("a robot that cannot be loaded", func(t *testing.T) {
		jar := writeJar(t, filepath.Join(t.TempDir(), "broken.jar"), map[string]string{
			"a/Broken.properties": "robot.classname=a.Broken\nrobot.version=1\n", "a/Broken.class": "not a class",
		})
		_, err := Fight(t.Context(), duel(drivers.Idle(), jar))
		assert.ErrorContains(t, err, "may be damaged")
	})
	t.Run("an interruption", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		_, err := Fight(ctx, duel(atTurn(5, cancel), "sample.SittingDuck"))
		assert.ErrorIs(t, err, context.Canceled)
	})
	t.Run("an engine that dies", func(t *testing.T) {
		in, err := findInstallation()
		require.NoError(t, err)
		j, err := idle.take(t.Context(), in, false)
		require.NoError(t, err)
		defer j.close()
		b := duel(atTurn(5, j.kill), "sample.SittingDuck")
		b.Log = hclog.NewNullLogger()
		robots, err := in.lineUp(t.Context(), b.Entrants)
		require.NoError(t, err)
		_, err = j.fight(t.Context(), b.request(robots), robots, newTable(b, robots))
		assert.ErrorContains(t, err, "stopped without a result")
		assert.NoDirExists(t, j.home)
	})
}

// BenchmarkEngine is the yardstick for the built-in arena, and shows what the bridge costs.
func BenchmarkEngine(b *testing.B) {
	needEngine(b)
	for name, first := range map[string]Entrant{"samples": {Robot: "sample.Walls"}, "bridged": {Players: []robocode.Player{drivers.Brawler(1)}}} {
		b.Run(name, func(b *testing.B) {
			battle := duel(nil, "sample.SpinBot")
			battle.Rounds, battle.Entrants[0] = 100, first
			result, err := Fight(b.Context(), battle) // warms the engine
			require.NoError(b, err)
			turns := 0
			for b.Loop() {
				result, err = Fight(b.Context(), battle)
				require.NoError(b, err)
				turns += result.Turns
			}
			b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
			b.ReportMetric(float64(result.Tanks[0].CPUPerTurn), "cpu-ns/turn")
		})
	}
}
