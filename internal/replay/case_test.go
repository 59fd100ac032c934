package replay

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/recording/rectest"
	"example.com/botd/personality"
	"example.com/botd/transitions/tabletest"
)

func makeCase(t *testing.T, b *rectest.Bot, tick int) Case {
	t.Helper()
	c, err := MakeCase(t.Context(), new(personality.Library), b.Track, tick)
	require.NoError(t, err, "tick %d", tick)
	return c
}

// requirePasses runs a test file as "botd test" does.
func requirePasses(t *testing.T, path string, cases int) tabletest.Report {
	t.Helper()
	suite, err := tabletest.Load(path, new(personality.Library))
	require.NoError(t, err)
	report := tabletest.Execute(suite)
	require.Len(t, report.Results, cases)
	for _, result := range report.Results {
		require.Nil(t, result.Failure, result.Name)
	}
	return report
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "moments_test.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestCaseHasOnlyTheStepsItNeeds(t *testing.T) {
	b := ambushed(t, "courage=2")
	entry := func(tick int) string { return makeCase(t, b, tick).entry("", nil) }
	assert.Equal(t, `- name: guard goes from patrol and quiet to chase and quiet at tick 13
  state: [patrol, quiet]
  set: {courage: 2}
  steps:
    - facts: {enemy_seen: true}
    - wait: 0.3
      expect: [chase, quiet]
      by: [spotted]
      expect_scores: {nerve: 4}
`, entry(13))
	assert.Equal(t, `- name: guard goes from search and quiet to patrol and quiet at tick 41
  state: [search, quiet]
  set: {courage: 2}
  wait: 1.1
  expect: [patrol, quiet]
  by: [gave_up]
  expect_scores: {nerve: 4}
`, entry(41))
}

func TestEveryMomentCanBeSavedAndPasses(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard: <1>", rectest.Sentry(t, "nerve.near={per: distance < 50, points: 1}", "nerve.fit=5"))
	b.Wander(5, 400)
	var text strings.Builder
	cases := 0
	for tick, step := range b.Steps {
		if len(step.Fired) == 0 && tick%10 != 0 {
			continue
		}
		c := makeCase(t, b, tick)
		if cases++; cases == 1 {
			text.WriteString(c.File())
		} else {
			text.WriteString(c.entry("  ", nil))
		}
		assert.LessOrEqual(t, strings.Count(c.File(), "wait:"), 12, c.File())
	}
	assert.Empty(t, requirePasses(t, write(t, text.String()), cases).Coverage[0].Never)
}

func TestCaseAfterAReloadWhileATimerRuns(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t, "reaction=5"))
	b.Facts[rectest.EnemySeen], b.Facts[rectest.Health], b.Facts[rectest.Distance] = 1, 1.5, math.Inf(1)
	b.Hold(20)
	b.Reload(rectest.Sentry(t, "reaction=2.1"))
	b.Hold(5)
	text := makeCase(t, b, 21).File()
	assert.Contains(t, text, "by: [spotted]")
	requirePasses(t, write(t, text), 1)
}

func TestCaseNeedsTheRecordedChart(t *testing.T) {
	b := ambushed(t)
	text, err := os.ReadFile(b.Personality.Path)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(b.Personality.Path, []byte(strings.ReplaceAll(string(text), "when: not enemy_seen", "when: health < 0.1")), 0o600))
	_, err = MakeCase(t.Context(), new(personality.Library), b.Track, 30)
	assert.ErrorIs(t, err, errUnreachable)

	require.NoError(t, os.Remove(b.Personality.Path))
	_, err = MakeCase(t.Context(), new(personality.Library), b.Track, 30)
	assert.ErrorContains(t, err, "--characters DIR")
}

func TestSaveAddsToAFileAsItIsWritten(t *testing.T) {
	b := ambushed(t)
	fresh := filepath.Join(filepath.Dir(b.Personality.Path), "new_test.yaml")
	require.NoError(t, makeCase(t, b, 13).Save(fresh))
	require.NoError(t, makeCase(t, b, 30).Save(fresh))
	requirePasses(t, fresh, 2)
	text, err := os.ReadFile(fresh)
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(string(text), "character: sentry.yaml\n"))

	for _, old := range []string{
		"character: tremulous/soldier\ncases:\n- {expect: dead} # no last newline",
		"\ufeffcharacter: tremulous/soldier\r\ncases:\r\n    - name: a\r\n      expect: dead\r\n\r\n# the end\r\n",
	} {
		path := write(t, old)
		require.NoError(t, makeCase(t, b, 13).Save(path))
		requirePasses(t, path, 2)
	}
	for _, old := range []string{"cases:\n  - {expect: dead}\ncharacter: tremulous/soldier\n", "cases: [{expect: dead}]\n", "extends: soldier\n", "{"} {
		path := write(t, old)
		require.Error(t, makeCase(t, b, 13).Save(path))
		kept, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, old, string(kept))
	}
}
