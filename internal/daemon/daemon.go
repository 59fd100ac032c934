package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/botd/bot"
	"example.com/botd/internal/metrics"
)

// Config is what a daemon needs besides its lineup.
type Config struct {
	Log     hclog.Logger
	Metrics *metrics.Set
	// Watch, if not nil, gives the [bot.Options] Watch for a new bot on a server. Left is called once
	// the daemon has done with such a bot. Both are called from any goroutine.
	Watch func(server string) func(*bot.Core)
	Left  func(*bot.Core)
}

// pace is how long a daemon waits for things.
type pace struct {
	firstRetry, slowestRetry time.Duration
	spacing                  time.Duration // between two attempts on one server
	steady                   time.Duration // a connection that lasts this long starts the backoff afresh
	afterRefusal             time.Duration // the server's own settings may be what is mended
	hung                     time.Duration // a tick that takes longer is given up
	farewell                 time.Duration // for leaving a game
}

// Daemon keeps the bots of a lineup on their servers.
type Daemon struct {
	Config
	pace               pace
	phases             *prometheus.GaugeVec
	reconnects, missed *prometheus.CounterVec
	refusals           chan error
	running            sync.WaitGroup

	mu     sync.Mutex
	halls  map[string]*hall // by label
	closed bool
}

// hall is a server with the bots that are on it.
type hall struct {
	booking Booking
	server  Server
	door    turnstile
	bots    map[string]*supervisor // by name
}

// turnstile lets bots at a server one at a time. Tank Royale's list of bots can miss one of two that join at once.
type turnstile struct {
	mu   sync.Mutex
	free time.Time
}

// queue takes the next turn, and returns how far off that is.
func (t *turnstile) queue(spacing time.Duration) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	wait := max(0, time.Until(t.free))
	t.free = time.Now().Add(wait + spacing)
	return wait
}

// New returns a daemon with no bots.
func New(config Config) *Daemon {
	m := config.Metrics
	return &Daemon{
		Config: config,
		pace: pace{
			firstRetry: 250 * time.Millisecond, slowestRetry: 10 * time.Second, spacing: 50 * time.Millisecond, steady: 2 * time.Second,
			afterRefusal: time.Minute, hung: 10 * time.Second, farewell: 3 * time.Second,
		},
		phases:     m.Gauge("connections", "Bots in each phase of their connection.", "server", "phase"),
		reconnects: m.Counter("reconnects_total", "Attempts to connect after a bot's first.", "server"),
		missed:     m.Counter("missed_ticks_total", "Ticks that a bot did not answer in time.", "server"),
		refusals:   make(chan error, 1),
	}
}

// apply makes the running bots those of a lineup. One that keeps its server and its name
// stays connected, and takes up its personality before its next tick.
func (d *Daemon) apply(next *lineup) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		next = &lineup{}
	}
	old := d.halls
	d.halls = make(map[string]*hall, len(next.venues))
	for _, v := range next.venues {
		h := old[v.label()]
		if h != nil && *h.booking.URL == *v.URL && maps.Equal(h.booking.Options, v.Options) {
			delete(old, v.label())
		} else {
			server, err := v.Link.Open(v.URL, v.Options)
			if err != nil { // it opened a moment ago, when the lineup was loaded
				d.Log.Error("cannot prepare the server", "server", v.label(), "error", err)
				continue
			}
			h = &hall{booking: v.Booking, server: server}
		}
		d.halls[v.label()] = h
		d.fill(h, v)
	}
	for _, h := range old {
		d.fill(h, venue{})
	}
}

func (d *Daemon) fill(h *hall, v venue) {
	old := h.bots
	h.bots = make(map[string]*supervisor, len(v.members))
	for _, m := range v.members {
		s := old[m.name]
		if delete(old, m.name); s != nil {
			s.update(m.personality, v.Secret)
		} else {
			var ctx context.Context
			s = d.newSupervisor(h, m, v.Secret)
			ctx, s.stop = context.WithCancel(context.Background())
			d.running.Go(func() { s.run(ctx) })
		}
		h.bots[m.name] = s
	}
	for _, s := range old {
		s.stop()
	}
}

// Close has every bot leave its game, and waits until they have. No reload brings them back.
func (d *Daemon) Close() {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	d.apply(&lineup{})
	d.running.Wait()
}

// Ready returns nil if every bot is on its server, and otherwise says which are not.
func (d *Daemon) Ready() error {
	var absent []string
	d.each(func(s *supervisor) {
		if !s.life.connected() {
			absent = append(absent, fmt.Sprintf("%s on %s: %s", s.name, s.label, s.life.phase()))
		}
	})
	if len(absent) == 0 {
		return nil
	}
	slices.Sort(absent)
	return errors.New(strings.Join(absent, "\n"))
}

// Hopeless yields a server's reason once every bot has been refused, and none has ever played.
func (d *Daemon) Hopeless() <-chan error { return d.refusals }

func (d *Daemon) noteRefusal(reason error) {
	hope := false
	d.each(func(s *supervisor) { hope = cmp.Or(hope, s.life.phase() != refused, s.played.Load()) })
	if !hope {
		select {
		case d.refusals <- reason:
		default:
		}
	}
}

func (d *Daemon) each(visit func(*supervisor)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, h := range d.halls {
		for _, s := range h.bots {
			visit(s)
		}
	}
}
