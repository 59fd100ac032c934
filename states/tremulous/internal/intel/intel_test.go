package intel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// curtain hides everything beyond x = 1000.
type curtain struct{ tremulous.Navigator }

func (curtain) Visible(_, to geom.Vec3) bool { return to.X <= 1000 }
func (curtain) Landmarks() []geom.Vec3       { return []geom.Vec3{{X: 100}, {X: 2000}, {X: 4000}} }

func seeing(now float64, structures ...tremulous.Structure) *tremulous.Observation {
	return &tremulous.Observation{Time: now, Self: tremulous.Self{Alive: true, Health: 100}, Structures: structures, Nav: curtain{}}
}

func standing(id int, kind tremulous.Kind, x float64) tremulous.Structure {
	return tremulous.Structure{ID: id, Kind: kind, Pos: geom.Vec3{X: x}, Health: kind.Spec().Health, Built: true, Powered: true}
}

func TestAStructureIsRememberedUntilItsPlaceIsSeenEmpty(t *testing.T) {
	b := intel.New(0)
	b.Learn(seeing(0, standing(1, tremulous.Overmind, 500), standing(2, tremulous.Egg, 1200), standing(3, tremulous.AcidTube, 900)))
	eggs, free := b.EnemyHoldings()
	assert.Equal(t, []int{1, 132}, []int{eggs, free})
	assert.False(t, b.OvermindDown)

	b.Learn(seeing(1))
	b.Survey(seeing(1))
	eggs, free = b.EnemyHoldings()
	assert.Equal(t, []int{1, 140}, []int{eggs, free})
	assert.True(t, b.OvermindDown)

	b.Learn(seeing(2, standing(4, tremulous.AcidTube, 900)))
	assert.False(t, b.OvermindDown, "a working tube shows that there is a new overmind")
}

func TestEachPowerGridIsABase(t *testing.T) {
	b := intel.New(0)
	assert.False(t, b.Lacks(tremulous.Armoury), "nothing is known yet")
	b.Learn(seeing(0, standing(1, tremulous.Turret, 3400), standing(2, tremulous.Repeater, 3000), standing(3, tremulous.Reactor, 0), standing(4, tremulous.Turret, 900)))
	assert.True(t, b.Lacks(tremulous.Armoury))
	for x, want := range map[float64]intel.Place{-400: {Base: 3}, 1300: {Base: 3}, 1500: {Base: 3, Distance: 200}, 2500: {Base: 2, Distance: 100}, 3700: {Base: 2}} {
		assert.Equal(t, want, b.Locate(geom.Vec3{X: x}, 400), x)
	}
}

func TestAnAliensHealthIsEstimatedFromItsCries(t *testing.T) {
	b, o := intel.New(0), seeing(0)
	o.Aliens = []tremulous.Alien{{ID: 7, Class: tremulous.Dragoon, Pain: 50}}
	b.Learn(o)
	assert.InDelta(t, 0.25, b.Alien(7).Health(2), 1e-9)
	assert.InDelta(t, 0.55, b.Alien(7).Health(12), 1e-9)
	_, dragoons := b.Heavies()
	assert.Equal(t, 1, dragoons)

	o.Aliens, o.Deaths = nil, []int{7}
	b.Learn(o)
	_, dragoons = b.Heavies()
	assert.Zero(t, dragoons)
}

func TestChatAsksForAnEscortInPlainWords(t *testing.T) {
	for text, asks := range map[string]bool{
		"escort": true, "ESCORT ME PLS": true, "need an escort!": true, "someone cover me": true, "come with me": true,
		"no ammo, cover me": true, "need backup": true,
		"": false, "discover me": false, "On my way.": false, "no escort": false, "I don't need an escort": false, "stop following me": false,
	} {
		b, o := intel.New(0), seeing(5)
		o.Allies, o.Chat = []tremulous.Ally{{ID: 3, Health: 100}}, []tremulous.Message{{From: 3, Text: text}}
		b.Learn(o)
		assert.Equal(t, asks, b.Request == intel.Request{Subject: 3, At: 5}, "%q", text)
	}
}

func TestAClaimLapsesWhenItsHolderFallsSilent(t *testing.T) {
	b, job := intel.New(0), intel.Job{Name: "repair"}
	b.Learn(seeing(0))
	assert.True(t, b.Claim(job, 1))
	assert.False(t, b.Claim(job, 2))
	b.Learn(seeing(1))
	assert.True(t, b.Claim(job, 2))
}

func TestSearchersStartFarFromHomeAndSpreadOut(t *testing.T) {
	b, o := intel.New(0), seeing(0)
	b.Learn(o)
	first, _ := b.NextSearch(o)
	second, _ := b.NextSearch(o)
	assert.Equal(t, []float64{4000, 2000}, []float64{first.X, second.X})
}
