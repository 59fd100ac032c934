package colosseum_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	game "example.com/botd/games/colosseum"
	arena "example.com/botd/internal/arena/colosseum"
	"example.com/botd/personality"
	"example.com/botd/states/colosseum"
)

type (
	defenderBot = bot.Bot[game.Observation, game.Intent, colosseum.DefenderFacts]
	attackerBot = bot.Bot[game.AttackerObservation, game.AttackerIntent, colosseum.AttackerFacts]
)

var library = personality.Library{Game: "colosseum"}

func load(t testing.TB, name string, sets ...string) *personality.Personality {
	t.Helper()
	p, err := library.Load(name, sets...)
	require.NoError(t, err)
	return p
}

func newDefender(t testing.TB, name string, sets ...string) *defenderBot {
	t.Helper()
	b, err := colosseum.NewDefender(bot.Options{Personality: load(t, name, sets...)})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, b.Err()) })
	return b
}

func newAttacker(t testing.TB, name string, sets ...string) *attackerBot {
	t.Helper()
	b, err := colosseum.NewAttacker(bot.Options{Personality: load(t, name, sets...)})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, b.Err()) })
	return b
}

func decide(defender game.Player, obs *game.Observation) *game.Intent {
	intent := &game.Intent{}
	defender.Act(obs, intent)
	return intent
}

// series plays seeds 0, 1, 2 and so on.
func series(matches uint64, defender game.Player, attacker game.Attacker) *arena.Tally {
	tally := &arena.Tally{}
	for seed := range matches {
		tally.Add(arena.Play(seed, defender, attacker))
	}
	return tally
}

// recorder keeps what its defender sees.
type recorder struct {
	defender game.Player
	seen     []game.Observation
}

func (r *recorder) Act(obs *game.Observation, intent *game.Intent) {
	kept := *obs
	kept.Tracks, kept.Interceptors = slices.Clone(obs.Tracks), slices.Clone(obs.Interceptors)
	r.seen = append(r.seen, kept)
	r.defender.Act(obs, intent)
}

// observations returns what a character sees in one match against each of a few attackers.
func observations(t testing.TB, character string) []game.Observation {
	t.Helper()
	r := &recorder{defender: newDefender(t, character)}
	for _, attacker := range []string{"multi_axis", "synchronized_ring", "depth_shell_saturation"} {
		arena.Play(1, r, newAttacker(t, attacker))
	}
	return r.seen
}

func replay(defender game.Player, seen []game.Observation, intent *game.Intent) {
	for i := range seen {
		intent.Clear()
		defender.Act(&seen[i], intent)
	}
}

func benchmarkDecisions(b *testing.B, character string, seen []game.Observation) {
	b.Helper()
	defender, intent := newDefender(b, character), &game.Intent{}
	replay(defender, seen, intent)
	b.ReportAllocs()
	for b.Loop() {
		replay(defender, seen, intent)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(seen)), "ns/decision")
}
