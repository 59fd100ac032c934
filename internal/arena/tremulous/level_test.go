package tremulous

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/property"
)

func builtin(t require.TestingT, name string) *Level {
	level, err := Map(name)
	require.NoError(t, err)
	return level
}

func TestMapsAreWholeAndOneLacksAMedistation(t *testing.T) {
	var without []string
	for _, name := range Maps() {
		w := New(Settings{Level: builtin(t, name), Aliens: 1, TimeLimit: 60}, nil)
		for _, s := range w.structures {
			assert.True(t, s.powered && w.level.connected(s.pos, w.structures[0].pos), "%s: %v at %v", name, s.kind, s.pos)
		}
		for cell, terrain := range w.level.cells {
			assert.Equal(t, terrain != wall, w.level.connected(w.level.centre(cell), w.structures[0].pos), "%s: %v", name, w.level.centre(cell))
		}
		if w.count(tremulous.Medistation) == 0 {
			without = append(without, name)
		}
	}
	assert.Equal(t, []string{"foundry"}, without)
}

func TestAWalkerGetsFromAnywhereToAnywhere(t *testing.T) {
	property.Check(t, 200, func(t *rapid.T) {
		w := New(Settings{Level: builtin(t, rapid.SampledFrom(Maps()).Draw(t, "map")), Aliens: 1}, nil)
		start := rapid.SampledFrom(w.level.landmarks).Draw(t, "start").Flat()
		walker := body{pos: start.Add(geom.Polar(rapid.Float64Range(0, 7).Draw(t, "offset"), 45)), radius: tremulous.HumanRadius}
		goal := rapid.SampledFrom(w.level.sites).Draw(t, "goal").pos
		for range 40 * TicksPerSecond {
			step, ok := navigator{w}.Steer(walker.pos.At(0), goal.At(0))
			require.True(t, ok)
			if step.Arrived {
				return
			}
			w.walk(&walker, step.Move.Scale(tremulous.RunSpeed*tick))
			require.NotEqual(t, wall, w.level.cells[w.level.cellAt(walker.pos)])
		}
		t.Fatalf("stuck at %v", walker.pos)
	})
}

func TestTheOutlineJoinsFacesThatRunStraight(t *testing.T) {
	level, err := parseLevel("####\n#..#\n####")
	require.NoError(t, err)
	assert.ElementsMatch(t, [][2]geom.Vec{
		{{X: 100, Y: 100}, {X: 300, Y: 100}}, {{X: 100, Y: 200}, {X: 300, Y: 200}},
		{{X: 100, Y: 100}, {X: 100, Y: 200}}, {{X: 300, Y: 100}, {X: 300, Y: 200}},
	}, level.outline())
}

func TestABadMapIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"###\n#.\n###":  "row 2 is 2 wide",
		"###\n#?#\n###": "row 2, column 2",
		"###\n#..\n###": "row 2, column 3",
	} {
		_, err := parseLevel(text)
		assert.ErrorContains(t, err, want)
	}
	_, err := Map("atcs")
	assert.ErrorContains(t, err, "atcs")
}
