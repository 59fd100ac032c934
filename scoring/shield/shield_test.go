package shield_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/shield"
	"example.com/botd/scoring/wave"
)

var (
	rules = robocode.ClassicRules()
	still = segment.Track{Motion: robocode.Motion{Pos: geom.Vec{X: 400, Y: 300}}, Gear: 1}
)

// shot is an enemy's, from a random place and course.
func shot(dice *rand.Rand) (w *wave.Wave, aiming, firing segment.Track) {
	aiming.Motion = robocode.Motion{Pos: still.Pos.Add(geom.Polar(7*dice.Float64(), 130+140*dice.Float64())), Heading: dice.Float64(), Speed: 5}
	firing.Motion, _ = rules.Move(aiming.Motion, 8, dice.Float64()/10)
	firing.Turn = firing.Heading - aiming.Heading
	w = new(wave.Wave)
	w.Launch(&segment.Situation{Rules: &rules, Source: firing.Pos, Target: still, Power: 0.5 + 2*dice.Float64()}, 0)
	return w, aiming, firing
}

func TestAReaderFindsAGunsWayToAim(t *testing.T) {
	for name, gun := range map[string]func(w *wave.Wave, aiming, firing *segment.Track) float64{
		"from where it fires": func(w *wave.Wave, _, _ *segment.Track) float64 { return w.Bearing },
		"carried by the hull": func(_ *wave.Wave, a, f *segment.Track) float64 { return still.Pos.Sub(a.Pos).Angle() + f.Turn },
		"half a bin off":      func(w *wave.Wave, _, _ *segment.Track) float64 { return w.Heading(0.02) },
	} {
		dice := rand.New(rand.NewPCG(1, 1))
		var r shield.Reader
		for i := range 10 {
			w, aiming, firing := shot(dice)
			sight, heading := shield.SightOf(w, &aiming, &firing), gun(w, &aiming, &firing)
			if i >= 3 {
				assert.InDelta(t, 0, geom.Wrap(heading-r.Heading(&sight)), 1e-9, name)
			}
			r.Learn(&sight, heading)
		}
	}
}

func TestABlockCrossesTheBulletInTheSameTurn(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for i := range 300 {
		w, _, _ := shot(dice)
		from := still.Pos.Add(geom.Polar(w.Bearing+math.Pi/2, 0.6))
		block, possible := shield.Against(w, w.Bearing, from, 2)
		require.True(t, possible)
		assert.Less(t, block.Power, 0.4)
		ours := func(clock int) geom.Vec {
			return from.Add(geom.Polar(block.Heading, robocode.BulletSpeed(block.Power)*float64(clock-2)))
		}
		theirs := func(clock int) geom.Vec { return w.Source.Add(geom.Polar(w.Bearing, w.Radius(clock))) }
		crossed := false
		for clock := 2; clock < 30; clock++ {
			crossed = crossed || robocode.Crosses(ours(clock), ours(clock+1), theirs(clock), theirs(clock+1))
		}
		require.True(t, crossed, "case %d", i)

		_, possible = shield.Against(w, w.Bearing, from, int(w.Arrival(0, from)))
		require.False(t, possible, "too late")
	}
}
