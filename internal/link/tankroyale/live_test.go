package tankroyale

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tankroyale/livetest"
)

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
