package tremtest

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/wire"
)

// Alien is an enemy player that does only what a test tells it.
type Alien struct {
	t      testing.TB
	client *client.Client
	player wire.Player
}

// Hatch joins the aliens of a live server, and returns once it has a dretch's body.
func Hatch(t testing.TB, address string) *Alien {
	c, err := client.Dial(t.Context(), address, client.Login{Identity: client.NewIdentity(), Name: "alien"})
	require.NoError(t, err)
	t.Cleanup(c.Close)
	a := &Alien{t: t, client: c}
	a.Until(func(p *wire.Player) bool { return p.Health > 0 })
	a.Do("team aliens", "class level0")
	a.Until((*wire.Player).Alive)
	return a
}

// Do queues commands, such as the cheats that a server started with devmap allows.
func (a *Alien) Do(lines ...string) {
	for _, line := range lines {
		words := strings.Fields(line)
		a.client.Command(words[0], words[1:]...)
	}
}

// Until stands still until something holds, and fails the test if it never does.
func (a *Alien) Until(done func(*wire.Player) bool) {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), Patience)
	defer cancel()
	for !done(&a.player) {
		require.NoError(a.t, a.client.Send(wire.Input{}))
		frame, err := a.client.Next(ctx)
		require.NoError(a.t, err, "the alien is %+v", a.player)
		if frame.Snapshot != nil {
			a.player = frame.Snapshot.Player
		}
	}
}
