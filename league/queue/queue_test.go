package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/examples/mine/game"
	"example.com/botd/league"
	"example.com/botd/personality"
)

const patience = time.Second

// TestMain lets this program stand in for a worker's process.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "worker" {
		os.Exit(m.Run())
	}
	q, err := Open(context.Background(), Config{URL: os.Args[2], Build: "1", Patience: patience})
	if err == nil {
		err = q.Work(context.Background(), 2, before(func() error {
			time.Sleep(20 * time.Millisecond) // so that it is killed in a match
			return nil
		}))
	}
	panic(err)
}

// before is the mine, with something done ahead of each match.
type before func() error

func (before) Info() bot.Info { return game.Mine{}.Info() }

func (b before) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	if err := b(); err != nil {
		return bot.Result{}, err
	}
	return game.Mine{}.Play(ctx, match)
}

func start(t *testing.T, program string, args ...string) (kill func()) {
	t.Helper()
	cmd := exec.Command(program, args...)
	require.NoError(t, cmd.Start())
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	t.Cleanup(kill)
	return kill
}

type server struct {
	t                *testing.T
	program, address string
	kill             func()
}

func newServer(t *testing.T) *server {
	t.Helper()
	program, err := exec.LookPath("nats-server")
	if path := os.Getenv("NATS_SERVER"); path != "" {
		program, err = path, nil
	}
	if err != nil {
		t.Skip("nats-server is not on PATH, and NATS_SERVER does not name it")
	}
	t.Parallel()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	return &server{t: t, program: program, address: free.Addr().String()}
}

func (s *server) start(args ...string) *server {
	host, port, _ := net.SplitHostPort(s.address)
	s.kill = start(s.t, s.program, append(args, "--addr", host, "--port", port)...)
	require.Eventually(s.t, func() bool {
		conn, err := net.Dial("tcp", s.address)
		return err == nil && conn.Close() == nil
	}, time.Minute, 10*time.Millisecond)
	return s
}

func (s *server) withStore(dir string) *server { return s.start("--jetstream", "--store_dir", dir) }

func (s *server) open(config Config) *Queue {
	config.URL, config.Patience = s.address, patience
	var q *Queue
	require.EventuallyWithT(s.t, func(t *assert.CollectT) { // a loaded machine may time out
		var err error
		q, err = Open(s.t.Context(), config)
		assert.NoError(t, err)
	}, time.Minute, 10*time.Millisecond)
	s.t.Cleanup(q.Close)
	return q
}

func (s *server) work(build string, g bot.Game) {
	q, done := s.open(Config{Build: build}), make(chan error)
	go func() { done <- q.Work(s.t.Context(), 1, g) }()
	s.t.Cleanup(func() {
		if err := <-done; !errors.Is(err, context.Canceled) {
			assert.NoError(s.t, err)
		}
	})
}

func miner(t *testing.T, name string) *personality.Personality {
	t.Helper()
	p, err := personality.Load("../../examples/mine/" + name + ".yaml")
	require.NoError(t, err)
	return p
}

func compare(ctx context.Context, t *testing.T, setup league.Setup) (*league.Comparison, error) {
	t.Helper()
	ctx, stop := context.WithTimeout(ctx, 3*time.Minute)
	defer stop()
	setup.Game, setup.Matches = game.Mine{}, 40
	return league.Compare(ctx, setup, miner(t, "timid"), miner(t, "steady"))
}

func requireAsLocal(t *testing.T, setup league.Setup) {
	t.Helper()
	remote, err := compare(t.Context(), t, setup)
	require.NoError(t, err)
	local, err := compare(t.Context(), t, league.Setup{})
	require.NoError(t, err)
	require.Equal(t, local, remote)
}

func TestLiveNATSOutlastsAKilledWorkerAndServer(t *testing.T) {
	s, store := newServer(t), t.TempDir()
	q := s.withStore(store).open(Config{Build: "1"})
	killWorker := start(t, os.Args[0], "worker", s.address)
	counted := 0
	requireAsLocal(t, league.Setup{Runner: q, Progress: func(done, _ int) {
		switch counted = done; done {
		case 10:
			killWorker()
			start(t, os.Args[0], "worker", s.address)
		case 30:
			s.kill()
			s.withStore(store)
		case 55:
			s.kill()
			s.withStore(t.TempDir()) // it has forgotten everything
		}
	}})
	assert.Equal(t, 80, counted)
}

func TestLiveNATSMatchMayOutlastThePatience(t *testing.T) {
	s := newServer(t).withStore(t.TempDir())
	var once sync.Once
	s.work("1", before(func() error {
		once.Do(func() { time.Sleep(2 * patience) })
		return nil
	}))
	requireAsLocal(t, league.Setup{Runner: s.open(Config{Build: "1"})})
}

func TestLiveNATSRetriesAFailureAndReportsALastingOne(t *testing.T) {
	s := newServer(t).withStore(t.TempDir())
	failures := 1
	s.work("flaky", before(func() error {
		if failures--; failures >= 0 {
			return errors.New("out of memory")
		}
		return nil
	}))
	requireAsLocal(t, league.Setup{Runner: s.open(Config{Build: "flaky"})})

	s.work("broken", before(func() error { panic("no engine") }))
	_, err := compare(t.Context(), t, league.Setup{Runner: s.open(Config{Build: "broken"})})
	require.Error(t, err)
	assert.Regexp(t, `on seed \d+: on worker .*: the game panicked: no engine`, err.Error())
}

// stopper ends a run at its first line of log.
type stopper struct {
	text strings.Builder
	stop func()
}

func (s *stopper) Write(line []byte) (int, error) {
	s.stop()
	return s.text.Write(line)
}

func TestLiveNATSKeepsBuildsApartAndClearsAStoppedRun(t *testing.T) {
	s := newServer(t).withStore(t.TempDir())
	s.work("old", before(func() error {
		t.Error("a worker of another build played")
		return nil
	}))
	ctx, stop := context.WithCancel(t.Context())
	log := &stopper{stop: stop}
	q := s.open(Config{Build: "new", Log: hclog.New(&hclog.LoggerOptions{Output: log})})
	_, err := compare(ctx, t, league.Setup{Runner: q})
	require.ErrorIs(t, err, context.Canceled)
	assert.Regexp(t, "waiting for a worker.*build new", log.text.String())
	assert.Eventually(t, func() bool {
		stream, err := q.stream(t.Context())
		return err == nil && stream.CachedInfo().State.Msgs == 0
	}, 10*time.Second, 10*time.Millisecond)
}

func TestLiveNATSWithoutJetStreamSaysSo(t *testing.T) {
	_, err := Open(t.Context(), Config{URL: newServer(t).start().address, Build: "1"})
	assert.ErrorContains(t, err, "--jetstream")
}

func TestBadURLKeepsItsPassword(t *testing.T) {
	_, err := Open(t.Context(), Config{URL: "nats://ann:hunter2@127.0.0.1:port", Build: "1"})
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "hunter2")
}

func TestJobIsSelfContained(t *testing.T) {
	job := league.Job{
		Seed: 5, Rounds: 2, Observe: true, Player: miner(t, "steady"),
		Against: []bot.Opponent{{Name: "sample.Walls"}, {Name: "timid", Personality: miner(t, "timid")}},
	}
	data, err := packer{}.pack(ticket{Build: "1", Game: "mine"}, job)
	require.NoError(t, err)
	want, err := job.Play(t.Context(), game.Mine{}, nil)
	require.NoError(t, err)

	t.Chdir(t.TempDir())
	var sent ticket
	require.NoError(t, json.Unmarshal(data, &sent))
	w := &worker{Queue: &Queue{config: Config{Build: "1"}}, games: []bot.Game{game.Mine{}}}
	got, err := w.play(t.Context(), sent)
	require.NoError(t, err)
	assert.Equal(t, want, got)

	for want, change := range map[string]func(*ticket){
		`for build "2"`:         func(t *ticket) { t.Build = "2" },
		`does not play "chess"`: func(t *ticket) { t.Game = "chess" },
		`"bot.jar" is a file`:   func(t *ticket) { t.Against = []opponent{{Name: "bot.jar"}} },
		`"../maps" is a file`:   func(t *ticket) { t.Options = map[string]string{"map": "../maps"} },
		"format version 0":      func(t *ticket) { t.Player = []byte("{}") },
	} {
		changed := sent
		change(&changed)
		_, err := w.play(t.Context(), changed)
		assert.ErrorContains(t, err, want)
	}
}

func TestJobNeverNamesAFile(t *testing.T) {
	for _, name := range []string{"Druss.JAR", "robots/walls", `C:\robots\walls`} {
		_, err := packer{}.pack(ticket{}, league.Job{Player: miner(t, "timid"), Against: []bot.Opponent{{Name: name}}})
		assert.ErrorContains(t, err, fmt.Sprintf("%q is a file", name))
	}
}
