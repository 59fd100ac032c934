package tankroyale

import (
	"cmp"
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link"
	"example.com/botd/internal/reference"
)

type recordedLine struct {
	Dir   string
	Msg   json.RawMessage
	Close *websocket.CloseError
}

type recordedFrame struct {
	Type, SessionID string
	TurnNumber      int
	BotState        struct{ Energy, X, Y float64 }
	BulletStates    []struct{}
	Events          []struct{ Type string }
}

// The real server's side of each bot's recorded socket is played to our client.
func TestReferenceConnectionsReplay(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(reference.Path(t, "robocode/traces"), "*.bot*.jsonl.gz"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { replay(t, reference.Lines(t, file)) })
	}
}

func replay(t *testing.T, lines [][]byte) {
	s := newStage(t)
	v := s.admit(newVisitor(s.url, Profile{}, drivers.Brawler(1)), "a secret")
	var ticks []recordedFrame
	var closing *websocket.CloseError
	skipped := 0
	for _, text := range lines {
		var line recordedLine
		require.NoError(t, json.Unmarshal(text, &line))
		if closing = cmp.Or(line.Close, closing); line.Dir != "in" || line.Msg == nil {
			continue
		}
		var frame recordedFrame
		require.NoError(t, json.Unmarshal(line.Msg, &frame))
		s.say(string(line.Msg))
		switch frame.Type {
		case serverHandshake:
			assert.Subset(t, s.hear("BotHandshake"), map[string]any{"sessionId": frame.SessionID, "secret": "a secret", "isDroid": false})
		case gameStarted:
			s.hear("BotReady")
		case tickEvent:
			if ticks = append(ticks, frame); frame.BotState.Energy >= 0 {
				s.hear("BotIntent")
			}
		case skippedTurn:
			skipped++
		}
	}
	closing = cmp.Or(closing, &websocket.CloseError{Code: websocket.StatusGoingAway})
	err := s.hangUp(v, closing.Code, closing.Reason)
	require.Error(t, err)
	assert.Equal(t, closing.Reason == "Invalid secret", errors.As(err, new(*link.RefusedError)), "only a wrong secret is worth no retry: %v", err)
	assert.EqualValues(t, skipped, v.missed.Load())

	require.Len(t, v.Turns, len(ticks))
	for i, tick := range ticks {
		o, events := v.Turns[i].Seen, 0
		for _, e := range tick.Events {
			if e.Type != "WonRoundEvent" && e.Type != "BotHitWallEvent" {
				events++
			}
		}
		require.Equal(t, []any{i + 1, tick.TurnNumber, tick.BotState.X, tick.BotState.Y, len(tick.BulletStates), events}, []any{
			o.Clock, o.Turn, o.Self.Pos.X, o.Self.Pos.Y, len(o.Bullets),
			len(o.Scans) + len(o.Fired) + len(o.Hits) + len(o.Intercepts) + len(o.Missed) + len(o.Collisions),
		})
	}
}
