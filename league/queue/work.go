package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/league"
)

// attempts is how often a match may fail before its run is told, since the fault may be one machine's.
const attempts = 3

type worker struct {
	*Queue
	unpacker
	name  string
	games []bot.Game
}

// Work plays the queue's matches until ctx ends, as many at a time as there are slots
// or, for 0, cores. It then hands back those that are unfinished, and returns nil.
func (q *Queue) Work(ctx context.Context, slots int, games ...bot.Game) error {
	host, _ := os.Hostname() // only a label
	w := &worker{Queue: q, name: fmt.Sprintf("%s/%d", host, os.Getpid()), games: games}
	if _, err := w.join(ctx); err != nil {
		return fmt.Errorf("joining the NATS queue: %w", err)
	}
	slots = cmp.Or(max(slots, 0), runtime.GOMAXPROCS(0))
	q.config.Log.Info("waiting for matches", "playing", q.describe(), "at_a_time", slots)
	group, ctx := errgroup.WithContext(ctx)
	for range slots {
		group.Go(func() error { return w.serve(ctx) })
	}
	return group.Wait()
}

func (w *worker) join(ctx context.Context) (jetstream.Consumer, error) {
	stream, err := w.stream(ctx)
	if err != nil {
		return nil, err
	}
	return stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: w.pool, Description: w.describe(), FilterSubject: jobsPrefix + w.pool + ".*",
		AckWait: w.config.Patience, MaxAckPending: -1, MaxWaiting: 16 * window, InactiveThreshold: abandonedAfter,
	})
}

// serve joins anew whenever no job comes, since a server that restarts may have forgotten the queue.
func (w *worker) serve(ctx context.Context) error {
	for ctx.Err() == nil {
		if err := w.closed(); err != nil {
			return err
		}
		consumer, err := w.join(ctx)
		for err == nil {
			var message jetstream.Msg
			wait, cancel := context.WithTimeout(ctx, w.config.Patience/2)
			message, err = consumer.Next(jetstream.FetchContext(wait))
			if cancel(); err == nil {
				w.handle(ctx, message)
			}
		}
		w.pause(ctx)
	}
	return nil
}

func (w *worker) pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(w.config.Patience / 100):
	}
}

// handle need not know whether its answers to the server arrive: a job without one is delivered again.
func (w *worker) handle(ctx context.Context, message jetstream.Msg) {
	var t ticket
	if err := json.Unmarshal(message.Data(), &t); err != nil {
		w.config.Log.Warn("dropped a job that cannot be read", "error", err)
		_ = message.Term()
		return
	}
	defer w.keepClaim(message)()
	subject := message.Subject()
	run, n := runsPrefix+subject[strings.LastIndexByte(subject, '.')+1:], note{Number: t.Number, Worker: w.name}
	if !w.tell(ctx, run, n, 0) {
		settle(ctx, message)
		return
	}
	outcome, err := w.play(ctx, t)
	if n.Outcome = &outcome; err != nil && ctx.Err() == nil {
		w.config.Log.Warn("a match failed", "error", err)
		if about, _ := message.Metadata(); about != nil && about.NumDelivered < attempts {
			_ = message.NakWithDelay(w.config.Patience / 100)
			return
		}
		n.Outcome, n.Error = nil, cmp.Or(errors.Unwrap(err), err).Error() // the run knows which match it was
	}
	// After an outage the run may take longer to come back than this worker did.
	w.tell(ctx, run, n, 20)
	w.config.Log.Debug("played", "game", t.Game, "seed", t.Seed, "merit", outcome.Merit)
	settle(ctx, message)
}

func settle(ctx context.Context, message jetstream.Msg) {
	if ctx.Err() != nil {
		_ = message.Nak()
	} else {
		_ = message.Ack()
	}
}

// keepClaim tells the server that the job is in hand, until the function that it returns is called.
func (w *worker) keepClaim(message jetstream.Msg) (release func()) {
	released := make(chan struct{})
	go func() {
		for pulse := time.Tick(w.config.Patience / 5); ; {
			select {
			case <-released:
				return
			case <-pulse:
				_ = message.InProgress()
			}
		}
	}()
	return func() { close(released) }
}

// tell reports whether the run still wants the job. It waits out an outage, but takes
// a run to be gone that has failed to answer once more than retries.
func (w *worker) tell(ctx context.Context, run string, n note, retries int) bool {
	data, err := json.Marshal(n)
	for err == nil && retries >= 0 && ctx.Err() == nil && !w.conn.IsClosed() {
		if w.conn.IsConnected() {
			wait, cancel := context.WithTimeout(ctx, w.config.Patience/2)
			reply, failure := w.conn.RequestWithContext(wait, run, data)
			if cancel(); failure == nil {
				return string(reply.Data) == wanted
			}
			if retries--; retries < 0 && errors.Is(failure, nats.ErrNoResponders) {
				break // at once, since a dead run may have left many jobs
			}
		}
		w.pause(ctx)
	}
	return false
}

func (w *worker) play(ctx context.Context, t ticket) (_ league.Outcome, err error) {
	defer func() {
		if panicked := recover(); panicked != nil { // or the job would go on to end every worker
			err = fmt.Errorf("the game panicked: %v", panicked)
		}
	}()
	if t.Build != w.config.Build {
		return league.Outcome{}, fmt.Errorf("the job is for build %.80q, and this is %s", t.Build, w.config.Build)
	}
	for _, game := range w.games {
		if fsm.Fold(game.Info().Name) != fsm.Fold(t.Game) {
			continue
		}
		job, err := w.unpack(t)
		if err != nil {
			return league.Outcome{}, err
		}
		return job.Play(ctx, game, w.config.Log)
	}
	return league.Outcome{}, fmt.Errorf("it does not play %.80q", t.Game)
}
