package robocode

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/games/geom"
	"example.com/botd/internal/property"
)

var tankRoyale, classic = new(TankRoyaleRules()), new(ClassicRules())

func TestBrakingFromFullSpeed(t *testing.T) {
	speeds := func(r *Rules, target float64) (steps []float64) {
		for speed := MaxSpeed; len(steps) < 5; steps = append(steps, speed) {
			speed = r.NextSpeed(speed, target)
		}
		return steps
	}
	assert.Equal(t, []float64{6, 4, 2, 0, 0}, speeds(classic, 0))
	assert.Equal(t, []float64{6, 4, 2, 0, -1}, speeds(classic, -8))
	assert.Equal(t, []float64{0, 0, 0, 0, 0}, speeds(tankRoyale, 0))
	assert.Equal(t, []float64{3, 0.5, -0.75, -1.75, -2.75}, speeds(tankRoyale, -8))
}

func TestTurnsBetweenShots(t *testing.T) {
	gap := func(r *Rules, power float64) (turns int) {
		for heat := r.NextHeat(0, power); r.Shot(power, 100, heat) == 0; turns++ {
			heat = r.NextHeat(heat, 0)
		}
		return turns + 1
	}
	for power, turns := range map[float64]int{0.1: 12, 1: 14, 2: 15, 3: 17} {
		assert.Equal(t, turns, gap(tankRoyale, power))
		assert.Equal(t, turns-1, gap(classic, power))
	}
}

func TestOnlyClassicFiresItsLastEnergy(t *testing.T) {
	assert.InDelta(t, 2, classic.Shot(3, 2, 0), 0)
	assert.Zero(t, tankRoyale.Shot(2, 2, 0))
	assert.InDelta(t, BulletSpeed(MinPower), BulletSpeed(classic.Shot(3, 0.05, 0)), 0)
}

func TestAMoveStaysOnTheFieldAndWithinItsLimits(t *testing.T) {
	property.Check(t, 500, func(t *rapid.T) {
		r := rapid.SampledFrom([]*Rules{tankRoyale, classic}).Draw(t, "rules")
		number := func(most float64) float64 { return rapid.Float64Range(-most, most).Draw(t, "") }
		from := Motion{Pos: r.Confine(geom.Vec{X: 20 + number(10), Y: 20 + number(10)}), Heading: number(math.Pi), Speed: number(MaxSpeed)}
		to, impact := r.Move(from, number(20), number(4))
		require.True(t, r.Inside(to.Pos))
		require.LessOrEqual(t, from.Pos.Dist(to.Pos), MaxSpeed+1e-6)
		require.LessOrEqual(t, math.Abs(geom.Wrap(to.Heading-from.Heading)), TurnRate(0)+1e-9)
		require.True(t, impact == 0 || to.Speed == 0)
	})
}

func TestClassicLinesAHullUpWithTheWalls(t *testing.T) {
	from := Motion{Pos: geom.Vec{X: 100, Y: 100}, Heading: 0.1}
	squared, _ := classic.Move(from, 0, 5e-6-0.1)
	exact, _ := tankRoyale.Move(from, 0, 5e-6-0.1)
	assert.InDeltaSlice(t, []float64{0, 5e-6}, []float64{squared.Heading, exact.Heading}, 1e-15)
}

func TestDrivingAlongAWallIsNoCrash(t *testing.T) {
	to, impact := tankRoyale.Move(Motion{Pos: geom.Vec{X: TankRadius, Y: 100}, Heading: math.Pi/2 + 1e-14}, 1, 0)
	assert.Zero(t, impact)
	assert.Equal(t, geom.Vec{X: TankRadius, Y: 101}, to.Pos)
}

func TestOnlyASquareHullHasCorners(t *testing.T) {
	a, b := geom.Vec{X: 14, Y: 20}, geom.Vec{X: 20, Y: 14}
	assert.True(t, classic.Touches(geom.Vec{}, a, b))
	assert.False(t, tankRoyale.Touches(geom.Vec{}, a, b))
	assert.False(t, classic.Touches(geom.Vec{X: -2}, a, b.Add(geom.Vec{Y: 1})))
}

func TestCrosses(t *testing.T) {
	a, b := geom.Vec{}, geom.Vec{X: 10, Y: 10}
	assert.True(t, Crosses(a, b, geom.Vec{Y: 10}, geom.Vec{X: 10}))
	assert.False(t, Crosses(a, b, geom.Vec{Y: 10}, geom.Vec{X: 4, Y: 6}))
	assert.False(t, Crosses(a, b, b, a))
}

func TestTidyLeavesOrdersThatAnyEngineAccepts(t *testing.T) {
	i := Intent{Speed: math.Inf(-1), Turn: math.NaN(), GunTurn: 9, Fire: 0.05}
	i.Tidy()
	assert.Equal(t, Intent{Speed: -MaxSpeed, GunTurn: math.Pi}, i)
}
