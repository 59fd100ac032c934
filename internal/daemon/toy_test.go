package daemon

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/link"
	"example.com/botd/internal/metrics"
	"example.com/botd/internal/reload"
)

const toyChart = `chart: toy
facts: {danger: number}
params:
  nerve: {type: number, default: 5}
states:
  calm:
  scared: {states: {hide: , flee: }}
transitions:
  - {name: fright, from: calm, to: flee, when: danger > nerve}
`

// toyTick is one tick that a test sends to a bot.
type toyTick struct {
	danger float64
	during func() // runs within the tick
	answer chan toyAnswer
}

type toyAnswer struct {
	state        string
	nerve        float64
	ticks, joins int // what the bot has learned, and how often its seat has connected
}

type (
	toyFacts struct{ Danger float64 }
	toyMind  struct {
		params struct{ Nerve float64 }
		ticks  int
	}
)

func (m *toyMind) Configure(params fsm.Params) error {
	if err := params.Decode(&m.params); err != nil || m.params.Nerve >= 0 {
		return err
	}
	return errors.New("no toy has negative nerve")
}

func (m *toyMind) Observe(tick *toyTick, facts *toyFacts, _ *bot.Events) float64 {
	if m.ticks++; tick.during != nil {
		tick.during()
	}
	facts.Danger = tick.danger
	return float64(m.ticks)
}

func (*toyMind) States() map[string]bot.State[toyTick, struct{}] { return nil }

// toyWorld is every server of a test, in a folder of its own, with a daemon.
type toyWorld struct {
	*Daemon
	t    *testing.T
	load func() reload.Outcome

	lock   sync.Mutex
	log    bytes.Buffer
	wires  map[string]chan toyTick // by bot
	secret string                  // that the servers want
	left   []string                // bots that said goodbye
}

func (w *toyWorld) Write(line []byte) (int, error) {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.log.Write(line)
}

func (w *toyWorld) logged() string {
	w.lock.Lock()
	defer w.lock.Unlock()
	return w.log.String()
}

func (w *toyWorld) wire(name string) chan toyTick {
	w.lock.Lock()
	defer w.lock.Unlock()
	if w.wires[name] == nil {
		w.wires[name] = make(chan toyTick)
	}
	return w.wires[name]
}

func (w *toyWorld) links() []Link {
	return []Link{{
		Game: "toy", Schemes: []string{"toy"}, Paths: []string{"maps"},
		Options: []bot.Option{{Name: "maps"}, {Name: "side", Of: []string{"red", "blue"}, Default: "red"}, {Name: "be-polite", Switch: true}},
		Open: func(address *url.URL, _ map[string]string) (Server, error) {
			return toyServer{w, address.Host == "dead"}, nil
		},
	}}
}

type toyServer struct {
	*toyWorld
	dead bool
}

const hangUp = -1 // as a tick's danger

func (s toyServer) Seat(options bot.Options) (Seat, error) {
	mind, joins := &toyMind{}, 0
	b, err := bot.New[toyTick, struct{}, toyFacts](options, mind)
	if err != nil {
		return Seat{}, err
	}
	return Seat{Bot: b.Core, Connect: func(ctx context.Context, session link.Session) error {
		if s.dead {
			return errors.New("nobody answers")
		}
		if session.Secret != s.secret {
			return &link.RefusedError{Reason: "the secret is wrong"}
		}
		joins++
		session.Report(link.Waiting)
		for wire := s.wire(session.Name); ; {
			select {
			case <-ctx.Done():
				s.lock.Lock()
				defer s.lock.Unlock()
				s.left = append(s.left, session.Name)
				return nil
			case tick := <-wire:
				if tick.danger == hangUp {
					session.Missed(3)
					return errors.New("the server hung up")
				}
				session.Report(link.Playing)
				b.Act(&tick, nil)
				tick.answer <- toyAnswer{b.Instance().LeafNames()[0], mind.params.Nerve, mind.ticks, joins}
			}
		}
	}}, nil
}

func newToyWorld(t *testing.T) *toyWorld {
	t.Chdir(t.TempDir())
	w := &toyWorld{t: t, wires: map[string]chan toyTick{}}
	w.Daemon = New(Config{Log: hclog.New(&hclog.LoggerOptions{Output: w}), Metrics: metrics.New()})
	w.pace.spacing, w.pace.firstRetry, w.pace.slowestRetry = 0, time.Millisecond, 5*time.Millisecond
	w.load = w.Loader(Source{Links: w.links(), Roster: "roster.yaml"})
	t.Cleanup(w.Close)
	w.write("toy.yaml", toyChart)
	w.write("parent.yaml", "chart: toy.yaml\nnerve: 6\n")
	w.write("ann.yaml", "extends: parent.yaml\n")
	w.write("bob.yaml", "chart: toy.yaml\nnerve: 7\n")
	return w
}

func (w *toyWorld) write(path, text string) {
	require.NoError(w.t, os.WriteFile(path, []byte(text), 0o600))
}

// save writes a file and reloads, as a watcher would.
func (w *toyWorld) save(path, text string) error {
	w.write(path, text)
	outcome := w.load()
	if outcome.Commit != nil {
		outcome.Commit()
	}
	return outcome.Err
}

func (w *toyWorld) roster(bots string) {
	require.NoError(w.t, w.save("roster.yaml", fmt.Sprintf("servers:\n  - url: toy://one\n    bots: [%s]\n", bots)))
}

func (w *toyWorld) send(name string, tick toyTick) chan toyAnswer {
	w.t.Helper()
	tick.answer = make(chan toyAnswer, 1)
	select {
	case w.wire(name) <- tick:
	case <-time.After(time.Minute):
		require.FailNow(w.t, name+" is not connected", w.logged())
	}
	return tick.answer
}

func (w *toyWorld) tick(name string, danger float64) toyAnswer {
	w.t.Helper()
	return <-w.send(name, toyTick{danger: danger})
}

func (w *toyWorld) scrape() string {
	page := httptest.NewRecorder()
	w.Metrics.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return page.Body.String()
}

func (w *toyWorld) await(text func() string, want string) {
	w.t.Helper()
	require.EventuallyWithT(w.t, func(t *assert.CollectT) { assert.Contains(t, text(), want) }, time.Minute, 2*time.Millisecond)
}
