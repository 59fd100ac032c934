package reload

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/metrics"
)

// rig watches one file, which is broken if it is empty or has "broken" in it.
type rig struct {
	*Watcher
	t        *testing.T
	path     string
	progress progress
	reading  func() // runs in the middle of a load

	mu        sync.Mutex
	committed []string
}

func newRig(t *testing.T, path string, dirs ...string) *rig {
	r := &rig{t: t, path: path, reading: func() {}}
	r.Watcher = New(r.loadFile, dirs, hclog.NewNullLogger(), metrics.New())
	r.quiet, r.wary, r.recheck = 0, time.Hour, time.Hour
	r.First().Commit()
	return r
}

func (r *rig) loadFile() Outcome {
	data, _ := os.ReadFile(r.path)
	if r.reading(); len(data) == 0 || strings.Contains(string(data), "broken") {
		return Outcome{Files: []string{r.path}, Err: errors.New("broken")}
	}
	return Outcome{Files: []string{r.path}, Commit: func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.committed = append(r.committed, string(data))
	}}
}

func (r *rig) history() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.committed
}

// poll does what a notification would lead to, and returns all that has been committed.
func (r *rig) poll() []string {
	for range 3 { // a reading that finds other files to matter is made again
		r.advance(&r.progress)
	}
	return r.history()
}

func (r *rig) start() (hangups chan os.Signal) {
	r.quiet = 5 * time.Millisecond
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	hangups = make(chan os.Signal)
	running.Go(func() { r.Run(ctx, hangups) })
	r.t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return hangups
}

func (r *rig) await(want ...string) {
	r.t.Helper()
	require.EventuallyWithT(r.t, func(t *assert.CollectT) { assert.Equal(t, want, r.history()) }, time.Minute, 2*time.Millisecond)
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestSavesInPlaceAndByRenameAreNoticed(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "one")
	r := newRig(t, path)
	r.start()
	write(t, path, "two")
	r.await("one", "two")
	require.NoError(t, os.Rename(write(t, path+"~", "three"), path))
	r.await("one", "two", "three")
	require.NoError(t, os.Rename(path, path+".bak"))
	write(t, path, "four")
	r.await("one", "two", "three", "four")
}

func TestSwappedSymlinksAreNoticed(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need privileges")
	}
	for name, path := range map[string]string{"a mounted config map": "a.yaml", "a link above the folder": "..data/a.yaml"} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			mount := func(version string) {
				write(t, filepath.Join(dir, version, "a.yaml"), version)
				require.NoError(t, os.Symlink(version, filepath.Join(dir, "..next")))
				require.NoError(t, os.Rename(filepath.Join(dir, "..next"), filepath.Join(dir, "..data")))
			}
			mount("one")
			require.NoError(t, os.Symlink("..data/a.yaml", filepath.Join(dir, "a.yaml")))
			r := newRig(t, filepath.Join(dir, path))
			r.recheck = 10 * time.Millisecond
			r.start()
			mount("two")
			r.await("one", "two")
			mount("three")
			r.await("one", "two", "three")
		})
	}
}

func TestHangUpReloadsUnchangedFiles(t *testing.T) {
	r := newRig(t, write(t, filepath.Join(t.TempDir(), "a.yaml"), "one"))
	r.start() <- syscall.SIGHUP
	r.await("one", "one")
}

func TestOnlyChangesReload(t *testing.T) {
	dir := t.TempDir()
	path := write(t, filepath.Join(dir, "a.yaml"), "one")
	r := newRig(t, path, dir)
	write(t, path, "one")
	write(t, filepath.Join(dir, "notes.txt"), "unrelated")
	assert.Equal(t, []string{"one"}, r.poll())
	write(t, filepath.Join(dir, "deeper", "new.yaml"), "a new character")
	assert.Equal(t, []string{"one", "one"}, r.poll())
}

func TestBrokenFileIsReportedOnceAndChangesNothing(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "one")
	r := newRig(t, path)
	for i, spoil := range []func(){
		func() { write(t, path, "broken") }, func() { write(t, path, "") }, func() { require.NoError(t, os.Remove(path)) },
	} {
		spoil()
		assert.Equal(t, []string{"one"}, r.poll())
		assert.InDelta(t, i+1, testutil.ToFloat64(r.results.WithLabelValues("error")), 0)
	}
	write(t, path, "mended")
	assert.Equal(t, []string{"one", "mended"}, r.poll())
}

func TestFileThatLooksCutShortWaitsLonger(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "a: 1\nb: 25\n")
	r := newRig(t, path)
	for _, half := range []string{"a: 1\n", "a: 7\nb: 2", "a: 1\nb: 2"} {
		write(t, path, half)
		assert.Len(t, r.poll(), 1)
	}
	r.wary = 0 // it has stayed so, and so was meant
	assert.Equal(t, []string{"a: 1\nb: 25\n", "a: 1\nb: 2"}, r.poll())
}

func TestFileThatIsStillOpenWaits(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells")
	}
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "one")
	r := newRig(t, path)
	file, err := os.Create(path)
	require.NoError(t, err)
	_, err = file.WriteString("a valid half")
	require.NoError(t, err)
	assert.Equal(t, []string{"one"}, r.poll())
	_, err = file.WriteString(" and the rest")
	require.NoError(t, errors.Join(err, file.Close()))
	assert.Equal(t, []string{"one", "a valid half and the rest"}, r.poll())
}

func TestReadingThatRacesWithASaveIsThrownAway(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "one")
	r := newRig(t, path)
	write(t, path, "half")
	r.reading = sync.OnceFunc(func() { write(t, path, "whole") })
	assert.Equal(t, []string{"one", "whole"}, r.poll())
}

func TestNewNeighbourMayCureAMistake(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.yaml"), "one")
	r := newRig(t, path)
	write(t, path, "broken")
	r.poll()
	write(t, filepath.Join(filepath.Dir(path), "parent.yaml"), "the missing parent")
	r.poll()
	assert.InDelta(t, 2, testutil.ToFloat64(r.results.WithLabelValues("error")), 0, "it was read again")
}
