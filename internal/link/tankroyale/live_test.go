package tankroyale

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tankroyale/livetest"
)

// visitor is a tank that is connected in the background.
type visitor struct {
	drivers.Recorder
	tank   *Tank
	cancel context.CancelFunc
	done   chan error
	missed atomic.Int64

	mu     sync.Mutex
	phases []link.Phase
}

func newVisitor(address string, profile Profile, player robocode.Player) *visitor {
	v := &visitor{Recorder: drivers.Recorder{Player: player}}
	v.tank = NewTank(address, profile, v)
	return v
}

func (v *visitor) join(t *testing.T, name, secret string) *visitor {
	var ctx context.Context
	ctx, v.cancel = context.WithCancel(t.Context())
	v.done = make(chan error, 1)
	go func() {
		v.done <- v.tank.Connect(ctx, link.Session{
			Name: name, Secret: secret, Log: hclog.NewNullLogger(),
			Missed: func(ticks int) { v.missed.Add(int64(ticks)) },
			Report: func(p link.Phase) {
				v.mu.Lock()
				defer v.mu.Unlock()
				v.phases = append(v.phases, p)
			},
		})
	}()
	return v
}

func (v *visitor) leave() error {
	v.cancel()
	return <-v.done
}

func (v *visitor) awaitPhases(t *testing.T, phases ...link.Phase) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		v.mu.Lock()
		defer v.mu.Unlock()
		assert.Equal(t, phases, v.phases)
	}, time.Minute, time.Millisecond)
}

func TestLiveTankRoyale(t *testing.T) {
	s := livetest.Start(t)

	var refused *link.RefusedError
	require.ErrorAs(t, <-newVisitor(s.URL, Profile{}, drivers.Idle()).join(t, "intruder", "wrong").done, &refused)

	var team Profile
	team.JoinTeam("red")
	painter := drivers.Func(func(_ *robocode.Observation, i *robocode.Intent) { i.Colours.Body = robocode.RGB(1, 2, 3) })
	sentry := newVisitor(s.URL, team, drivers.Sentry()).join(t, "sentry", livetest.Secret)
	mate := newVisitor(s.URL, team, drivers.Sentry()).join(t, "mate", livetest.Secret)
	target := newVisitor(s.URL, Profile{}, painter).join(t, "target", livetest.Secret)
	assert.ElementsMatch(t, []string{"sentry", "mate", "target"}, s.AwaitBots(3))

	s.StartGame(livetest.Game{Rounds: 1000})
	s.StopGame()
	s.StartGame(livetest.Game{Rounds: 2})
	assert.Equal(t, "red", s.AwaitResults()[0].Name)
	sentry.awaitPhases(t, link.Waiting, link.Playing, link.Waiting)

	require.NoError(t, mate.leave())
	assert.ElementsMatch(t, []string{"sentry", "target"}, s.AwaitBots(2))
	s.Kill()
	assert.ErrorContains(t, <-sentry.done, "lost the server")
	require.Error(t, <-target.done)

	last := sentry.Turns[len(sentry.Turns)-1].Seen
	assert.Equal(t, []int{2, 2, 2}, []int{last.Game, last.Round, last.Rounds})
	assert.Equal(t, []int{mate.Turns[len(mate.Turns)-1].Seen.ID}, last.Teammates)
}
