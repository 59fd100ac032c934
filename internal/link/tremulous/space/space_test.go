package space_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/games/geom"
	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/space"
	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/property"
)

func level(t require.TestingT, b tremtest.Blueprint) *space.Level {
	m, err := bsp.Parse(b.BSP())
	require.NoError(t, err)
	return space.NewLevel(m)
}

func TestSweepStopsAtAWall(t *testing.T) {
	l := level(t, tremtest.Room(0, 0, 500, 500, 50, 50))
	hit := l.Walls.Sweep(space.Upright(15, -24, 32), geom.Vec3{X: 100, Y: 100, Z: 50}, geom.Vec3{X: 900, Y: 100, Z: 50})
	assert.InDelta(t, 485, hit.End.X, 0.2)
	assert.Equal(t, geom.Vec3{X: -1}, hit.Normal)
}

func TestTheTreeAgreesWithTestingEveryBlock(t *testing.T) {
	property.Check(t, 100, func(t *rapid.T) {
		point := func(fraction float64) geom.Vec3 {
			c := rapid.SliceOfN(rapid.IntRange(-400, 400), 3, 3).Draw(t, "point")
			return geom.Vec3{X: float64(c[0]) + fraction, Y: float64(c[1]) + fraction*fraction, Z: float64(c[2]) + fraction/3}
		}
		var b tremtest.Blueprint
		body, from, to, blocked := space.Upright(15, -24, 32), point(0.3183), point(0.7071), false
		for range 12 {
			p := point(0)
			x, y, z := float32(p.X), float32(p.Y), float32(p.Z)
			b.Blocks = append(b.Blocks, tremtest.Block{{x - 40, y - 40, z}, {x + 40, y + 40, z + 60}})
			blocked = blocked || space.Upright(40, 0, 60).At(p).Against(body).Crossed(from, to)
		}
		assert.Equal(t, !blocked, level(t, b).Walls.Clear(body, from, to))
	})
}

func TestACurveIsSolidWhereItBulges(t *testing.T) {
	var hump [9][3]float32
	for i := range hump {
		hump[i] = [3]float32{float32(i % 3 * 100), float32(i / 3 * 100), float32(i % 3 % 2 * 200)}
	}
	l := level(t, tremtest.Blueprint{Curves: [][9][3]float32{hump}})
	across := func(z float64) bool {
		return l.Visible(geom.Vec3{X: -50, Y: 90, Z: z}, geom.Vec3{X: 250, Y: 90, Z: z}, nil)
	}
	assert.False(t, across(90))
	assert.True(t, across(110), "its crest is half as high as its control points")
}

func TestADoorBlocksSightUntilItOpensAndNeverAPath(t *testing.T) {
	l := level(t, tremtest.Blueprint{
		Models: []tremtest.Block{{{0, -50, -50}, {8, 50, 50}}}, Entities: `{"classname" "func_door" "model" "*1"}`,
	})
	from, to := geom.Vec3{X: -100}, geom.Vec3{X: 100}
	assert.False(t, l.Visible(from, to, []space.Mover{{Model: 1}}))
	assert.True(t, l.Visible(from, to, []space.Mover{{Model: 1, Offset: geom.Vec3{Y: 60}}}))
	assert.True(t, l.Walls.Clear(space.Box{}, from, to))
}
