package geom_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/geom"
)

func TestPolarIsUndoneByAngleAndLen(t *testing.T) {
	for degrees := -720.5; degrees < 720; degrees += 37 {
		v := geom.Polar(geom.Radians(degrees), 5)
		assert.InDelta(t, geom.Wrap(geom.Radians(degrees)), v.Angle(), 1e-12)
		assert.InDelta(t, 5, v.Len(), 1e-12)
		assert.InDelta(t, 1, v.Unit().Len(), 1e-12)
	}
}

func TestAnglesTurnLeft(t *testing.T) {
	assert.Positive(t, geom.Vec{X: 1}.Cross(geom.Polar(math.Pi/4, 1)))
}

func TestTheZeroVectorHasNoDirection(t *testing.T) {
	assert.Zero(t, geom.Vec{}.Unit())
}
