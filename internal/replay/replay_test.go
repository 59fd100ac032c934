package replay

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording/rectest"
	"example.com/botd/personality"
)

// ambushed is a sentry that sees an enemy from tick 10 to tick 29, and so chases from tick 13.
func ambushed(t *testing.T, sets ...string) *rectest.Bot {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t, sets...))
	b.Hold(10)
	b.Facts[rectest.EnemySeen] = 1
	b.Hold(20)
	b.Facts[rectest.EnemySeen] = 0
	b.Hold(20)
	return b
}

func explainAt(t *testing.T, b *rectest.Bot, tick int) Moment {
	t.Helper()
	cursor := b.Track.Reel().Cursor()
	require.NoError(t, cursor.Seek(tick))
	moment, err := Explain(cursor)
	require.NoError(t, err)
	return moment
}

func row(m Moment, name string) fsm.RowAccount {
	return m.Rows[slices.IndexFunc(m.Rows, func(row fsm.RowAccount) bool { return row.Name == name })]
}

func with(sets ...string) Alternative {
	return func(p *personality.Personality) (*personality.Personality, error) { return p.With(sets...) }
}

func TestExplainSeesTimersAtTheTick(t *testing.T) {
	b := ambushed(t)
	assert.Equal(t, "has held for 0.2 of reaction (0.3)", row(explainAt(t, b, 12), "spotted").Why)
	moment := explainAt(t, b, 13)
	assert.Equal(t, []Taken{{"spotted", []string{"chase"}, "enemy_seen and nerve (4) >= courage (3), for reaction (0.3)"}}, moment.Taken)
	assert.Equal(t, [][]string{{"patrol", "quiet"}, {"chase", "quiet"}}, [][]string{moment.State, moment.After})
}

func TestExplanationsAgreeWithWhatHappened(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t))
	b.Wander(3, 1500)
	for tick, step := range b.Steps {
		moment := explainAt(t, b, tick)
		require.Equal(t, step.State, moment.After)
		require.Len(t, moment.Taken, len(step.Fired))
		var firing, fired []string
		for _, row := range moment.Rows {
			if row.Verdict == fsm.Fires {
				firing = append(firing, row.Name)
			}
		}
		for _, taken := range moment.Taken {
			fired = append(fired, taken.Row)
		}
		require.ElementsMatch(t, fired, firing, "tick %d", tick)
	}
}

func TestPlotsHaveTermsAndThresholds(t *testing.T) {
	b := ambushed(t)
	b.Reload(rectest.Sentry(t, "courage=5", "nerve.fit=1"))
	b.Facts[rectest.Weapon] = 1
	b.Hold(1)
	plots, err := Plots(b.Track.Reel(), []int{0, 50})
	require.NoError(t, err)
	got := map[string][]float64{}
	for _, series := range slices.Concat([]Series{plots[0].Total}, plots[0].Terms, plots[0].Thresholds) {
		got[series.Name] = []float64{series.Values[0].Number, series.Values[1].Number}
	}
	assert.Equal(t, map[string][]float64{"nerve": {4, 3}, "armed": {0, 2}, "fit": {4, 1}, "courage": {3, 5}}, got)
}

func TestCompare(t *testing.T) {
	patrol, chase := []string{"patrol", "quiet"}, []string{"chase", "quiet"}
	for set, want := range map[string][]Difference{
		"courage=2":    {},
		"courage=5":    {{13, 13, 1.3, patrol, chase, patrol, "spotted needs nerve (4) >= courage (5)"}},
		"reaction=0.5": {{13, 13, 1.3, patrol, chase, patrol, "spotted has held for 0.3 of reaction (0.5)"}},
		"reaction=0.1": {{11, 12, 1.1, patrol, patrol, chase, "spotted: enemy_seen and nerve (4) >= courage (3), for reaction (0.1)"}},
	} {
		got, err := Compare(t.Context(), ambushed(t).Track.Reel(), with(set), 5)
		require.NoError(t, err)
		assert.Equal(t, want, got, set)
	}
}

// The recorded bot's guard never holds, so only the other has a timer running.
func TestOtherKeepsItsOwnTimers(t *testing.T) {
	reel := ambushed(t, "courage=9").Track.Reel()
	got, err := Compare(t.Context(), reel, with("courage=3"), 5)
	require.NoError(t, err)
	require.Len(t, got, 1)
	assert.Equal(t, [2]int{13, 29}, [2]int{got[0].Tick, got[0].Through})
	for tick, want := range map[int]fsm.Verdict{9: fsm.Blocked, 12: fsm.Waiting, 20: fsm.Fires} {
		moment, err := ExplainOther(t.Context(), reel, with("courage=3"), tick)
		require.NoError(t, err)
		assert.Equal(t, want, row(moment, "spotted").Verdict, tick)
	}
}

func TestBotNeverDiffersFromItself(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t))
	b.Wander(1, 1500)
	earlier := b.Instance.Snapshot(b.Facts)
	b.Wander(2, 100)
	b.Instance, b.Facts, _ = b.Personality.Machine.Restore(earlier)
	b.Wander(3, 500)
	b.Reload(rectest.Sentry(t, "shift=2"))
	b.Wander(4, 500)
	got, err := Compare(t.Context(), b.Track.Reel(), with(), 5)
	require.NoError(t, err)
	assert.Empty(t, got)

	got, err = Compare(t.Context(), b.Track.Reel(), with("reaction=0"), 3)
	require.NoError(t, err)
	assert.Len(t, got, 3)
}

func TestCompareGoesByNames(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t))
	b.Wander(1, 500)
	text, err := os.ReadFile(b.Personality.Path)
	require.NoError(t, err)
	shuffled := strings.NewReplacer("facts:\n", "facts:\n  wind: number\n", "[fists, rifle]", "[rifle, bow, fists]", "[died, spawned]", "[spawned, died]").Replace(string(text))
	path := filepath.Join(t.TempDir(), "sentry.yaml")
	require.NoError(t, os.WriteFile(path, []byte(shuffled), 0o600))
	load := func(ref string) Alternative {
		return func(*personality.Personality) (*personality.Personality, error) { return personality.Load(ref) }
	}
	got, err := Compare(t.Context(), b.Track.Reel(), load(path), 5)
	require.NoError(t, err)
	assert.Empty(t, got)

	_, err = Compare(t.Context(), b.Track.Reel(), load("tremulous/soldier"), 5)
	assert.EqualError(t, err, "tremulous/soldier has the chart tremulous, but the bot was recorded with sentry")
}
