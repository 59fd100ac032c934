package tremulous

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/tremtest"
)

var atlas Atlas

func session(name string) link.Session {
	return link.Session{Name: name, Log: hclog.NewNullLogger(), Report: func(link.Phase) {}, Missed: func(int) {}}
}

// order is what a puppet does each tick, until it reports that it is done.
type order func(*tremulous.Observation, *tremulous.Intent) (done bool)

// puppet is a player that a test directs. Without an order it only spawns.
type puppet struct {
	t     *testing.T
	seat  *Seat
	ended chan error

	mu    sync.Mutex
	order order
	self  tremulous.Self
}

func (p *puppet) Act(o *tremulous.Observation, in *tremulous.Intent) {
	p.mu.Lock()
	defer p.mu.Unlock()
	in.Spawn, p.self = tremulous.Rifle, o.Self
	if p.order != nil && p.order(o, in) {
		p.order = nil
	}
}

func join(t *testing.T, server *Server, s link.Session) *puppet {
	p := &puppet{t: t}
	p.seat = server.Seat(p)
	p.connect(s)
	return p
}

func (p *puppet) connect(s link.Session) {
	ended := make(chan error, 1)
	var connection sync.WaitGroup
	connection.Go(func() { ended <- p.seat.Connect(p.t.Context(), s) })
	p.t.Cleanup(connection.Wait)
	p.ended = ended
}

func (p *puppet) begin(o order) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.order = o
}

func (p *puppet) finish(what string) {
	p.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		p.mu.Lock()
		done, self := p.order == nil, p.self
		p.mu.Unlock()
		if done {
			return
		}
		require.Less(p.t, time.Since(start), tremtest.Patience, "waiting to %s as %+v", what, self)
		if len(p.ended) > 0 {
			require.NoError(p.t, <-p.ended, what)
		}
	}
}

func (p *puppet) do(what string, o order) {
	p.t.Helper()
	p.begin(o)
	p.finish(what)
}

func alive(o *tremulous.Observation, _ *tremulous.Intent) bool { return o.Self.Alive }

func walk(o *tremulous.Observation, in *tremulous.Intent, goal geom.Vec3) (arrived bool) {
	if !o.Self.Alive {
		return false
	}
	step, _ := o.Nav.Steer(o.Self.Pos, goal)
	in.Move, in.Jump, in.Crouch, in.Look = step.Move, step.Jump, step.Crouch, goal.Sub(o.Self.Eye)
	return step.Arrived
}

func find(o *tremulous.Observation, kind tremulous.Kind) (tremulous.Structure, bool) {
	i := slices.IndexFunc(o.Structures, func(s tremulous.Structure) bool { return s.Kind == kind })
	if i < 0 {
		return tremulous.Structure{}, false
	}
	return o.Structures[i], true
}

// trade goes to the armoury and asks until it has the item.
func trade(item tremulous.Item, sell ...tremulous.Item) order {
	return func(o *tremulous.Observation, in *tremulous.Intent) bool {
		done := o.Self.Kit().Has(item)
		if armoury, seen := find(o, tremulous.Armoury); !done && seen && walk(o, in, armoury.Pos) {
			in.Sell, in.Buy = append(in.Sell, sell...), append(in.Buy, item)
		}
		return done
	}
}

func TestLiveTremulousCarriesOutIntents(t *testing.T) {
	t.Parallel()
	live := tremtest.Start(t, "devmap atcs", "set timescale 3")
	p := join(t, NewServer(tremtest.Lossy(t, live.Address, 0.1), live.Maps, &atlas), session(`a";quit;\name\b`))
	live.Await(`"aquitnameb^7"`)
	p.do("trade the rifle for a ckit", trade(tremulous.CKit, tremulous.Rifle))
	p.do("speak", func(_ *tremulous.Observation, in *tremulous.Intent) bool {
		in.Say = "a\"; kill\nb"
		return true
	})
	live.Await("a killb")

	live.Console("g_friendlyBuildableFire 1")
	p.do("damage the armoury with the blaster", func(o *tremulous.Observation, in *tremulous.Intent) bool {
		armoury, _ := find(o, tremulous.Armoury)
		in.Blaster, in.Fire = true, walk(o, in, armoury.Pos)
		return armoury.Health < armoury.Kind.Spec().Health-30
	})
	p.do("repair it", func(o *tremulous.Observation, in *tremulous.Intent) bool {
		armoury, _ := find(o, tremulous.Armoury)
		walk(o, in, armoury.Pos)
		return armoury.Health == armoury.Kind.Spec().Health
	})
}

func TestLiveTremulousUsesItsKit(t *testing.T) {
	t.Parallel()
	live := tremtest.Start(t, "devmap atcs", "set timescale 3", "set g_freeFundPeriod 1", "g_humanStage 2")
	p := join(t, NewServer(live.Address, live.Maps, &atlas), session("bot"))
	p.do("buy a battlesuit", trade(tremulous.Battlesuit))
	p.do("stand on the floor in it", func(o *tremulous.Observation, in *tremulous.Intent) bool {
		spot := geom.Vec3{X: 1950, Y: 200, Z: 16 + tremulous.StandHeight}
		return walk(o, in, spot) && math.Abs(o.Self.Pos.Z-spot.Z) < 1
	})
	p.do("trade it for a jetpack", trade(tremulous.Jetpack, tremulous.Battlesuit))
	p.do("buy a grenade", trade(tremulous.Grenade))
	p.do("fly", func(o *tremulous.Observation, in *tremulous.Intent) bool {
		armoury, _ := find(o, tremulous.Armoury)
		in.Jetpack, in.Jump = true, true
		return o.Self.Pos.Z > armoury.Pos.Z+70
	})
	p.do("throw the grenade", func(o *tremulous.Observation, in *tremulous.Intent) bool {
		in.Grenade = true
		return !o.Self.Upgrades.Has(tremulous.Grenade)
	})
}

func TestLiveTremulousOutlastsTheMatch(t *testing.T) {
	t.Parallel()
	live := tremtest.Start(t, "devmap atcs", "set timescale 3")
	p := join(t, NewServer(live.Address, live.Maps, &atlas), session("bot"))
	var last tremulous.Observation
	inNewMatch := func(o *tremulous.Observation, _ *tremulous.Intent) bool {
		assert.GreaterOrEqual(t, o.Time, last.Time)
		fresh := o.Self.Alive && o.Match != last.Match
		if last.Time = o.Time; fresh {
			last.Match = o.Match
		}
		return fresh
	}
	p.do("spawn", inNewMatch)
	for _, line := range []string{"map_restart 0", "humanWin", "devmap tremor"} {
		live.Console(line)
		p.do("spawn after "+line, inNewMatch)
	}
	live.Kill()
	require.ErrorContains(t, <-p.ended, "no Tremulous server is there")
	live.Run()
	p.connect(session("bot"))
	p.do("spawn on the new server", inNewMatch)

	live.Console("kick bot")
	var refusal *link.RefusedError
	require.ErrorAs(t, <-p.ended, &refusal)
}

func TestLiveTremulousRefusals(t *testing.T) {
	t.Parallel()
	for setting, advice := range map[string]string{
		"sv_pure 1": "sv_pure 0", "g_password sesame": "g_password", "sv_privateClients 24": "sv_maxclients",
	} {
		live := tremtest.Start(t, "set "+setting, "set sv_privatePassword x", "map atcs")
		ctx, cancel := context.WithTimeout(t.Context(), tremtest.Patience)
		assert.ErrorContains(t, NewServer(live.Address, live.Maps, &atlas).Seat(&puppet{}).Connect(ctx, session("bot")), advice)
		cancel()
	}
	live, s := tremtest.Start(t, "set g_password sesame", "map atcs"), session("bot")
	s.Secret = "sesame"
	join(t, NewServer(live.Address, live.Maps, &atlas), s).do("spawn", alive)
}

func TestLiveTremulousTwelveLeaveOneBase(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"atcs", "tremor"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			live := tremtest.Start(t, "devmap "+name, "set timescale 5")
			server := NewServer(live.Address, live.Maps, &atlas)
			var team []*puppet
			for i := range 12 {
				team = append(team, join(t, server, session(string(rune('a'+i)))))
			}
			all := func(what string, newOrder func() order) {
				for _, p := range team {
					p.begin(newOrder())
				}
				for _, p := range team {
					p.finish(what)
				}
			}
			all("gather", func() order { return gather(len(team)) })
			live.Console("timescale 1") // only the queue for the telenodes is hurried
			var inside atomic.Int32
			inside.Store(int32(len(team)))
			all("leave the base", func() order { return leave(&inside) })
		})
	}
}

// gather makes room on the telenodes until the whole team has spawned.
func gather(team int) order {
	return func(o *tremulous.Observation, in *tremulous.Intent) bool {
		if slices.ContainsFunc(o.Structures, func(s tremulous.Structure) bool {
			return s.Kind == tremulous.Telenode && s.Pos.Dist(o.Self.Pos) < 100
		}) {
			in.Move = geom.Polar(float64(o.Self.ID)+math.Floor(o.Time/2), 1)
		}
		return o.Self.Alive && len(o.Allies) == team-1 && !slices.ContainsFunc(o.Allies, func(a tremulous.Ally) bool { return a.Health == 0 })
	}
}

// leave heads for the far end of the map, and keeps going until everybody is out, lest it block the rest.
func leave(inside *atomic.Int32) order {
	var home geom.Vec3
	out := sync.OnceFunc(func() { inside.Add(-1) })
	return func(o *tremulous.Observation, in *tremulous.Intent) bool {
		home = cmp.Or(home, o.Self.Pos)
		walk(o, in, slices.MaxFunc(o.Nav.Landmarks(), func(a, b geom.Vec3) int { return cmp.Compare(a.Dist(home), b.Dist(home)) }))
		if o.Self.Alive && o.Self.Pos.Dist(home) > 1500 {
			out()
		}
		return inside.Load() == 0
	}
}
