package league_test

import (
	"context"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/league"
	"example.com/botd/personality"
)

// formula is a game whose merit is a function of the match.
type formula struct {
	duel  bool
	merit func(bot.Match) float64
}

func (f formula) Info() bot.Info { return bot.Info{Name: "formula", Duel: f.duel} }

func (f formula) Play(_ context.Context, match bot.Match) (bot.Result, error) {
	return bot.Result{Merit: f.merit(match)}, nil
}

const dials = `
chart: dials
params:
  skill: {type: number, default: 0}
  rush.threshold: {type: number, default: 4, min: 0, max: 10, doc: When to rush}
  rush.party: {type: integer, default: 1, min: 1, max: 6}
  rush.shout: {type: bool, default: false}
  rush.style: {type: choice, of: [quiet, loud], default: quiet}
  rusher: {type: fraction, default: 0.5}
  weights: {type: numbers, default: [1, 1], min: 0, max: 5}
  guns:
    type: group
    fields: {power: {type: number, default: 1, min: 0.1, max: 3}}
    default: {main: {power: 2}}
scores:
  nerve: {always: {per: "1", points: 3}}
states: {idle: }
`

// inFolder moves the test to an empty folder with dials.yaml and a personality of it, base.yaml.
func inFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "dials.yaml", dials)
	write(t, "base.yaml", "chart: dials.yaml\n")
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o750))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func load(t testing.TB, ref string, sets ...string) *personality.Personality {
	t.Helper()
	p, err := personality.Load(ref, sets...)
	require.NoError(t, err)
	return p
}

func named(t *testing.T, name string, sets ...string) *personality.Personality {
	t.Helper()
	p := *load(t, "base.yaml", sets...)
	p.Name, p.Path = name, ""
	return &p
}

func miner(t testing.TB, name string) *personality.Personality {
	t.Helper()
	return load(t, "../examples/mine/"+name+".yaml")
}

func value(p *personality.Personality, name string) float64 {
	for _, decl := range p.Machine.Params().Flat() {
		if decl.Name == name {
			return decl.Value.Number
		}
	}
	panic(name)
}

// ownDice differ between players of different names, even on one seed.
func ownDice(match bot.Match) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(match.Players[0].Name))
	return rand.New(rand.NewPCG(match.Seed, hash.Sum64()))
}

func printed(t *testing.T, writeTo func(io.Writer) error) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, writeTo(&text))
	return text.String()
}

// backwards is a runner that plays the last job first.
type backwards struct{}

func (backwards) Run(ctx context.Context, batch league.Batch) error {
	for i := batch.Size - 1; i >= 0; i-- {
		outcome, err := batch.Job(i).Play(ctx, batch.Game, nil)
		if err == nil {
			err = batch.Done(i, outcome)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func runners() []league.Runner {
	return []league.Runner{league.Local{Workers: 1}, league.Local{Workers: 7}, backwards{}}
}
