package client

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/wire"
)

func inGame(t *testing.T) *Client {
	c := new(Client)
	require.NoError(t, c.begin(&wire.Gamestate{LastCommand: 4, ConfigStrings: map[int]string{configSystem: `\sv_serverid\1`}}))
	return c
}

func TestARepeatedCommandRunsOnce(t *testing.T) {
	c := inGame(t)
	for _, number := range []int32{4, 5, 5, 6, 5} {
		require.NoError(t, c.execute(wire.Command{Number: number, Text: `print "a b"`}))
	}
	assert.Equal(t, [][]string{{"print", "a b"}, {"print", "a b"}}, c.frame.Commands)
}

func TestARestartComesInPieces(t *testing.T) {
	c := inGame(t)
	before := c.frame.Game.MatchID()
	for i, text := range []string{`bcs0 1 "\sv_ser"`, `bcs1 1 "verid\"`, `bcs2 1 "77"`} {
		assert.Equal(t, before, c.frame.Game.MatchID())
		require.NoError(t, c.execute(wire.Command{Number: int32(5 + i), Text: text}))
	}
	assert.NotEqual(t, before, c.frame.Game.MatchID())
	assert.EqualValues(t, 77, c.request.ServerID)
}

func TestOnlyAKickIsFinal(t *testing.T) {
	for reason, final := range map[string]bool{"was kicked": true, "Server quit": false} {
		err := inGame(t).execute(wire.Command{Number: 5, Text: `disconnect "` + reason + `"`})
		require.ErrorContains(t, err, reason)
		assert.Equal(t, final, errors.As(err, new(*link.RefusedError)))
	}
}

func TestInputsRepeatAndTheirTimeRises(t *testing.T) {
	c := inGame(t)
	for yaw := range uint16(5) {
		c.addInput(wire.Input{Yaw: yaw})
	}
	assert.Equal(t, []wire.Input{{Time: 2, Yaw: 2}, {Time: 3, Yaw: 3}, {Time: 4, Yaw: 4}}, c.request.Inputs)
}

func TestAPasswordIsNeverAlteredOrShown(t *testing.T) {
	for _, password := range []string{`se\same`, "sésame", strings.Repeat("sesame", 50)} {
		_, err := Dial(t.Context(), "", Login{Password: password})
		require.ErrorContains(t, err, "cannot carry this password")
		assert.NotContains(t, err.Error(), "same")
	}
}
