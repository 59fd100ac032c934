package livetest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
)

const controllerSecret = "live-test-controller-secret"

// StandardTimeout is the time for a turn in the server's own presets.
const StandardTimeout = 30 * time.Millisecond

// Game is a game to start. Its zero value is one standard round.
type Game struct {
	Rounds      int
	TurnTimeout time.Duration // default: 200 ms. The first turn, and a few others, take all of it
}

// Result is how a bot or a team did in a game.
type Result struct {
	Name  string `json:"name"`
	Score int    `json:"totalScore"`
}

// news is what the controller has heard.
type news struct {
	SessionID string `json:"sessionId"`
	Bots      []struct {
		Name string `json:"name"`
		Host string `json:"host"`
		Port int    `json:"port"`
	} `json:"bots"`
	Results []Result `json:"results"`
	Type    string   `json:"type"`
}

// controller keeps reading, so that the server never waits for it.
type controller struct {
	socket *websocket.Conn
	reader sync.WaitGroup

	mu     sync.Mutex
	latest map[string]news // by type
}

type object = map[string]any

func (s *Server) control() {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	socket, _, err := websocket.Dial(ctx, s.URL, nil)
	require.NoError(s.t, err)
	socket.SetReadLimit(-1)
	s.controller = &controller{socket: socket, latest: map[string]news{}}
	s.controller.reader.Go(s.controller.listen)
	session := s.await("ServerHandshake", patience, nil).SessionID
	s.send(object{"type": "ControllerHandshake", "sessionId": session, "name": "livetest", "version": "1", "secret": controllerSecret})
	s.await("BotListUpdate", patience, nil)
}

func (c *controller) listen() {
	for {
		_, frame, err := c.socket.Read(context.Background())
		if err != nil {
			return
		}
		var n news
		if !bytes.Contains(frame, []byte(`"TickEventForObserver"`)) && json.Unmarshal(frame, &n) == nil {
			c.mu.Lock()
			c.latest[n.Type] = n
			c.mu.Unlock()
		}
	}
}

func (c *controller) close() {
	_ = c.socket.CloseNow() // the server has gone
	c.reader.Wait()
}

func (s *Server) send(message object) {
	s.t.Helper()
	require.NoError(s.t, wsjson.Write(s.t.Context(), s.controller.socket, message))
}

// await returns the latest message of a type, once there is one that is wanted.
func (s *Server) await(kind string, limit time.Duration, wanted func(news) bool) (n news) {
	s.t.Helper()
	c := s.controller
	require.Eventually(s.t, func() (heard bool) {
		c.mu.Lock()
		defer c.mu.Unlock()
		n, heard = c.latest[kind]
		return heard && (wanted == nil || wanted(n))
	}, limit, 5*time.Millisecond, "waiting for a %s", kind)
	return n
}

// AwaitBots waits until just so many bots have joined, and returns their names.
func (s *Server) AwaitBots(count int) (names []string) {
	s.t.Helper()
	for _, b := range s.await("BotListUpdate", patience, func(n news) bool { return len(n.Bots) == count }).Bots {
		names = append(names, b.Name)
	}
	return names
}

// StartGame starts a game of all the bots that have joined, and waits until they are ready.
func (s *Server) StartGame(g Game) {
	s.t.Helper()
	bots := s.await("BotListUpdate", patience, nil).Bots
	s.rounds = cmp.Or(g.Rounds, 1)
	setup := object{
		"gameType": "custom", "arenaWidth": 800, "arenaHeight": 600, "minNumberOfParticipants": len(bots),
		"numberOfRounds": s.rounds, "gunCoolingRate": 0.1, "maxInactivityTurns": 450,
		"turnTimeout": cmp.Or(g.TurnTimeout, 200*time.Millisecond).Microseconds(), "readyTimeout": patience.Microseconds(),
		"defaultTurnsPerSecond": -1,
	}
	for _, setting := range []string{
		"ArenaWidth", "ArenaHeight", "MinNumberOfParticipants", "MaxNumberOfParticipants",
		"NumberOfRounds", "GunCoolingRate", "MaxInactivityTurns", "TurnTimeout", "ReadyTimeout",
	} {
		setup["is"+setting+"Locked"] = false
	}
	c := s.controller
	c.mu.Lock()
	c.latest = map[string]news{"BotListUpdate": c.latest["BotListUpdate"]}
	c.mu.Unlock()
	s.send(object{"type": "StartGame", "gameSetup": setup, "botAddresses": bots})
	s.await("GameStartedEventForObserver", patience, nil)
}

// StopGame aborts the game.
func (s *Server) StopGame() {
	s.t.Helper()
	s.send(object{"type": "StopGame"})
	s.await("GameAbortedEvent", patience, nil)
}

// AwaitResults waits for the game to end, and returns its results, the winner's first.
func (s *Server) AwaitResults() []Result {
	s.t.Helper()
	return s.await("GameEndedEventForObserver", time.Duration(s.rounds)*patience, nil).Results
}
