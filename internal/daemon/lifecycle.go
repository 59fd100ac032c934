package daemon

import (
	"context"
	"sync"

	"github.com/hashicorp/go-hclog"
	looplab "github.com/looplab/fsm"
	"github.com/prometheus/client_golang/prometheus"

	"example.com/botd/internal/link"
)

// The phases of a bot's connection. Each is also the name of the event that leads to it.
const (
	connecting = "connecting"
	waiting    = string(link.Waiting)
	playing    = string(link.Playing)
	backingOff = "backing_off"
	refused    = "refused"
	stopped    = "stopped"
)

// lifecycle is the phase of one bot's connection.
type lifecycle struct {
	mu      sync.Mutex // looplab refuses an event that arrives during another
	machine *looplab.FSM
}

func newLifecycle(log hclog.Logger, phases *prometheus.GaugeVec) *lifecycle {
	live := []string{connecting, waiting, playing}
	phases.WithLabelValues(connecting).Inc()
	return &lifecycle{machine: looplab.NewFSM(connecting, looplab.Events{
		{Name: connecting, Dst: connecting, Src: []string{backingOff, refused}},
		{Name: waiting, Dst: waiting, Src: []string{connecting, playing}},
		{Name: playing, Dst: playing, Src: []string{connecting, waiting}},
		{Name: backingOff, Dst: backingOff, Src: live},
		{Name: refused, Dst: refused, Src: live},
		{Name: stopped, Dst: stopped, Src: []string{connecting, waiting, playing, backingOff, refused}},
	}, looplab.Callbacks{
		"enter_state": func(_ context.Context, e *looplab.Event) {
			if phases.WithLabelValues(e.Src).Dec(); e.Dst != stopped {
				phases.WithLabelValues(e.Dst).Inc()
			}
			switch {
			case e.Dst == stopped:
				log.Info("left")
			case e.Dst == playing:
				log.Info("playing")
			case e.Dst == waiting && e.Src == connecting:
				log.Info("connected")
			case e.Dst == waiting:
				log.Info("waiting for a game")
			default:
				log.Trace("phase", "from", e.Src, "to", e.Dst)
			}
		},
	})}
}

// enter moves to a phase, unless the table has no way there: a link may report a
// phase twice, or after its connection was given up.
func (l *lifecycle) enter(phase string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// A cancelled context would leave looplab in transition for good.
	_ = l.machine.Event(context.Background(), phase)
}

func (l *lifecycle) phase() string { return l.machine.Current() }

func (l *lifecycle) connected() bool {
	phase := l.phase()
	return phase == waiting || phase == playing
}
