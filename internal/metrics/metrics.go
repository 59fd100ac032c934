// Package metrics holds the Prometheus figures and the log line that the daemon and the sidecar have in common.
package metrics

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// Set is the metrics of one process.
type Set struct {
	Tick   prometheus.Histogram
	Panics prometheus.Counter

	registry    *prometheus.Registry
	bots        *prometheus.GaugeVec
	transitions *prometheus.CounterVec
}

// New returns a set in which nothing has been counted.
func New() *Set {
	s := &Set{registry: prometheus.NewRegistry()}
	s.registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	s.Tick = promauto.With(s.registry).NewHistogram(prometheus.HistogramOpts{
		Namespace: "botd", Name: "tick_seconds", Help: "Time taken by one bot's tick or, in the sidecar, by one step request.",
		Buckets: prometheus.ExponentialBuckets(16e-6, 2, 16),
	})
	s.Panics = s.Counter("panics_total", "Panics and hung ticks that were contained.").WithLabelValues()
	s.bots = s.Gauge("bots", "Bots in each leaf state.", "character", "state")
	s.transitions = s.Counter("transitions_total", "Times that each row has fired.", "character", "row")
	return s
}

// Gauge adds a gauge to the set.
func (s *Set) Gauge(name, help string, labels ...string) *prometheus.GaugeVec {
	return promauto.With(s.registry).NewGaugeVec(prometheus.GaugeOpts{Namespace: "botd", Name: name, Help: help}, labels)
}

// Counter adds a counter to the set.
func (s *Set) Counter(name, help string, labels ...string) *prometheus.CounterVec {
	return promauto.With(s.registry).NewCounterVec(prometheus.CounterOpts{Namespace: "botd", Name: name, Help: help}, labels)
}

// ServeHTTP answers a scrape.
func (s *Set) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	promhttp.HandlerFor(s.registry, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}

// Tally is one personality's series, found once so that a move costs no look-up.
type Tally struct {
	leaves []prometheus.Gauge // by state; nil for a tier
	rows   []prometheus.Counter
}

// Tally returns the series of a personality's states and rows.
func (s *Set) Tally(p *personality.Personality) *Tally {
	t := &Tally{leaves: make([]prometheus.Gauge, len(p.Machine.StateNames()))}
	for id, name := range p.Machine.StateNames() {
		if p.Machine.IsLeaf(fsm.StateID(id)) {
			t.leaves[id] = s.bots.WithLabelValues(p.ID, name)
		}
	}
	for _, name := range p.Machine.RowNames() {
		t.rows = append(t.rows, s.transitions.WithLabelValues(p.ID, name))
	}
	return t
}

// Fired counts a row.
func (t *Tally) Fired(row fsm.RowID) { t.rows[row].Inc() }

// Add changes the number of bots in a state. Tiers are not counted.
func (t *Tally) Add(state fsm.StateID, bots float64) {
	if gauge := t.leaves[state]; gauge != nil {
		gauge.Add(bots)
	}
}
