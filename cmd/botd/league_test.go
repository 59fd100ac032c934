package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/league"
)

func leagueJSON[T any](t *testing.T, line string) (result T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(ok(t, strings.Fields(line+" --json")...)), &result))
	return result
}

func leagueFolder(t *testing.T) {
	t.Helper()
	folder(t, map[string]string{
		"bots/plain.yaml":      "extends: colosseum/by-the-book",
		"bots/unarmed.yaml":    "extends: plain\ngun.range: 0\nlayers.first_margin: 150",
		"bots/swarm.yaml":      "extends: colosseum/trickle",
		"bots/plain_test.yaml": "character: plain\ncases: []",
		"own.yaml":             "chart: own\nstates: {idle: }",
	})
}

func TestCompareIsTheSameForAnyNumberOfWorkers(t *testing.T) {
	for _, line := range []string{
		"compare by-the-book warden --matches 3",
		"compare robocode/by-the-book rammer --matches 2 --rounds 1",
	} {
		one := leagueJSON[league.Comparison](t, line+" --workers 1")
		assert.Equal(t, one, leagueJSON[league.Comparison](t, line+" --workers 3"))
		assert.NotEmpty(t, one.A.Rows)
	}
}

func TestCompareSetMakesB(t *testing.T) {
	c := leagueJSON[league.Comparison](t, "compare colosseum/by-the-book --set gun.range=0 --matches 3")
	assert.Equal(t, "gun.range=0", c.B.Name)
	assert.Positive(t, c.A.Figures["gun_kills"])
	assert.Zero(t, c.B.Figures["gun_kills"])
}

func TestLadderTakesOnlyAFoldersPlayers(t *testing.T) {
	leagueFolder(t)
	out := ok(t, "ladder", "bots", "--matches=6", "--csv")
	assert.Regexp(t, `^rank,name,.*\n1,plain,.*\n2,unarmed,.*\n$`, out)

	require.NoError(t, os.WriteFile("bots/broken.yaml", []byte("extends: plain\ngun.rnge: 1"), 0o600))
	r := botd(t, "ladder", "bots")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "broken.yaml:2:1")
}

func TestTuneExtendsAShippedCharacter(t *testing.T) {
	leagueFolder(t)
	result := leagueJSON[league.Tuned](t, "tune by-the-book --against trickle --param gun.* --generations 1 --trials 1 --matches 2")
	assert.False(t, result.Improved, "two matches cannot show a gain")
	assert.True(t, leagueJSON[league.Comparison](t, "compare by-the-book "+result.Out+" --matches 2").Identical)
}

func TestLeagueUsage(t *testing.T) {
	leagueFolder(t)
	for line, want := range map[string]string{
		"compare warden":                         "two characters, or one and --set",
		"compare warden warden --matches 0":      "--matches must be above 0",
		"compare warden warden --confidence 95":  "from 0.5 to 0.999",
		"compare warden warden --engine classic": "colosseum has no --engine",
		"compare warden warden --nats=":          "--nats needs a URL",
		"compare warden warden --":               "must be followed by a command",
		"compare own.yaml own.yaml":              "own is not a built-in game",
		"compare warden warden --game chess":     `not of the game "chess"`,
		"ladder bots --csv --json":               "choose --csv or --json",
		"tune warden --population 2":             "population must be from 4",
		"worker":                                 "--nats needs a URL",
		"worker --game own":                      "go together",
	} {
		r := botd(t, strings.Fields(line)...)
		assert.Equal(t, 2, r.status, line)
		assert.Contains(t, r.err, want)
	}
}
