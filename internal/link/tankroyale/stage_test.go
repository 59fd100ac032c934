package tankroyale

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/hashicorp/go-hclog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
)

// visitor is a tank that is connected in the background.
type visitor struct {
	drivers.Recorder
	tank   *Tank
	cancel context.CancelFunc
	done   chan error
	missed atomic.Int64

	mu     sync.Mutex
	phases []link.Phase
}

func newVisitor(address string, profile Profile, player robocode.Player) *visitor {
	v := &visitor{Recorder: drivers.Recorder{Player: player}}
	v.tank = NewTank(address, profile, v)
	return v
}

func (v *visitor) join(t *testing.T, name, secret string) *visitor {
	var ctx context.Context
	ctx, v.cancel = context.WithCancel(t.Context())
	v.done = make(chan error, 1)
	go func() {
		v.done <- v.tank.Connect(ctx, link.Session{
			Name: name, Secret: secret, Log: hclog.NewNullLogger(),
			Missed: func(ticks int) { v.missed.Add(int64(ticks)) },
			Report: func(p link.Phase) {
				v.mu.Lock()
				defer v.mu.Unlock()
				v.phases = append(v.phases, p)
			},
		})
	}()
	return v
}

func (v *visitor) leave() error {
	v.cancel()
	return <-v.done
}

func (v *visitor) awaitPhases(t *testing.T, phases ...link.Phase) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		v.mu.Lock()
		defer v.mu.Unlock()
		assert.Equal(t, phases, v.phases)
	}, time.Minute, time.Millisecond)
}

// stage is a server whose part the test plays.
type stage struct {
	t        *testing.T
	url      string
	arrivals chan *websocket.Conn
	socket   *websocket.Conn
}

func newStage(t *testing.T) *stage {
	s := &stage{t: t, arrivals: make(chan *websocket.Conn, 1)}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if socket, err := websocket.Accept(w, r, nil); assert.NoError(t, err) {
			s.arrivals <- socket
		}
	}))
	t.Cleanup(server.Close)
	s.url = "ws" + strings.TrimPrefix(server.URL, "http")
	return s
}

// admit has a tank connect.
func (s *stage) admit(v *visitor, secret string) *visitor {
	v.join(s.t, "Juniper", secret)
	socket := <-s.arrivals
	s.socket = socket
	s.t.Cleanup(func() { _ = socket.CloseNow() })
	return v
}

// begin admits a player and starts a game.
func (s *stage) begin(player robocode.Player) *visitor {
	v := s.admit(newVisitor(s.url, Profile{}, player), "")
	s.say(greetingOf("1.1.0"))
	s.hear("BotHandshake")
	s.say(gameStart)
	s.hear("BotReady")
	return v
}

func (s *stage) say(frames ...string) {
	s.t.Helper()
	for _, frame := range frames {
		require.NoError(s.t, s.socket.Write(s.t.Context(), websocket.MessageText, []byte(frame)))
	}
}

// hear takes the next frame, which must be of the given type and fall into none of the server's traps.
func (s *stage) hear(kind string) (fields map[string]any) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	require.NoError(s.t, wsjson.Read(ctx, s.socket, &fields))
	require.Equal(s.t, kind, fields["type"])
	for key, value := range fields {
		require.NotNil(s.t, value, key)
		if strings.HasSuffix(key, "Color") {
			require.Regexp(s.t, "^#[0-9A-F]{6}$", value)
		}
	}
	if kind == "BotIntent" {
		require.Equal(s.t, false, fields["fireAssist"])
		for _, key := range []string{"targetSpeed", "turnRate", "gunTurnRate", "radarTurnRate", "firepower"} {
			require.Contains(s.t, fields, key)
		}
	}
	return fields
}

// sync returns once the tank has taken in all that was said, as it answers pings while it reads.
func (s *stage) sync() {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), time.Minute)
	defer cancel()
	require.NoError(s.t, s.socket.Ping(ctx))
}

// hangUp closes the connection, and returns how it ended for the tank.
func (s *stage) hangUp(v *visitor, code websocket.StatusCode, reason string) error {
	require.NoError(s.t, s.socket.Close(code, reason))
	return <-v.done
}

func greetingOf(version string) string {
	return fmt.Sprintf(`{"sessionId":"s1","version":%q,"behaviorVersion":1,"type":"ServerHandshake"}`, version)
}

const gameStart = `{"myId":2,"teammateIds":[3],"gameSetup":{"arenaWidth":900,"arenaHeight":700,"numberOfRounds":5,
	"gunCoolingRate":0.2,"maxInactivityTurns":100},"type":"GameStartedEventForBot"}`

func tickOf(turn int, energy float64, events ...string) string {
	return fmt.Sprintf(`{"roundNumber":1,"turnNumber":%d,"botState":{"energy":%g,"x":50,"y":60,"direction":270,"enemyCount":1},
		"bulletStates":[],"events":[%s],"type":"TickEventForBot"}`, turn, energy, strings.Join(events, ","))
}
