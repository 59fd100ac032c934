package tremtest

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/wire"
)

// Extra is a player of either team that does only what a test tells it.
type Extra struct {
	Input wire.Input    // held down
	Sees  []wire.Entity // in the newest snapshot

	t      testing.TB
	client *client.Client
	player wire.Player
}

// Join returns once the player has spawned on a live server, as "aliens" and "level0", or "humans" and "rifle".
func Join(t testing.TB, address, team, class string) *Extra {
	c, err := client.Dial(t.Context(), address, client.Login{Identity: client.NewIdentity(), Name: "one of the " + team})
	require.NoError(t, err)
	t.Cleanup(c.Close)
	e := &Extra{t: t, client: c}
	e.Until(func(p *wire.Player) bool { return p.Health > 0 })
	e.Do("team "+team, "class "+class)
	e.Until((*wire.Player).Alive)
	return e
}

// Do queues commands, such as the cheats that a server started with devmap allows.
func (e *Extra) Do(lines ...string) {
	for _, line := range lines {
		words := strings.Fields(line)
		e.client.Command(words[0], words[1:]...)
	}
}

// Until holds its input until something is so, and fails the test if it never is.
func (e *Extra) Until(done func(*wire.Player) bool) {
	e.t.Helper()
	ctx, cancel := context.WithTimeout(e.t.Context(), Patience)
	defer cancel()
	for !done(&e.player) {
		require.NoError(e.t, e.client.Send(e.Input))
		frame, err := e.client.Next(ctx)
		require.NoError(e.t, err, "the extra is %+v", e.player)
		if frame.Snapshot != nil {
			e.player, e.Sees = frame.Snapshot.Player, frame.Snapshot.Entities
		}
	}
}
