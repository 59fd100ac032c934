package recording_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/recording/rectest"
)

const patience = time.Minute

func tempPath(t *testing.T) string { return filepath.Join(t.TempDir(), "bots.rec") }

func open(t *testing.T, path string) *recording.Recording {
	t.Helper()
	rec, err := recording.Open(path)
	require.NoError(t, err)
	return rec
}

// requireFaithful compares every tick of a reel with what the bot did, and returns their span.
func requireFaithful(t *testing.T, b *rectest.Bot, reel recording.Reel) (first, end int) {
	t.Helper()
	cursor := reel.Cursor()
	first, end = reel.Span()
	for tick := first; tick < end; tick++ {
		require.NoError(t, cursor.Seek(tick))
		want := b.Steps[tick]
		same := cursor.Time == want.Time && slices.Equal(cursor.Facts, want.Facts) && slices.Equal(cursor.Events, want.Events) &&
			slices.Equal(cursor.Fired, want.Fired) && slices.Equal(reel.State(tick), want.State) &&
			(tick == 0 || slices.Equal(cursor.Before().LeafNames(), b.Steps[tick-1].State))
		if !same {
			require.Failf(t, "ticks differ", "tick %d is %+v, not %+v", tick, *cursor.Tick, want)
		}
	}
	return first, end
}

func TestFileHasEveryTickAndPersonality(t *testing.T) {
	path := tempPath(t)
	rec := rectest.Start(t, path)
	a, b := rectest.Add(rec, "guard", rectest.Sentry(t)), rectest.Add(rec, "guard", rectest.Sentry(t))
	a.Wander(1, 700)
	a.Reload(rectest.Sentry(t, "courage=1"))
	a.Wander(2, 600)
	b.Facts[rectest.Distance] = math.Inf(1)
	b.Hold(3)
	require.NoError(t, rec.Close("nobody came"))

	read := open(t, path)
	outcome, live := read.Status()
	assert.Equal(t, []any{"a drill", "nobody came", false, nil}, []any{read.Title, outcome, live, read.Flaw})
	for label, want := range map[string]*rectest.Bot{"Guard": a, "guard#2": b} {
		track, err := read.Find(label)
		require.NoError(t, err)
		first, end := requireFaithful(t, want, track.Reel())
		assert.Equal(t, [2]int{0, len(want.Steps)}, [2]int{first, end})
	}
	reel := read.Tracks()[0].Reel()
	assert.Equal(t, 3.0, reel.Personality(699).Machine.Params()[0].Value.Number)
	assert.Equal(t, 1.0, reel.Personality(700).Machine.Params()[0].Value.Number)
	assert.Equal(t, []int{0, 700}, []int{reel.Since(699), reel.Since(1299)})
	assert.Equal(t, a.Personality.Path, reel.Personality(700).Path)
	assert.EqualError(t, reel.Cursor().Seek(1300), "there is no tick 1300; this bot has ticks 0 to 1299")
	_, err := read.Find("gard")
	assert.ErrorContains(t, err, `did you mean "guard"?`)
}

func TestMovesInBothDirections(t *testing.T) {
	b := rectest.Add(rectest.Start(t, ""), "guard", rectest.Sentry(t))
	b.Wander(1, 1200)
	var want, got []int
	for tick, step := range b.Steps {
		if len(step.Fired) > 0 {
			want = append(want, tick)
		}
	}
	for move := range b.Track.Reel().MovesUpTo(600) {
		got = slices.Insert(got, 0, move.Tick)
	}
	for move := range b.Track.Reel().MovesAfter(600) {
		got = append(got, move.Tick)
	}
	assert.Equal(t, want, got)
}

func TestCutFileOpensUpToTheCut(t *testing.T) {
	path := tempPath(t)
	rec := rectest.Start(t, path)
	bots := []*rectest.Bot{rectest.Add(rec, "a", rectest.Sentry(t)), rectest.Add(rec, "b", rectest.Sentry(t))}
	for seed := range uint64(16) {
		bots[seed%2].Wander(seed, 500)
	}
	require.NoError(t, rec.Close(""))
	whole, err := os.ReadFile(path)
	require.NoError(t, err)

	const slack = 0.25 // of the ticks, for the block that the cut is in
	for _, share := range []float64{0.4, 0.7, 0.9999} {
		for _, tail := range [][]byte{nil, make([]byte, 4096)} { // a file system may leave zeros
			require.NoError(t, os.WriteFile(path, slices.Concat(whole[:int(share*float64(len(whole)))], tail), 0o600))
			read := open(t, path)
			require.Error(t, read.Flaw)
			for i, track := range read.Tracks() {
				_, end := requireFaithful(t, bots[i], track.Reel())
				assert.Greater(t, float64(end), (share-slack)*4000)
			}
			assert.Len(t, read.Tracks(), 2)
		}
	}
}

func TestTicksReachTheFileWhileBotsPlay(t *testing.T) {
	path := tempPath(t)
	b := rectest.Add(rectest.Start(t, path), "guard", rectest.Sentry(t))
	for seed := range uint64(2) {
		b.Wander(seed, 10)
		require.Eventually(t, func() bool {
			read, err := recording.Open(path)
			return err == nil && read.Tracks()[0].Reel().Has(len(b.Steps)-1) == nil
		}, patience, 20*time.Millisecond)
	}
	read := open(t, path)
	assert.ErrorIs(t, read.Flaw, recording.ErrCut)
	requireFaithful(t, b, read.Tracks()[0].Reel())
}

func TestLimitKeepsTheLatestTicks(t *testing.T) {
	const limit = 200_000
	path := tempPath(t)
	play := func(ticks int) *rectest.Bot {
		rec, err := recording.Start(recording.Options{Path: path, Limit: limit})
		require.NoError(t, err)
		b := rectest.Add(rec, "guard", rectest.Sentry(t))
		b.Wander(1, ticks)
		require.NoError(t, rec.Close(""))
		return b
	}
	b, size := play(30_000), int64(0)
	for _, name := range []string{path, recording.Predecessor(path)} {
		info, err := os.Stat(name)
		require.NoError(t, err)
		size += info.Size()
	}
	assert.LessOrEqual(t, size, int64(limit))
	oldFirst, oldEnd := requireFaithful(t, b, open(t, recording.Predecessor(path)).Tracks()[0].Reel())
	first, end := requireFaithful(t, b, open(t, path).Tracks()[0].Reel())
	assert.Positive(t, oldFirst)
	assert.GreaterOrEqual(t, oldEnd, first, "no tick is lost between the files")
	assert.Equal(t, 30_000, end)

	play(5)
	assert.NoError(t, open(t, recording.Predecessor(path)).Tracks()[0].Reel().Has(end-1), "a restart keeps the last run")
}

func TestNothingIsOverwrittenInVain(t *testing.T) {
	p := rectest.Sentry(t)
	_, err := recording.Start(recording.Options{Path: p.Path})
	assert.ErrorContains(t, err, "exists and is not a recording")
	_, err = recording.Start(recording.Options{Path: filepath.Join(t.TempDir(), "missing", "bots.rec")})
	assert.ErrorIs(t, err, os.ErrNotExist)

	path := tempPath(t)
	for _, ticks := range []int{2000, 3, 0} {
		rec := rectest.Start(t, path)
		rectest.Add(rec, "guard", p).Wander(1, ticks)
		require.NoError(t, rec.Close(""))
	}
	read := open(t, path)
	_, end := read.Tracks()[0].Reel().Span()
	assert.Equal(t, 3, end, "a run without a tick leaves the last recording")
	assert.NoError(t, read.Flaw)
}

func TestFullDiskIsReported(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("no /dev/full")
	}
	rec, err := recording.Start(recording.Options{Path: "/dev/full"})
	require.NoError(t, err)
	rectest.Add(rec, "guard", rectest.Sentry(t)).Wander(1, 10)
	assert.ErrorContains(t, rec.Close(""), "no space left")
}

func TestOtherFilesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "the file is empty",
		"chart: sentry\n":          "not a recording",
		"botd recording 2\n":       "version 2 is not known; this build reads version 1",
		"botd recording 1\n":       "cut off",
		"botd recording 1\nnoise.": "no tick before that",
	} {
		path := tempPath(t)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		_, err := recording.Open(path)
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, path)
	}
}

func TestLiveMemoryIsBounded(t *testing.T) {
	rec, err := recording.Start(recording.Options{Memory: 100_000})
	require.NoError(t, err)
	p := rectest.Sentry(t)
	b := rectest.Add(rec, "guard", p)
	var playing sync.WaitGroup
	playing.Go(func() { b.Wander(1, 10_000) })
	for range 100 { // for the race detector
		reel := b.Track.Reel()
		if first, end := reel.Span(); first < end {
			require.NoError(t, reel.Cursor().Seek(end-1))
		}
		time.Sleep(100 * time.Microsecond)
	}
	playing.Wait()
	require.NoError(t, rec.Close(""))
	first, end := requireFaithful(t, b, b.Track.Reel())
	assert.Greater(t, first, 5000)
	assert.Less(t, first, 9000)
	assert.Equal(t, 10_000, end)
}

func TestDepartedBotsAreWrittenAndThenForgotten(t *testing.T) {
	path, p := tempPath(t), rectest.Sentry(t)
	rec := rectest.Start(t, path)
	for range 250 {
		b := rectest.Add(rec, "guard", p)
		b.Hold(2)
		b.Track.Close()
	}
	require.NoError(t, rec.Close(""))
	assert.Len(t, rec.Tracks(), 200)
	assert.Len(t, open(t, path).Tracks(), 250)
}

func TestRecordingATickDoesNotAllocate(t *testing.T) {
	p := rectest.Sentry(t)
	track, in, facts := rectest.Start(t, "").Add("", "guard"), p.Machine.New(), p.Machine.NewFacts()
	assert.Zero(t, testing.AllocsPerRun(5000, func() {
		facts[rectest.Distance]++
		track.Before(p, in)
		_ = in.Step(0, facts)
		track.After(facts, []fsm.EventID{1}, nil)
	}))
}

// The sample is of "botd play colosseum --against rush", and must open in every later release.
func TestVersion1Opens(t *testing.T) {
	read := open(t, "testdata/version1.rec")
	require.NoError(t, read.Flaw)
	assert.Equal(t, []string{"warden", "rush"}, recording.Labels(read.Tracks()))
	cursor := read.Tracks()[0].Reel().Cursor()
	require.NoError(t, cursor.Seek(100))
	assert.Equal(t, "colosseum/warden", cursor.Personality.ID)
	assert.Equal(t, 101.0, cursor.Time)
	assert.Equal(t, fsm.Facts{29, 29, 0, 0, 0, 20, 0}, cursor.Facts)
	assert.Equal(t, []string{"holding_fire"}, cursor.Before().LeafNames())
	assert.Equal(t, []int32{13, 4, 0, 0, 2857, -117}, cursor.Shapes[len(cursor.Shapes)-6:], "the gun's shot")
}
