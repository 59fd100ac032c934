package catalog

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/link/tremulous/wire"
	"example.com/botd/personality"
)

// seatedHuman is a bot on a Tremulous server, and the states that it has been in.
type seatedHuman struct {
	connect func(context.Context) error

	mu     sync.Mutex
	states []string
}

func seatHuman(t *testing.T, address, maps string, sets ...string) *seatedHuman {
	server, err := tremulousLink().Open(&url.URL{Host: address}, map[string]string{"maps": maps})
	require.NoError(t, err)
	p, err := personality.Load("tremulous/soldier", sets...)
	require.NoError(t, err)
	seat, err := server.Seat(bot.Options{Name: "soldier", Personality: p})
	require.NoError(t, err)
	h := &seatedHuman{connect: func(ctx context.Context) error {
		return seat.Connect(ctx, link.Session{Name: "soldier", Log: hclog.NewNullLogger(), Report: func(link.Phase) {}, Missed: func(int) {}})
	}}
	seat.Bot.Observe(bot.Observer{Ticked: func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.states = slices.Compact(append(h.states, seat.Bot.Instance().LeafNames()...))
	}})
	return h
}

// play keeps the bot connected until the test ends.
func (h *seatedHuman) play(t *testing.T) {
	var connection sync.WaitGroup
	connection.Go(func() { assert.ErrorIs(t, h.connect(t.Context()), context.Canceled) })
	t.Cleanup(connection.Wait)
}

// passes returns a condition: that the bot has been in these states, one straight after another.
func (h *seatedHuman) passes(want ...string) func(*wire.Player) bool {
	return func(*wire.Player) bool {
		h.mu.Lock()
		defer h.mu.Unlock()
		return strings.Contains(strings.Join(h.states, " "), strings.Join(want, " "))
	}
}

func TestTremulousBotPlaysARecordedSession(t *testing.T) {
	h := seatHuman(t, tremtest.Replay{Capture: tremtest.Session(t)}.Start(t), tremtest.SessionMaps(t))
	require.ErrorContains(t, h.connect(t.Context()), "the server dropped the bot")
	assert.True(t, h.passes("dead", "camp")(nil), h.states)
}

func TestTremulousLinkNeedsMaps(t *testing.T) {
	for maps, advice := range map[string]string{"": "--maps DIR", "no-such-folder": "no-such-folder"} {
		_, err := tremulousLink().Open(&url.URL{Host: "127.0.0.1"}, map[string]string{"maps": maps})
		assert.ErrorContains(t, err, advice)
	}
}

// onATCS starts a quickened server that allows cheats, with one bot that stays at home.
func onATCS(t *testing.T, sets ...string) (*tremtest.Live, *seatedHuman) {
	t.Parallel()
	live := tremtest.Start(t, "devmap atcs", "set timescale 4")
	h := seatHuman(t, live.Address, live.Maps, append(sets, "rush.threshold=100")...)
	h.play(t)
	t.Cleanup(func() { h.mu.Lock(); defer h.mu.Unlock(); t.Log(h.states) })
	return live, h
}

// dragoon returns an alien that turrets ignore.
func dragoon(t *testing.T, live *tremtest.Live) *tremtest.Extra {
	alien := tremtest.Join(t, live.Address, "aliens", "level0")
	alien.Do("give funds 9", "class level3", "notarget")
	alien.Until(func(p *wire.Player) bool { return p.Health == 200 })
	return alien
}

func TestLiveTremulousBotChasesRetreatsAndShops(t *testing.T) {
	live, h := onATCS(t)
	alien := dragoon(t, live)
	alien.Do("setviewpos 1850 300 60 0")
	alien.Until(h.passes("camp", "chase", "retreat", "heal", "shop", "camp"))
}

func TestLiveTremulousBotRepairs(t *testing.T) {
	live, h := onATCS(t, "errands.repair=1")
	alien := dragoon(t, live)
	alien.Do("god", "setviewpos 1760 448 70 180") // facing the reactor
	alien.Input.Buttons = wire.Fire
	alien.Until(func(*wire.Player) bool {
		return slices.ContainsFunc(alien.Sees, func(e wire.Entity) bool {
			return e.Model == int32(tremulous.Reactor) && e.Generic > 0 && e.Generic < 800
		})
	})
	alien.Do("kill")
	alien.Until(h.passes("shop", "repair", "heal", "shop", "camp"))
}

func TestLiveTremulousBotEscorts(t *testing.T) {
	live, h := onATCS(t, "team.keep_guard=no")
	person := tremtest.Join(t, live.Address, "humans", "rifle")
	person.Until(h.passes("camp"))
	person.Do("say_team escort me")
	person.Until(h.passes("camp", "escort"))
	live.Await(`"soldier^7": `)
	person.Do("kill")
	person.Until(h.passes("escort", "retreat", "heal"))
}
