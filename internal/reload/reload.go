// Package reload loads a set of files again whenever they have changed and come to rest.
package reload

import (
	"context"
	"maps"
	"os"
	"strings"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/botd/internal/metrics"
)

// Outcome is one reading of the files. Reading changes nothing, since it is thrown
// away if they turn out to have changed meanwhile.
type Outcome struct {
	Files  []string // what was read or looked for
	Commit func()   // puts what was read in force; nil if nothing can be
	Err    error    // mistakes, which may leave a part to commit
}

// Watcher follows the files that its load function reads.
type Watcher struct {
	load    func() Outcome
	dirs    []string
	log     hclog.Logger
	results *prometheus.CounterVec

	quiet   time.Duration // how long the files must stay the same
	wary    time.Duration // the same, for a file that looks cut short
	recheck time.Duration // for what no notification tells: a swapped link above a folder, or a network mount

	files   []string
	failed  bool     // the last reading had a mistake
	tried   contents // at the last reading
	trusted contents // at the last reading without a mistake
}

// New returns a watcher of the files that load reads, and of all YAML files in and below dirs.
func New(load func() Outcome, dirs []string, log hclog.Logger, set *metrics.Set) *Watcher {
	return &Watcher{
		load: load, dirs: dirs, log: log,
		results: set.Counter("reloads_total", "Reloads, by whether the files had mistakes.", "result"),
		quiet:   100 * time.Millisecond, wary: 2 * time.Second, recheck: time.Second,
	}
}

// First makes the first reading, which the caller commits.
func (w *Watcher) First() Outcome {
	outcome, _ := w.read(nil)
	if outcome.Commit == nil {
		return outcome
	}
	// Only now is it known which files to compare before and after.
	outcome, _ = w.read(w.look())
	return outcome
}

// read loads the files, and reports whether they are still as they were before.
func (w *Watcher) read(before contents) (_ Outcome, steady bool) {
	outcome := w.load()
	w.files, w.failed = outcome.Files, outcome.Err != nil
	if steady = maps.Equal(before, w.look()); steady {
		if w.tried = before; outcome.Err == nil {
			w.trusted = before
		}
	}
	return outcome, steady
}

// Run reloads after each change and each hang-up, until the context ends.
func (w *Watcher) Run(ctx context.Context, hangups <-chan os.Signal) {
	var p progress
	var notices notifier
	defer notices.close()
	timer := time.NewTimer(0)
	for due := time.Now(); ; {
		select {
		case <-ctx.Done():
			return
		case <-timer.C:
			wait := w.advance(&p)
			notices.follow(p.last, w.dirs)
			due = time.Now().Add(wait)
			timer.Reset(wait)
			continue
		case <-hangups:
			p.forced = true
		case event := <-notices.events:
			if p.last.unconcerned(event) {
				continue
			}
		case err := <-notices.errors:
			w.log.Debug("notice of a change may have been lost", "error", err)
		}
		if soon := w.quiet / 2; time.Until(due) > soon {
			due = time.Now().Add(soon)
			timer.Reset(soon)
		}
	}
}

// progress is a change on its way to being loaded.
type progress struct {
	last   contents
	since  time.Time // when the files became as in last
	held   time.Time // the change that was last reported as held up by a writer
	forced bool      // load even if nothing differs, and trust a file that looks cut short
}

// advance looks at the files, reloads if it is time to, and says when to look again.
func (w *Watcher) advance(p *progress) time.Duration {
	began := time.Now()
	now := w.look()
	if !maps.Equal(now, p.last) {
		p.last, p.since = now, time.Now()
	}
	if !p.forced && maps.Equal(now, w.tried) {
		return max(w.recheck, 20*time.Since(began)) // a huge folder must not take much of a core
	}
	rest := w.quiet
	if !p.forced && now.cutShortOf(w.trusted) {
		rest = w.wary
	}
	if wait := rest - time.Since(p.since); wait > 0 {
		return wait
	}
	for path, content := range now {
		if content != w.tried[path] && beingWritten(path) {
			if time.Since(p.since) > w.wary && !p.held.Equal(p.since) {
				p.held = p.since
				w.log.Warn("not reloaded until its writer closes it", "file", path)
			}
			return w.quiet
		}
	}
	outcome, steady := w.read(now)
	if !steady {
		return 0
	}
	p.forced = false
	w.settle(outcome)
	return w.recheck
}

func (w *Watcher) settle(outcome Outcome) {
	if outcome.Commit != nil {
		outcome.Commit()
	}
	if outcome.Err == nil {
		w.results.WithLabelValues("ok").Inc()
		w.log.Info("reloaded")
		return
	}
	w.results.WithLabelValues("error").Inc()
	LogMistakes(w.log, "not reloaded", outcome.Err)
}

// LogMistakes gives each mistake in err, which may be nil, a line of its own.
func LogMistakes(log hclog.Logger, message string, err error) {
	if err == nil {
		return
	}
	for mistake := range strings.SplitSeq(err.Error(), "\n") {
		log.Error(message, "error", mistake)
	}
}
