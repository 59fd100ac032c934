package tremulous

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/geom"
)

func box(x1, y1, x2, y2 float64) [][2]geom.Vec {
	a, b, c, d := geom.Vec{X: x1, Y: y1}, geom.Vec{X: x2, Y: y1}, geom.Vec{X: x2, Y: y2}, geom.Vec{X: x1, Y: y2}
	return [][2]geom.Vec{{a, b}, {b, c}, {c, d}, {d, a}}
}

func TestFloorSurroundsAPillar(t *testing.T) {
	room := slices.Concat(box(0, 0, 90, 90), box(30, 30, 60, 60))
	assert.Equal(t, []float64{0, 0, 90, 30, 0, 30, 30, 60, 60, 30, 90, 60, 0, 60, 90, 90}, floorTiles(room, []geom.Vec3{{X: 10, Y: 10}, {X: 80, Y: 80}}))
}

func TestNoFloorWithoutWallsAllRound(t *testing.T) {
	assert.Empty(t, floorTiles(box(0, 0, 90, 90)[1:], []geom.Vec3{{X: 10, Y: 10}}))
	assert.Empty(t, floorTiles(nil, []geom.Vec3{{}}))
}
