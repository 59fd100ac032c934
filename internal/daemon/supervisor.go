package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/botd/bot"
	"example.com/botd/internal/link"
	"example.com/botd/personality"
)

// supervisor keeps one bot on its server, whatever becomes of the bot or the server.
type supervisor struct {
	daemon      *Daemon
	server      Server
	door        *turnstile
	name, label string
	log         hclog.Logger
	life        *lifecycle
	stop        context.CancelFunc
	updated     chan struct{}
	played      atomic.Bool

	mu          sync.Mutex
	personality *personality.Personality
	secret      string
	seat        *watchedSeat // nil before the first connection, and after a crash
}

// crashError is a failure after which the bot's memory cannot be trusted.
type crashError struct{ error }

func (d *Daemon) newSupervisor(h *hall, m member, secret string) *supervisor {
	label := h.booking.label()
	log := d.Log.With("bot", m.name, "server", label)
	return &supervisor{
		daemon: d, server: h.server, door: &h.door, name: m.name, label: label, log: log, personality: m.personality, secret: secret,
		life:    newLifecycle(log, d.phases.MustCurryWith(prometheus.Labels{"server": label})),
		updated: make(chan struct{}, 1),
	}
}

// update takes a personality for the next tick, and a secret for the next connection.
func (s *supervisor) update(p *personality.Personality, secret string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.personality, s.secret = p, secret; s.seat != nil {
		s.seat.Bot.Reload(p)
	}
	select {
	case s.updated <- struct{}{}:
	default:
	}
}

func (s *supervisor) run(ctx context.Context) {
	defer s.life.enter(stopped)
	defer s.unseat()
	pace, reconnects := s.daemon.pace, s.daemon.reconnects.WithLabelValues(s.label)
	retry := backoff.ExponentialBackOff{InitialInterval: pace.firstRetry, MaxInterval: pace.slowestRetry, Multiplier: 1.5, RandomizationFactor: 0.5}
	for lastFailure := ""; ; reconnects.Inc() {
		s.life.enter(connecting)
		if !pause(ctx, s.door.queue(pace.spacing), nil) {
			return
		}
		began := time.Now()
		err := s.attempt(ctx)
		if ctx.Err() != nil {
			return
		}
		if s.life.connected() && time.Since(began) >= pace.steady {
			retry.Reset()
			lastFailure = ""
		}
		wait, wake := s.fail(err, retry.NextBackOff(), err.Error() != lastFailure)
		if lastFailure = err.Error(); !pause(ctx, wait, wake) {
			return
		}
	}
}

// pause reports false if the context ends first.
func pause(ctx context.Context, wait time.Duration, wake <-chan struct{}) bool {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(wait):
	}
	return ctx.Err() == nil
}

// fail deals with the end of a connection, and says how long to wait and what cuts that short.
// A failure that is no news is logged softly, since a server may be down for days.
func (s *supervisor) fail(err error, wait time.Duration, news bool) (_ time.Duration, wake <-chan struct{}) {
	level, message, phase := hclog.Warn, "cannot connect", backingOff
	if s.life.connected() {
		message = "disconnected"
	}
	if _, crashed := errors.AsType[crashError](err); crashed {
		level, message = hclog.Error, "crashed, and will start afresh"
		s.daemon.Metrics.Panics.Inc()
		s.unseat()
	} else if _, final := errors.AsType[*link.RefusedError](err); final {
		level, message, phase = hclog.Error, "refused", refused
		wait, wake = wait+s.daemon.pace.afterRefusal, s.updated
		defer s.daemon.noteRefusal(fmt.Errorf("%s: %w", s.label, err))
	}
	if !news {
		level = hclog.Debug
	}
	s.life.enter(phase)
	s.log.Log(level, message, "error", err, "retry_in", wait.Round(time.Millisecond).String())
	return wait, wake
}

// attempt makes one connection, and returns why it ended. The link runs on a goroutine
// of its own, which is abandoned if it hangs.
func (s *supervisor) attempt(parent context.Context) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				s.log.Error("panic", "cause", fmt.Sprint(cause), "stack", string(debug.Stack()))
				ended <- crashError{fmt.Errorf("panic: %v", cause)}
			}
		}()
		ended <- cmp.Or(s.connect(ctx), errors.New("the server closed the connection"))
	}()
	pace := s.daemon.pace
	watchdog := time.NewTicker(pace.hung / 4)
	defer watchdog.Stop()
	for {
		select {
		case err := <-ended:
			return err
		case <-watchdog.C:
			if s.hung() {
				return crashError{fmt.Errorf("a tick has taken more than %v", pace.hung)}
			}
		case <-parent.Done():
			select {
			case err := <-ended:
				return err
			case <-time.After(pace.farewell):
				s.log.Warn("did not leave its game in time")
				return parent.Err()
			}
		}
	}
}

func (s *supervisor) connect(ctx context.Context) error {
	seat, secret, err := s.takeSeat(ctx)
	if err != nil {
		return err
	}
	missed := s.daemon.missed.WithLabelValues(s.label)
	return seat.Connect(ctx, link.Session{
		Name: s.name, Secret: secret, Log: s.log,
		Missed: func(ticks int) { missed.Add(float64(max(ticks, 0))) },
		Report: func(phase link.Phase) {
			if ctx.Err() == nil { // else another connection may have taken over
				s.played.CompareAndSwap(false, phase == link.Playing)
				s.life.enter(string(phase))
			}
		},
	})
}

// takeSeat makes the bot if there is none. That is the game's code, so it runs without the lock.
func (s *supervisor) takeSeat(ctx context.Context) (Seat, string, error) {
	select {
	case <-s.updated: // this attempt has the update
	default:
	}
	s.mu.Lock()
	seat, p, secret := s.seat, s.personality, s.secret
	s.mu.Unlock()
	if seat != nil {
		return seat.Seat, secret, nil
	}
	options := bot.Options{Name: s.name, Personality: p}
	if s.daemon.Watch != nil {
		options.Watch = s.daemon.Watch(s.label)
	}
	fresh, err := s.server.Seat(options)
	if err != nil {
		return Seat{}, "", err
	}
	s.mu.Lock()
	if s.seat = watch(fresh, s.log, s.daemon.Metrics); s.personality != p {
		fresh.Bot.Reload(s.personality)
	}
	s.mu.Unlock()
	if ctx.Err() != nil { // the supervisor may be gone
		s.unseat()
	}
	return fresh, secret, ctx.Err()
}

func (s *supervisor) hung() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seat != nil && s.seat.tickAge() > s.daemon.pace.hung
}

func (s *supervisor) unseat() {
	s.mu.Lock()
	seat := s.seat
	s.seat = nil
	s.mu.Unlock()
	if seat == nil {
		return
	}
	if seat.retire(); s.daemon.Left != nil {
		s.daemon.Left(seat.Bot)
	}
}
