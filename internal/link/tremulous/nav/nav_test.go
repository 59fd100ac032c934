package nav

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/space"
	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/reference"
)

const tick = 0.05

var west, east = geom.Vec3{X: 64, Y: 192, Z: 24.125}, geom.Vec3{X: 576, Y: 192, Z: 24.125}

// hall is a room from west to east, with blocks in it.
func hall(blocks ...tremtest.Block) tremtest.Blueprint {
	b := tremtest.Room(0, 0, 640, 384, 64, 192)
	b.Blocks = append(b.Blocks, blocks...)
	return b
}

func explore(t *testing.T, b tremtest.Blueprint) *Navigator {
	m, err := bsp.Parse(b.BSP())
	require.NoError(t, err)
	g, err := NewGraph(m)
	require.NoError(t, err)
	return NewNavigator(g, 1)
}

// walker is a crude body: it steps, ducks and hops, and stops dead at whatever it touches.
type walker struct {
	*Navigator
	pos    geom.Vec3
	bodies []Body
	unseen []space.Box
	trail  []geom.Vec3
}

func (w *walker) travel(goal geom.Vec3, seconds float64) (arrived bool) {
	for range int(seconds / tick) {
		w.See(Scene{Time: w.scene.Time + tick, Pos: w.pos, Bodies: w.bodies})
		step, ok := w.Steer(w.pos, goal)
		if !ok || step.Arrived {
			return ok
		}
		w.move(step)
	}
	return false
}

func (w *walker) move(step tremulous.Step) {
	walls, body, lift := w.graph.level.Walls, standing, float64(stepHeight)
	if step.Crouch {
		body, lift = crouching, 0
	}
	if step.Jump {
		lift = jumpHeight
	}
	up := walls.Sweep(body, w.pos, raised(w.pos, lift)).End
	on := walls.Sweep(body, up, up.Add(step.Move.Scale(tremulous.RunSpeed*tick).At(0))).End
	to := walls.Sweep(body, on, raised(on, -1000)).End
	if !slices.ContainsFunc(w.bodies, func(b Body) bool { return !b.low() && b.blocks().Contains(to) }) &&
		!slices.ContainsFunc(w.unseen, func(b space.Box) bool { return b.Against(body).Contains(to) }) {
		w.pos, w.trail = to, append(w.trail, to)
	}
}

func standingAt(kind tremulous.Kind, radius, x, y float64) Body {
	return Body{ID: int(x + y), Kind: kind, Box: space.Upright(radius, 0, 60).At(geom.Vec3{X: x, Y: y})}
}

func TestGetsPastWhatIsInTheWay(t *testing.T) {
	for name, c := range map[string]struct {
		block  tremtest.Block
		bodies []Body
	}{
		"a wall with a gap": {block: tremtest.Block{{300, 0, 0}, {340, 300, 256}}},
		"a step":            {block: tremtest.Block{{300, 0, 0}, {400, 384, 16}}},
		"a hurdle":          {block: tremtest.Block{{300, 0, 0}, {400, 384, 32}}},
		"a low passage":     {block: tremtest.Block{{300, 0, 48}, {400, 384, 256}}},
		"a structure":       {bodies: []Body{standingAt(tremulous.Reactor, 41, 320, 192)}},
		"a row of players":  {bodies: []Body{standingAt(0, 15, 320, 150), standingAt(0, 15, 320, 192), standingAt(0, 15, 320, 234)}},
	} {
		t.Run(name, func(t *testing.T) {
			w := walker{Navigator: explore(t, hall(c.block)), pos: west, bodies: c.bodies}
			require.True(t, w.travel(east, 3), "got to %v", w.pos)
			assert.Less(t, w.pos.Dist(east), 30.0)
		})
	}
}

func TestWorksLooseFromWhatItCannotSee(t *testing.T) {
	w := walker{Navigator: explore(t, hall()), pos: west, unseen: []space.Box{standingAt(0, 40, 320, 192).Box}}
	assert.True(t, w.travel(east, 20))
}

func TestKnowsHowLongItHasBeenWedged(t *testing.T) {
	w := walker{Navigator: explore(t, hall()), pos: west, unseen: []space.Box{standingAt(0, 40, west.X, west.Y).Box}}
	assert.False(t, w.travel(east, 10))
	assert.InDelta(t, 9, w.Wedged(), 1)
	w.unseen = nil
	assert.True(t, w.travel(east, 10))
	assert.Zero(t, w.Wedged())
}

func TestStopsBesideAnArmouryAndOnAMedistation(t *testing.T) {
	for kind, gap := range map[tremulous.Kind]float64{tremulous.Armoury: 75, tremulous.Medistation: 10} {
		target := standingAt(kind, 40, 320, 192)
		w := walker{Navigator: explore(t, hall()), pos: west, bodies: []Body{target}}
		require.True(t, w.travel(target.Box.Middle(), 3))
		assert.InDelta(t, gap, 320-w.pos.X, 20, kind)
	}
}

func TestAvoidsHarmAndLockedDoors(t *testing.T) {
	for _, entity := range []string{`"trigger_hurt"`, `"func_door" "targetname" "switch"`} {
		b := hall()
		b.Models, b.Entities = []tremtest.Block{{{280, 0, 0}, {360, 280, 100}}}, b.Entities+`{"model" "*1" "classname" `+entity+`}`
		w := walker{Navigator: explore(t, b), pos: west}
		require.True(t, w.travel(east, 4))
		assert.False(t, slices.ContainsFunc(w.trail, func(p geom.Vec3) bool { return math.Abs(p.X-320) < 40 && p.Y < 280 }), entity)
	}
}

func TestNothingBehindAWallIsReachable(t *testing.T) {
	n := explore(t, hall(tremtest.Block{{300, 0, 0}, {340, 384, 256}}))
	assert.False(t, n.Reachable(west, east))
	assert.True(t, n.Reachable(west, geom.Vec3{X: 200, Y: 100, Z: 250}), "a point on the ceiling")
	require.NotEmpty(t, n.Landmarks())
	for _, landmark := range n.Landmarks() {
		assert.Less(t, landmark.X, 300.0)
	}
}

func TestOutlineOfARoomIsItsFourSides(t *testing.T) {
	a, b, c, d := geom.Vec{X: 8, Y: 8}, geom.Vec{X: 632, Y: 8}, geom.Vec{X: 632, Y: 376}, geom.Vec{X: 8, Y: 376}
	assert.ElementsMatch(t, [][2]geom.Vec{{a, b}, {b, c}, {c, d}, {d, a}}, explore(t, hall()).Outline())
}

func TestAMapNeedsAHumanBase(t *testing.T) {
	_, err := NewGraph(&bsp.Map{Models: [][]bsp.Brush{nil}})
	assert.ErrorContains(t, err, "no human base")
}

func TestReferenceMapsLeadToEveryStructure(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(reference.Path(t, "tremulous/maps"), "*.bsp.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		m, err := bsp.Find(path, strings.TrimSuffix(filepath.Base(path), ".bsp.gz"))
		require.NoError(t, err)
		g, err := NewGraph(m)
		require.NoError(t, err)
		for _, e := range m.Entities {
			if strings.HasPrefix(e.Class(), "team_") {
				assert.True(t, NewNavigator(g, 1).Reachable(g.landmarks[0], e.Origin()), "%s: %v", path, e)
			}
		}
	}
}
