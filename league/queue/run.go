package queue

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"example.com/botd/internal/report"
	"example.com/botd/league"
)

// window is how many jobs of one run are in the queue at once, and so how many cores it can keep busy.
const window = 2048

// run is one batch on its way through the queue.
type run struct {
	*Queue
	batch   league.Batch
	subject string
	packer  packer
	sent    int
	oldest  int          // no earlier job is waited for
	waiting map[int]bool // sent and not yet played
	heard   time.Time    // from any worker
	warned  bool
}

// Run has workers play a batch. It waits for them, and for the server, until ctx ends.
func (q *Queue) Run(ctx context.Context, batch league.Batch) error {
	id := rand.Text()
	r := &run{Queue: q, batch: batch, subject: jobsPrefix + q.pool + "." + id, packer: packer{}, waiting: map[int]bool{}, heard: time.Now()}
	notes := make(chan *nats.Msg, 4*window)
	subscription, err := q.conn.ChanSubscribe(runsPrefix+id, notes)
	if err != nil {
		return err
	}
	defer r.withdraw(ctx, subscription)
	pulse := time.NewTicker(q.config.Patience / 10)
	defer pulse.Stop()
	for err == nil && (r.sent < batch.Size || len(r.waiting) > 0) {
		if r.hasRoom() && len(notes) == 0 && ctx.Err() == nil {
			r.waiting[r.sent] = true
			err = r.send(r.sent, q.conn.Publish)
			r.sent++
			continue
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case message := <-notes:
			err = r.hear(message)
		case <-pulse.C:
			if time.Since(r.heard) > q.config.Patience/10 {
				err = r.revive(ctx)
			}
		}
	}
	return err
}

// hasRoom also keeps a run from going far past a lost job, since later outcomes wait in memory for it.
func (r *run) hasRoom() bool {
	for r.oldest < r.sent && !r.waiting[r.oldest] {
		r.oldest++
	}
	return r.sent < r.batch.Size && len(r.waiting) < window && r.sent-r.oldest < 16*window
}

// send fails only for a job that can never be sent. What an outage loses, revive finds.
func (r *run) send(number int, publish func(subject string, data []byte) error) error {
	data, err := r.packer.pack(ticket{Build: r.config.Build, Game: r.batch.Game.Info().Name, Number: number}, r.batch.Job(number))
	if err != nil {
		return err
	}
	err = publish(r.subject, data)
	if _, refused := errors.AsType[*jetstream.APIError](err); refused || errors.Is(err, nats.ErrMaxPayload) {
		return fmt.Errorf("the NATS server refuses a job of %d bytes: %w", len(data), err)
	}
	return nil
}

func (r *run) hear(message *nats.Msg) (err error) {
	var n note
	if json.Unmarshal(message.Data, &n) == nil && r.waiting[n.Number] {
		r.heard, r.warned = time.Now(), false
		switch {
		case n.Error != "":
			err = &league.MatchError{Job: r.batch.Job(n.Number), Err: fmt.Errorf("on worker %s: %s", report.Text(n.Worker), report.Text(n.Error))}
		case n.Outcome != nil:
			delete(r.waiting, n.Number)
			err = r.batch.Done(n.Number, *n.Outcome)
		}
	}
	var reply []byte
	if r.waiting[n.Number] {
		reply = []byte(wanted)
	}
	_ = message.Respond(reply) // a worker that hears nothing asks again
	return err
}

// revive looks into a silence. If the queue has none of the jobs that are waited for, they are sent again.
func (r *run) revive(ctx context.Context) error {
	if !r.conn.IsConnected() {
		return r.closed()
	}
	stream, err := r.stream(ctx)
	var info *jetstream.StreamInfo
	if err == nil {
		info, err = stream.Info(ctx, jetstream.WithSubjectFilter(r.subject))
	}
	if err != nil {
		r.config.Log.Debug("looking at the queue", "error", err)
		return nil
	}
	if info.State.Subjects[r.subject] > 0 {
		r.warnIfUnserved(ctx, stream)
		return nil
	}
	r.config.Log.Debug("sending lost jobs again", "count", len(r.waiting))
	// The first is sent for a receipt, which tells of a server that is out of space.
	publish := func(subject string, data []byte) error {
		_, err := r.js.Publish(ctx, subject, data)
		return err
	}
	for _, number := range slices.Sorted(maps.Keys(r.waiting)) {
		if err := r.send(number, publish); err != nil {
			return err
		}
		publish = r.conn.Publish
	}
	return nil
}

func (r *run) warnIfUnserved(ctx context.Context, stream jetstream.Stream) {
	if r.warned || time.Since(r.heard) < r.config.Patience/2 {
		return
	}
	var others []string
	for info := range stream.ListConsumers(ctx).Info() {
		switch active := info.NumWaiting+info.NumAckPending > 0; {
		case active && info.Name == r.pool:
			return
		case active:
			others = append(others, info.Config.Description)
		}
	}
	r.warned = true
	r.config.Log.Warn("waiting for a worker", "needed", r.describe(), "other_workers", others)
}

func (q *Queue) describe() string { return q.config.Name + " of build " + q.config.Build }

// withdraw clears a stopped run's jobs away. Any that it misses are dropped by workers, or expire.
func (r *run) withdraw(ctx context.Context, subscription *nats.Subscription) {
	_ = subscription.Unsubscribe()
	if len(r.waiting) == 0 || !r.conn.IsConnected() {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if stream, err := r.js.Stream(ctx, streamName); err == nil {
		_ = stream.Purge(ctx, jetstream.WithPurgeSubject(r.subject))
	}
}
