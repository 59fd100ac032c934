package tremulous

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/link/tremulous/wire"
)

type playerFunc func(*tremulous.Observation, *tremulous.Intent)

func (f playerFunc) Act(o *tremulous.Observation, in *tremulous.Intent) { f(o, in) }

func TestPlaysARecordedSession(t *testing.T) {
	var phases []link.Phase
	var weapons tremulous.Kit
	var reactor tremulous.Structure
	s := session("bot")
	s.Report = func(p link.Phase) { phases = append(phases, p) }
	server := NewServer(tremtest.Replay{Capture: tremtest.Session(t)}.Start(t), tremtest.SessionMaps(t), new(Atlas))
	err := server.Seat(playerFunc(func(o *tremulous.Observation, _ *tremulous.Intent) {
		if found, ok := find(o, tremulous.Reactor); ok {
			weapons, reactor = weapons.With(o.Self.Weapon), found
		}
	})).Connect(t.Context(), s)

	require.ErrorContains(t, err, "the server dropped the bot")
	assert.Equal(t, []link.Phase{link.Waiting, link.Playing}, phases)
	assert.True(t, weapons.Has(tremulous.Rifle))
	assert.Equal(t, tremulous.Structure{
		ID: 148, Kind: tremulous.Reactor, Pos: geom.Vec3{X: 1664, Y: 448, Z: 71.125}, Health: 930, Built: true, Powered: true, InSight: true,
	}, reactor)
}

func TestEachRefusalSaysWhatToChange(t *testing.T) {
	for advice, c := range map[string]struct {
		server tremtest.Replay
		final  bool
	}{
		"run Tremulous 1.2": {tremtest.Replay{Info: wire.Info{"protocol": "69"}}, true},
		"sv_pure 0":         {tremtest.Replay{Info: wire.Info{"pure": "1"}}, true},
		`"karith": put its`: {tremtest.Replay{Info: wire.Info{"mapname": "karith"}}, true},
		"g_password":        {tremtest.Replay{Refusal: "Invalid password"}, true},
		"sv_maxclients":     {tremtest.Replay{Refusal: "Server is full"}, false},
		"unban":             {tremtest.Replay{Refusal: "You have been banned by console"}, false},
	} {
		err := NewServer(c.server.Start(t), tremtest.SessionMaps(t), new(Atlas)).Seat(nil).Connect(t.Context(), session("bot"))
		require.ErrorContains(t, err, advice)
		assert.Equal(t, c.final, errors.As(err, new(*link.RefusedError)), advice)
	}
}

func TestAMapIsReadOnceAndAGapInTheRotationIsSatOut(t *testing.T) {
	maps := tremtest.SessionMaps(t)
	server := NewServer("", maps, new(Atlas))
	first, err := server.graph("atcs")
	require.NoError(t, err)
	require.NoError(t, os.Remove(filepath.Join(maps, "atcs.bsp")))
	again, err := NewServer("", maps, server.atlas).graph("atcs")
	require.NoError(t, err)
	assert.Same(t, first, again)

	_, err = server.graph("karith")
	require.Error(t, err)
	assert.NotErrorAs(t, err, new(*link.RefusedError))
}

func TestTheClockRisesAcrossMatches(t *testing.T) {
	var c clock
	assert.Equal(t, []float64{0.05, 10.05, 10.1, 10.05, 11.1}, []float64{
		c.seconds(7, 90_000), c.seconds(7, 100_000), c.seconds(3, 400), c.seconds(7, 100_000), c.seconds(3, 1400),
	})
}

func TestOdometerCountsOnlyTryingInVain(t *testing.T) {
	var o odometer
	obs := tremulous.Observation{Time: 1, Self: tremulous.Self{Alive: true}}
	o.note(&obs, &tremulous.Intent{})
	for _, stretch := range []struct{ wish, speed float64 }{{0, 0}, {1, 320}, {1, 0}, {1, 320}} {
		for range 100 {
			obs.Time, obs.Self.Pos.X = obs.Time+0.05, obs.Self.Pos.X+stretch.speed*0.05
			o.note(&obs, &tremulous.Intent{Move: geom.Vec{X: stretch.wish}})
		}
	}
	assert.InDelta(t, 20, o.alive, 0.01)
	assert.InDelta(t, 5, o.stuck, 0.2)
}
