package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type ran struct {
	status   int
	out, err string
}

func botd(t *testing.T, args ...string) ran {
	var out, messages strings.Builder
	status := execute(t.Context(), args, strings.NewReader(""), &out, &messages)
	return ran{status, out.String(), messages.String()}
}

// ok returns the output of a command that must succeed.
func ok(t *testing.T, args ...string) string {
	t.Helper()
	r := botd(t, args...)
	require.Zero(t, r.status, "botd %s\n%s%s", strings.Join(args, " "), r.out, r.err)
	return r.out
}

func okJSON[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	require.NoError(t, json.Unmarshal([]byte(ok(t, append(args, "--json")...)), &result))
	return result
}

// folder moves the test to a new folder that holds the files.
func folder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func TestWrongUsageExitsWith2(t *testing.T) {
	for line, want := range map[string]string{
		"plya":                                 "Did you mean this?\n\tplay",
		"play":                                 "play needs a game",
		"play tremolous":                       `did you mean "tremulous"`,
		"play tremulous --engine classic":      "tremulous has no --engine",
		"play robocode --engine modern":        "unknown engine",
		"play robocode --rounds 0":             "--rounds must be 1 or more",
		"play robocode --seed x":               "invalid argument",
		"list chess":                           "unknown game",
		"show soldier --set rush.threshold":    "expected KEY=VALUE",
		"show soldier --set rush.treshold=1":   `did you mean "rush.threshold"`,
		"show soldier novice":                  `unexpected argument "novice"`,
		"explain soldier --state cmap":         `--state: unknown state "cmap"; did you mean "camp"`,
		"explain soldier --fact health=2":      "allowed: 0 to 1",
		"explain soldier --fact aim.error=2":   "is a parameter, not a fact",
		"graph soldier --format png":           "unknown format",
		"graph soldier -o soldier.yaml":        "not of a YAML file",
		"test . --min-coverage 101":            "from 0 to 100",
		"test a_test.yaml --junit b_test.yaml": "not of a YAML file",
	} {
		r := botd(t, strings.Fields(line)...)
		assert.Equal(t, 2, r.status, line)
		assert.Contains(t, r.err, want, line)
		assert.Empty(t, r.out, line)
	}
}

func TestFailuresExitWith1(t *testing.T) {
	folder(t, nil)
	for line, want := range map[string]string{
		"show soldeir":                     `did you mean "soldier"`,
		"show by-the-book":                 "ambiguous; say which: colosseum/by-the-book, robocode/by-the-book, tremulous/by-the-book",
		"check gone.yaml":                  "cannot read gone.yaml",
		"check .":                          "no YAML file",
		"test .":                           "no table test",
		"list --characters gone":           "cannot read gone",
		"play robocode tremulous/soldier":  "has the chart tremulous",
		"play colosseum synchronized_ring": "has the chart colosseum-attacker",
	} {
		r := botd(t, strings.Fields(line)...)
		assert.Equal(t, 1, r.status, line)
		assert.Contains(t, r.err, want, line)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenFailsTheCommand(t *testing.T) {
	for _, line := range []string{"list", "check soldier", "show soldier --json", "graph soldier", "explain soldier", "play colosseum"} {
		var messages strings.Builder
		assert.Equal(t, 1, execute(t.Context(), strings.Fields(line), nil, fullDisk{}, &messages), line)
		assert.Contains(t, messages.String(), "no space left", line)
	}
}

func TestEveryCommandHasExamples(t *testing.T) {
	for _, group := range new(app).commands() {
		for _, command := range group {
			assert.Contains(t, ok(t, command.Name(), "--help"), "Examples:\n  ", command.Name())
		}
	}
}
