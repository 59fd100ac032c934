package tremulous_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/games/geom"
	game "example.com/botd/games/tremulous"
	"example.com/botd/personality"
	"example.com/botd/states/tremulous"
)

// tick is a real server's, where the arena's is twice as long.
const tick = 0.05

const (
	reactorID = iota + 100
	telenodeID
	armouryID
	medistationID
	turretID
)

// field is an open plain with a small base round the origin. It moves, heals and equips
// the bots, and lets them repair; whatever else happens is up to the test.
type field struct {
	t          *testing.T
	team       *tremulous.Team
	now        float64
	match      int64
	stage      game.Stage
	players    []*player
	people     []game.Ally
	aliens     []game.Alien
	structures []game.Structure
	chat       []game.Message
	deaths     []int

	unsold game.Kit             // what the armoury refuses
	sticky func(geom.Vec3) bool // places that a walker cannot get into
}

type player struct {
	*tremulous.Bot
	game.Self
	in game.Intent
}

func at(x, y float64) geom.Vec3 { return geom.Vec3{X: x, Y: y, Z: game.StandHeight} }

func newField(t *testing.T) *field {
	f := &field{t: t, team: tremulous.NewTeam(1), stage: 1, sticky: func(geom.Vec3) bool { return false }}
	f.build(reactorID, game.Reactor, 0, 0)
	f.build(telenodeID, game.Telenode, 0, 300)
	f.build(armouryID, game.Armoury, 300, 300)
	f.build(medistationID, game.Medistation, -300, 0)
	f.build(turretID, game.Turret, 400, -200)
	return f
}

func (f *field) build(id int, kind game.Kind, x, y float64) {
	pos := geom.Vec3{X: x, Y: y, Z: kind.Spec().HalfHeight}
	f.structures = append(f.structures, game.Structure{ID: id, Kind: kind, Pos: pos, Health: kind.Spec().Health, Built: true, Powered: true, InSight: true})
}

func (f *field) structure(id int) *game.Structure {
	return &f.structures[slices.IndexFunc(f.structures, func(s game.Structure) bool { return s.ID == id })]
}

func (f *field) raze(id int) {
	f.structures = slices.DeleteFunc(f.structures, func(s game.Structure) bool { return s.ID == id })
}

// join adds a living soldier with perfect aim, who stays home unless the sets say otherwise.
func (f *field) join(sets ...string) *player {
	f.t.Helper()
	p, err := personality.Load("tremulous/soldier", "aim.error=0", "rush.threshold=100", "shop.jetpack_chance=0")
	require.NoError(f.t, err)
	p, err = p.With(sets...)
	require.NoError(f.t, err)
	b, err := f.team.Add(bot.Options{Personality: p})
	require.NoError(f.t, err)
	f.players = append(f.players, &player{Bot: b, Self: game.Self{
		ID: len(f.players), Alive: true, Pos: at(0, 200), Health: game.MaxHealth, Stamina: game.MaxStamina,
		Weapon: game.Rifle, Upgrades: game.KitOf(game.Medkit), Ammo: 30, Magazines: 6, Attacker: game.Nobody,
	}})
	return f.players[len(f.players)-1]
}

// rusher adds a bot that sets out at once.
func (f *field) rusher(sets ...string) *player {
	p := f.join(append([]string{"rush.threshold=-30", "rush.min_defenders=0"}, sets...)...)
	p.Upgrades = p.Upgrades.With(game.LightArmour)
	return p
}

func (p *player) state() string { return p.Instance().LeafNames()[0] }

func (p *player) isIn(state string) func() bool { return func() bool { return p.state() == state } }

func (p *player) fact(t *testing.T, name string) float64 {
	t.Helper()
	id, err := p.Instance().Machine().Fact(name)
	require.NoError(t, err)
	return p.Facts()[id]
}

func (p *player) faces(pos geom.Vec3) bool {
	return p.in.Look.Unit().Dot(pos.Sub(p.Eye).Unit()) > 0.999
}

func (p *player) shoots(pos geom.Vec3) func() bool {
	return func() bool { return p.in.Fire && p.faces(pos) }
}

// await plays until something holds, and fails if that takes more than so many seconds.
func (f *field) await(seconds float64, what string, holds func() bool) {
	f.t.Helper()
	for end := f.now + seconds; f.now < end; {
		if f.step(); holds() {
			return
		}
	}
	require.Failf(f.t, "timed out", "no %s within %v s; the first bot is in %s at %v", what, seconds, f.players[0].state(), f.players[0].Pos)
}

// play runs for some seconds, and calls each check after every tick.
func (f *field) play(seconds float64, checks ...func()) {
	for end := f.now + seconds; f.now < end; {
		f.step()
		for _, check := range checks {
			check()
		}
	}
}

func (f *field) step() {
	f.t.Helper()
	for _, p := range f.players {
		p.Eye = p.Pos.Add(geom.Vec3{Z: game.EyeHeight})
		o := game.Observation{
			Time: f.now, Match: f.match, Stage: f.stage, Self: p.Self, Nav: plain{}, Allies: slices.Clone(f.people),
			Aliens: f.aliens, Structures: f.structures, Chat: f.chat, Deaths: f.deaths,
		}
		p.in.Clear()
		p.Act(&o, &p.in)
		require.NoError(f.t, p.Err())
		require.Empty(f.t, p.Instance().Unmet(p.Facts()))
		if to := p.Pos.Add(p.in.Move.Scale(game.RunSpeed * tick).At(0)); !f.sticky(to) {
			p.Pos = to
		}
		f.serve(p)
	}
	f.now, f.chat, f.deaths = f.now+tick, nil, nil
}

func (f *field) serve(p *player) {
	for i := range f.structures {
		s := &f.structures[i]
		gap := s.Pos.Flat().Dist(p.Pos.Flat()) - s.Kind.Spec().Radius
		if p.Weapon == game.CKit && !p.in.Blaster && gap < game.RepairReach && p.faces(s.Pos) {
			s.Health = min(s.Health+1, s.Kind.Spec().Health)
		}
		switch {
		case s.Kind == game.Medistation && gap < 0:
			if p.Health = min(p.Health+1, game.MaxHealth); p.Health == game.MaxHealth {
				p.Upgrades = p.Upgrades.With(game.Medkit)
			}
		case s.Kind == game.Armoury && gap < 1.5*game.ShopReach:
			f.trade(p)
		}
	}
}

func (f *field) trade(p *player) {
	kit, wealth := p.Kit(), p.Wealth()
	for _, item := range p.in.Sell {
		kit = kit.Without(item)
	}
	refill := false
	for _, item := range p.in.Buy {
		if !f.unsold.Has(item) && item.SoldAt(f.stage) && kit.Fits(item) && kit.With(item).Price() <= wealth {
			kit, refill = kit.With(item).Without(game.Ammo), refill || item == game.Ammo || item.IsWeapon()
		}
	}
	p.Weapon, p.Upgrades, p.Credits = game.NoItem, kit, wealth-kit.Price()
	for item := range kit.All {
		if item.IsWeapon() {
			p.Weapon, p.Upgrades = item, kit.Without(item)
		}
	}
	if refill {
		p.Ammo, p.Magazines = p.Weapon.Magazine(kit), p.Weapon.Spec().Spares
	}
}

// plain is a navigator with nothing in the way.
type plain struct{}

func (plain) Steer(from, goal geom.Vec3) (game.Step, bool) {
	if way := goal.Sub(from).Flat(); way.Len() > 20 {
		return game.Step{Move: way.Unit()}, true
	}
	return game.Step{Arrived: true}, true
}

func (plain) Reachable(_, _ geom.Vec3) bool { return true }

func (plain) Visible(_, _ geom.Vec3) bool { return true }

var landmarks = []geom.Vec3{at(200, 0), at(-200, 300), at(0, -300), at(500, 200), at(2000, 0), at(4000, 0)}

func (plain) Landmarks() []geom.Vec3 { return landmarks }
