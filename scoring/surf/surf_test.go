package surf_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/surf"
	"example.com/botd/scoring/wave"
)

var (
	bothRules = []robocode.Rules{robocode.ClassicRules(), robocode.TankRoyaleRules()}
	driver    = surf.Driver{Distance: 500, Span: 400, Retreat: 45, Approach: 15, WallRadius: 120}
	enemy     = geom.Vec{X: 150, Y: 300}
)

func TestTheDriverPredictsTheRulesExactlyAndKeepsOffWalls(t *testing.T) {
	for _, rules := range bothRules {
		dice, m := rand.New(rand.NewPCG(1, 1)), robocode.Motion{Pos: geom.Vec{X: 300, Y: 200}}
		throttle, damage, distance := int8(1), 0.0, 0.0
		for range 5000 {
			if dice.IntN(25) == 0 {
				throttle = int8(dice.IntN(3) - 1)
			}
			was := surf.BodyOf(m)
			body := was
			order := body.OrderFrom(&was, driver.Orbit(&rules, &body, enemy, throttle))
			var impact float64
			if m, impact = rules.Move(m, order.Speed, order.Turn); impact == 0 {
				require.InDelta(t, 0, m.Pos.Dist(body.Pos), 1e-4)
				require.InDelta(t, m.Speed, body.Speed, 1e-9)
			}
			damage, distance = damage+robocode.WallDamage(impact), distance+m.Pos.Dist(enemy)/5000
		}
		assert.Less(t, damage, 1.0, rules.Engine)
		assert.Greater(t, distance, 300.0, rules.Engine)
	}
}

// planner faces one wave, whose bullet may be anywhere but in a gap.
func planner(search surf.Search, gap risk.Span) *surf.Planner {
	rules, self := &bothRules[0], robocode.Motion{Pos: geom.Vec{X: 550, Y: 300}, Heading: math.Pi / 2}
	w := new(wave.Wave)
	w.Launch(&segment.Situation{Rules: rules, Source: enemy, Target: segment.Track{Motion: self, Gear: 1}, Power: 2}, 1)
	var h risk.Histogram
	h.Add(risk.Span{Low: -1.5, High: gap.Low}, gap.Low+1.5)
	h.Add(risk.Span{Low: gap.High, High: 1.5}, 1.5-gap.High)
	threat := surf.Threat{Wave: w, Profile: new(risk.Profile), Cover: new(risk.Cover), Swept: wave.NoArc(), Weight: 1}
	threat.Profile.Set(&h, 1)
	p := &surf.Planner{Scene: surf.Scene{
		Rules: rules, Clock: 2, Self: self, Enemy: enemy, Threats: []surf.Threat{threat},
		Driver: &driver, Risk: &risk.Weights{Inside: 1, ExactShadows: true}, Search: &search,
	}}
	p.Plan(true)
	return p
}

// covered drives the route by the rules, and returns what the hull covers of the wave.
func covered(t *testing.T, p *surf.Planner) risk.Span {
	t.Helper()
	m, arc := p.Self, wave.NoArc()
	for i, step := range p.Route(p.Clock) {
		m, _ = p.Rules.Move(m, step.Speed, step.Turn)
		require.InDelta(t, 0, m.Pos.Dist(step.Pos), 1e-3)
		p.Threats[0].Sweep(&arc, p.Clock+i+1, m.Pos)
	}
	return p.Threats[0].Span(arc)
}

func TestTrueSurfingChoosesAmongForwardBackAndStop(t *testing.T) {
	for _, gap := range []risk.Span{{Low: 0.5, High: 1.2}, {Low: -1.2, High: -0.5}, {Low: -0.15, High: 0.15}} {
		hull := covered(t, planner(surf.Search{Beam: 3, Horizon: 80}, gap))
		assert.Equal(t, hull, hull.Overlap(gap))
	}
}

func TestPathSurfingStopsInAGapThatTrueSurfingMisses(t *testing.T) {
	gap := risk.Around(0.4, 0.11)
	hull := covered(t, planner(surf.Search{Stride: 1, Beam: 3, Horizon: 80}, gap))
	assert.Equal(t, hull, hull.Overlap(gap))
	assert.Zero(t, covered(t, planner(surf.Search{Beam: 3, Horizon: 80}, gap)).Overlap(gap).Width())
}

func TestAShelterLeadsBehindTheShotsShadow(t *testing.T) {
	p := planner(surf.Search{Stride: 1, Beam: 3, Horizon: 80}, risk.Span{})
	away, across := wave.NewBullet(p.Self.Pos, 0, 1, 2), wave.NewBullet(p.Self.Pos, math.Pi-0.3, 1, 2)
	shelter := p.Shelter(&across, 1)
	assert.Less(t, shelter.Risk, 0.7*p.Shelter(&away, 1).Risk)

	p.Take(shelter)
	var cover risk.Cover
	cover.Merge(p.Threats[0].Shadows(&across, nil))
	assert.Greater(t, cover.Part(covered(t, p)), 0.3)
}

func TestAnEscapeStaysAheadOfAPursuer(t *testing.T) {
	rules := &bothRules[0]
	self, pursuer := robocode.Motion{Pos: geom.Vec{X: 500, Y: 300}}, robocode.Motion{Pos: geom.Vec{X: 250, Y: 300}}
	var e surf.Escape
	dice := rand.New(rand.NewPCG(1, 1))
	for clock := range 80 {
		order := e.Next(&surf.Scene{Rules: rules, Clock: clock, Self: self, Driver: &driver}, &surf.Flight{Horizon: 30, Tries: 24, Closeness: 1},
			&surf.Pursuer{Motion: pursuer, Power: 3, Reload: 16}, dice)
		self, _ = rules.Move(self, order.Speed, order.Turn)
		pursuer, _ = rules.Move(pursuer, 8, geom.Wrap(self.Pos.Sub(pursuer.Pos).Angle()-pursuer.Heading))
		require.Greater(t, self.Pos.Dist(pursuer.Pos), 50.0, "turn %d", clock)
	}
}
