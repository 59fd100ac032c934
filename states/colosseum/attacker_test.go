package colosseum_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	arena "example.com/botd/internal/arena/colosseum"
	"example.com/botd/states/colosseum"
)

type idleDefender struct{}

func (idleDefender) Act(*game.Observation, *game.Intent) {}

// raid is the record of an attacker in one match.
type raid struct {
	attacker *attackerBot
	launches []game.Launch
	released int          // the tick
	atStart  []game.Drone // the swarm on that tick
}

func (r *raid) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) {
	r.attacker.Act(obs, intent)
	r.launches = append(r.launches, intent.Launch...)
	if r.released == 0 && r.attacker.Result(0).TicksInState["release"] > 0 {
		r.released, r.atStart = obs.Tick, slices.Clone(obs.Drones)
	}
}

func unopposed(t *testing.T, seed uint64, name string, sets ...string) (*raid, arena.Outcome) {
	t.Helper()
	r := &raid{attacker: newAttacker(t, name, sets...)}
	return r, arena.Play(seed, idleDefender{}, r)
}

func (r *raid) count(class game.Class) (n int) {
	for _, launch := range r.launches {
		if launch.Class == class {
			n++
		}
	}
	return n
}

func (r *raid) bearings() (all []float64) {
	for _, launch := range r.launches {
		all = append(all, launch.Bearing)
	}
	return all
}

func TestAttackersFlyAsPublished(t *testing.T) {
	for name, want := range map[string]struct{ strikers, decoys, thirdHit int }{
		"rush":                   {30, 0, 117},
		"multi_axis":             {27, 12, 118},
		"decoy_screen":           {26, 16, 121},
		"trickle":                {15, 15, 135}, // of 24 each, had the asset lasted
		"synchronized_ring":      {30, 0, 120},
		"depth_shell_saturation": {30, 0, 185},
	} {
		r, outcome := unopposed(t, 0, name)
		assert.Equal(t, []int{want.strikers, want.decoys, want.thirdHit}, []int{r.count(game.Striker), r.count(game.Decoy), outcome.Ticks}, name)
	}
}

func TestFormationsAreReleasedOnThePublishedTick(t *testing.T) {
	for name, tick := range map[string]int{"synchronized_ring": 81, "interleaved_shell_ring": 170, "depth_shell_saturation": 162} {
		r, _ := unopposed(t, 0, name)
		assert.Equal(t, tick, r.released, name)
	}
}

func TestMultiAxisTurnsWithEachWave(t *testing.T) {
	r, _ := unopposed(t, 0, "multi_axis")
	assert.Equal(t, []float64{0, 90, 180, 270, 0, 90, 180, 270, 7, 97, 187, 277}, r.bearings()[:12])
}

func TestShellsLaunchInRadiansUnlessCorrected(t *testing.T) {
	for name, tolerance := range map[string]float64{"interleaved_shell_ring": 14, "depth_shell_saturation": 10} {
		published, _ := unopposed(t, 50, name)
		assert.Less(t, slices.Max(published.bearings()), 6.3, name)

		corrected, _ := unopposed(t, 50, name+"_corrected")
		assert.InDelta(t, 12, corrected.bearings()[1]-corrected.bearings()[0], 1e-9, name)
		assert.Less(t, corrected.released, published.released, name)
		require.Len(t, corrected.atStart, 30, name)
		var centre geom.Vec
		for _, drone := range corrected.atStart {
			centre = centre.Add(drone.Pos.Scale(1.0 / 30))
		}
		assert.Less(t, centre.Len(), tolerance, "%s surrounds the asset", name)
	}
}

func TestTrickleTakesItsBearingsFromTheSeed(t *testing.T) {
	first, _ := unopposed(t, 1, "trickle")
	again, _ := unopposed(t, 1, "trickle")
	other, _ := unopposed(t, 2, "trickle")
	assert.Equal(t, first.bearings(), again.bearings())
	assert.NotEqual(t, first.bearings(), other.bearings())
}

func TestDronesShareSlotsWhenThereAreTooFew(t *testing.T) {
	r, _ := unopposed(t, 0, "synchronized_ring", "formation.slots=3", "ready.tolerance=0", "ready.deadline=200")
	require.Len(t, r.atStart, 30)
	for _, drone := range r.atStart {
		assert.InDelta(t, 190, drone.Pos.Len(), 3*game.DroneSpeed)
	}
}

func TestEmptyListsAreRefused(t *testing.T) {
	for _, param := range []string{"launch.bearings", "formation.radii"} {
		_, err := colosseum.NewAttacker(bot.Options{Personality: load(t, "rush", param+"=[]")})
		assert.ErrorContains(t, err, param+" is empty")
	}
}
