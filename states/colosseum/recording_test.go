package colosseum_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/internal/reference"
)

// recordedTick is one tick of the league's own defender, in the game's JSON.
type recordedTick struct {
	Match int
	Obs   struct {
		Tick, Stock, Ammo int
		Asset             struct{ HP int }
		Tracks            []struct {
			ID       game.ID
			Pos, Vel [2]float64
			Cls      string
		}
		Interceptors []struct {
			ID, Target game.ID
			Pos        [2]float64
			Age        int
		}
	}
	Action action
}

type action struct {
	Intercept []game.ID
	Retarget  map[game.ID]game.ID
	Gun       game.ID
}

func actionOf(intent *game.Intent) action {
	a := action{Intercept: append([]game.ID{}, intent.Launch...), Retarget: map[game.ID]game.ID{}, Gun: intent.Gun}
	for _, order := range intent.Retarget {
		a.Retarget[order.Interceptor] = order.Target
	}
	return a
}

func (r *recordedTick) observation() game.Observation {
	vec := func(v [2]float64) geom.Vec { return geom.Vec{X: v[0], Y: v[1]} }
	classes := map[string]game.Class{"striker": game.Striker, "decoy": game.Decoy}
	obs := game.Observation{Tick: r.Obs.Tick, HP: r.Obs.Asset.HP, Stock: r.Obs.Stock, Ammo: r.Obs.Ammo}
	for _, t := range r.Obs.Tracks {
		obs.Tracks = append(obs.Tracks, game.Track{ID: t.ID, Pos: vec(t.Pos), Vel: vec(t.Vel), Class: classes[t.Cls]})
	}
	for _, it := range r.Obs.Interceptors {
		obs.Interceptors = append(obs.Interceptors, game.Interceptor{ID: it.ID, Target: it.Target, Pos: vec(it.Pos), Age: it.Age})
	}
	return obs
}

func readRecording(t testing.TB) (ticks []recordedTick) {
	t.Helper()
	for _, line := range reference.Lines(t, reference.Path(t, "colosseum/seed-defender-decisions.jsonl.gz")) {
		var tick recordedTick
		require.NoError(t, json.Unmarshal(line, &tick))
		ticks = append(ticks, tick)
	}
	require.NotEmpty(t, ticks)
	return ticks
}

func TestReferenceByTheBookRepeatsEveryRecordedDecision(t *testing.T) {
	ticks, defender := readRecording(t), newDefender(t, "by-the-book")
	active := 0
	for _, tick := range ticks {
		obs := tick.observation()
		intent := decide(defender, &obs)
		require.Equal(t, tick.Action, actionOf(intent), "match %d, tick %d", tick.Match, obs.Tick)
		if len(intent.Launch)+len(intent.Retarget) > 0 || intent.Gun != game.None {
			active++
		}
	}
	assert.Positive(t, active)
	t.Logf("%d decisions agree, %d of them active", len(ticks), active)
}

// BenchmarkReferenceDecision times a whole tick of the bot on the recorded observations.
func BenchmarkReferenceDecision(b *testing.B) {
	var observations []game.Observation
	for _, tick := range readRecording(b) {
		observations = append(observations, tick.observation())
	}
	benchmarkDecisions(b, "by-the-book", observations)
}
