// Package recording keeps what bots saw and decided at every tick: in memory for the
// live page, and in a file that [Open] reads back. It knows no particular game.
//
// A bot only appends a few bytes to its own [Track]. Compressing, writing and
// forgetting happen on another goroutine, and readers work on a [Reel], so neither a
// slow disk nor a slow browser holds a bot up.
package recording

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/scene"
)

const (
	// flushEvery is the most play that a crash can lose.
	flushEvery = 500 * time.Millisecond
	// LiveMemory is how many bytes of the latest ticks are kept for the live page.
	LiveMemory = 256 << 20
	// maxBacklog is the memory at which a recording gives up on a file that takes nothing.
	maxBacklog = 1 << 30
	// maxDeparted is how many bots that have gone stay on the live page.
	maxDeparted = 200
)

var errOverrun = errors.New("the recording stopped early, because its file could not keep up")

// Options say where a recording goes.
type Options struct {
	Title  string
	Path   string // of the file; empty for none
	Limit  int64  // if not 0, the most bytes in the file and its predecessor together
	Memory int    // bytes of ticks to keep for readers
	Log    hclog.Logger
}

// Recording is the tracks of some bots. It is safe for concurrent use.
type Recording struct {
	Title string
	// Flaw says why a file was not read to a proper end, and is nil if it was.
	Flaw error

	mu      sync.Mutex
	tracks  []*Track
	byCore  map[*bot.Core]*Track
	nextID  int
	outcome string
	live    bool

	held    atomic.Int64 // bytes of sealed chunks
	overrun atomic.Bool

	// The background goroutine's own, until done is closed.
	options    Options
	file       *fileWriter
	err        error
	stop, done chan struct{}
}

// Start begins a recording, which must be closed.
func Start(options Options) (*Recording, error) {
	r := &Recording{
		Title: options.Title, byCore: map[*bot.Core]*Track{}, live: true,
		options: options, stop: make(chan struct{}), done: make(chan struct{}),
	}
	if options.Path != "" {
		var err error
		if r.file, err = createFile(options); err != nil {
			return nil, fmt.Errorf("cannot record: %w", err)
		}
	}
	go r.run()
	return r, nil
}

// Add starts a track without a picture. Bots of one group share a world and its clock.
func (r *Recording) Add(group, name string) *Track {
	r.mu.Lock()
	defer r.mu.Unlock()
	track := &Track{ID: r.nextID, Group: group, Name: name, recording: r}
	r.tracks, r.nextID = append(r.tracks, track), r.nextID+1
	return track
}

// Watch returns a function for [bot.Options] that records each bot it is given.
// painterFor returns nil for a bot whose game has no picture.
func (r *Recording) Watch(group string, painterFor func(*bot.Core) scene.Painter) func(*bot.Core) {
	return func(c *bot.Core) {
		track := r.Add(group, c.Name())
		track.painter = painterFor(c)
		c.Observe(bot.Observer{
			Began: func() { track.Before(c.Personality(), c.Instance()) },
			Ticked: func() {
				if c.Ticks() == 1 {
					r.align(track)
				}
				track.After(c.Facts(), c.Events(), c.Fired())
			},
		})
		r.mu.Lock()
		defer r.mu.Unlock()
		r.byCore[c] = track
	}
}

// align places a bot that joins late, with a clock that starts afresh, after what its group has played.
func (r *Recording) align(track *Track) {
	if track.instance == nil {
		return
	}
	now, _ := track.instance.Now()
	lag := 0.0
	for _, other := range r.Tracks() {
		if other.Group != track.Group {
			continue
		}
		reel := other.Reel()
		if first, end := reel.Span(); first < end {
			lag = max(lag, reel.Time(end-1)+reel.lag-now)
		}
	}
	track.mu.Lock()
	defer track.mu.Unlock()
	track.lag = lag
}

// Leave closes the track of a watched bot.
func (r *Recording) Leave(c *bot.Core) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if track := r.byCore[c]; track != nil {
		track.Close()
		delete(r.byCore, c)
	}
}

// Tracks returns the tracks in order of ID. The caller must not change the list.
func (r *Recording) Tracks() []*Track {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tracks
}

// Labels returns the names by which [Recording.Find] knows tracks: the bot's, and NAME#2 and so on for its namesakes.
func Labels(tracks []*Track) []string {
	labels, seen := make([]string, len(tracks)), map[string]int{}
	for i, track := range tracks {
		seen[track.Name]++
		if labels[i] = track.Name; seen[track.Name] > 1 {
			labels[i] = fmt.Sprintf("%s#%d", track.Name, seen[track.Name])
		}
	}
	return labels
}

// Find returns the track with a label.
func (r *Recording) Find(label string) (*Track, error) {
	tracks := r.Tracks()
	labels := Labels(tracks)
	i := fsm.IndexOf(labels, label)
	if i < 0 {
		return nil, fsm.Unknown("bot", label, labels)
	}
	return tracks[i], nil
}

// Status returns how the match ended, if that is known, and whether ticks may still come.
func (r *Recording) Status() (outcome string, live bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.outcome, r.live
}

// Close finishes the file, once the bots have stopped, and returns what went wrong
// with it at any time. What is in memory can still be read.
func (r *Recording) Close(outcome string) error {
	r.mu.Lock()
	wasLive := r.live
	if r.live = false; wasLive {
		r.outcome = outcome
		close(r.stop)
	}
	r.mu.Unlock()
	<-r.done
	return r.err
}

func (r *Recording) hold(bytes int) {
	if r.held.Add(int64(bytes)) > maxBacklog && r.options.Path != "" {
		r.overrun.Store(true)
	}
}

func (r *Recording) run() {
	defer close(r.done)
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			if r.drain(); r.err != nil && r.options.Log != nil {
				r.options.Log.Error("the bots play on unrecorded", "error", r.err)
				r.options.Log = nil
			}
		case <-r.stop:
			if r.drain(); r.file != nil {
				outcome, _ := r.Status()
				r.fail(r.file.close(outcome))
			}
			return
		}
	}
}

func (r *Recording) fail(err error) {
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("cannot record: %w", err)
	}
}

// drain writes out the new ticks, and frees those that nobody needs.
func (r *Recording) drain() {
	tracks := r.Tracks()
	var departed []*Track // found first, so that their last ticks are written
	for _, track := range tracks {
		if track.Closed() {
			departed = append(departed, track)
		}
	}
	if r.file != nil {
		if err := r.file.write(tracks); err != nil {
			r.fail(err)
			r.file.abandon()
			r.file = nil
		}
	}
	if r.overrun.Load() {
		r.fail(errOverrun)
	}
	for _, track := range tracks {
		written := math.MaxInt
		if r.file != nil {
			written = r.file.written(track)
		}
		track.forget(written, r.options.Memory/len(tracks))
	}
	if r.options.Memory > 0 {
		departed = departed[:max(0, len(departed)-maxDeparted)]
	}
	r.remove(departed)
}

func (r *Recording) remove(departed []*Track) {
	if len(departed) == 0 {
		return
	}
	gone := make(map[*Track]bool, len(departed))
	for _, track := range departed {
		gone[track] = true
		if track.forget(math.MaxInt, 0); r.file != nil {
			delete(r.file.progress, track)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tracks = slices.DeleteFunc(slices.Clone(r.tracks), func(track *Track) bool { return gone[track] })
}
