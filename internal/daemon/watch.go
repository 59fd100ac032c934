package daemon

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/metrics"
)

// watchedSeat is a seat whose bot's ticks go to the log and the metrics.
type watchedSeat struct {
	Seat
	log       hclog.Logger
	metrics   *metrics.Set
	born      time.Time
	tickBegan atomic.Int64 // nanoseconds since born; 0 between ticks
	warned    bool         // of [bot.Core.Err]

	mu      sync.Mutex // a hung bot is retired from another goroutine
	tally   *metrics.Tally
	counted []fsm.StateID
	retired bool
}

func watch(seat Seat, log hclog.Logger, set *metrics.Set) *watchedSeat {
	w := &watchedSeat{Seat: seat, log: log, metrics: set, born: time.Now()}
	w.recount(set.Tally(seat.Bot.Personality()))
	seat.Bot.Observe(bot.Observer{
		Began:  func() { w.tickBegan.Store(max(1, int64(time.Since(w.born)))) },
		Moving: w.moving, Ticked: w.ticked, Reloaded: w.reloaded,
	})
	return w
}

// tickAge is how long the present tick has taken, or 0 between ticks.
func (w *watchedSeat) tickAge() time.Duration {
	if began := w.tickBegan.Load(); began != 0 {
		return time.Since(w.born) - time.Duration(began)
	}
	return 0
}

func (w *watchedSeat) moving(row fsm.RowID) {
	if w.tally.Fired(row); w.log.IsInfo() {
		metrics.LogTransition(w.log, hclog.Info, w.Bot.Instance(), row, w.Bot.Reason(row))
	}
}

func (w *watchedSeat) ticked() {
	w.metrics.Tick.Observe(w.tickAge().Seconds())
	w.tickBegan.Store(0)
	if len(w.Bot.Fired()) > 0 {
		w.recount(w.tally)
	}
	if err := w.Bot.Err(); err != nil && !w.warned {
		w.warned = true
		w.log.Warn("the game and the chart disagree", "error", err)
	}
}

func (w *watchedSeat) reloaded(err error) {
	if err != nil {
		w.log.Error("keeps its personality", "error", err)
		return
	}
	w.recount(w.metrics.Tally(w.Bot.Personality()))
	w.log.Debug("took up its personality", "character", w.Bot.Personality().ID, "state", strings.Join(w.Bot.Instance().LeafNames(), "+"))
}

// recount moves the bot from the states in which it was counted to those that it is in.
func (w *watchedSeat) recount(tally *metrics.Tally) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count(-1)
	w.tally, w.counted = tally, slices.AppendSeq(w.counted[:0], w.Bot.Instance().Leaves())
	w.count(1)
}

// retire stops counting the bot.
func (w *watchedSeat) retire() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count(-1)
	w.retired = true
}

func (w *watchedSeat) count(change float64) {
	if w.retired {
		return
	}
	for _, state := range w.counted {
		w.tally.Add(state, change)
	}
}
