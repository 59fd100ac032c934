package tremtest

import (
	"bytes"
	_ "embed" // for the session
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link/tremulous/wire"
)

// session is four seconds on ATCS: the player spawns, walks, trades, chats, fires and leaves.
//
//go:embed testdata/session.jsonl
var session []byte

// Capture is a recorded connection.
type Capture struct {
	Challenge int32
	Connect   []byte   // the client's request for a slot
	Sent      [][]byte // the client's datagrams after the handshake
	Received  [][]byte // the server's
}

// Session returns a short capture of the real server.
func Session(t testing.TB) Capture { return ParseCapture(t, session) }

// ParseCapture reads a datagram from each line of JSON.
func ParseCapture(t testing.TB, lines []byte) Capture {
	var c Capture
	for line := range bytes.Lines(lines) {
		var record struct{ Dir, Hex string }
		require.NoError(t, json.Unmarshal(line, &record))
		datagram, err := hex.DecodeString(record.Hex)
		require.NoError(t, err)
		switch text, handshake := wire.ConnectionlessText(datagram); {
		case strings.HasPrefix(text, "connect "):
			c.Connect = datagram
		case strings.HasPrefix(text, "connectResponse"):
			_, err := fmt.Sscanf(text, "connectResponse %d", &c.Challenge)
			require.NoError(t, err)
		case handshake:
		case record.Dir == "c2s":
			c.Sent = append(c.Sent, datagram)
		default:
			c.Received = append(c.Received, datagram)
		}
	}
	return c
}

// Replay stands in for the server of a capture.
type Replay struct {
	Capture
	Info    wire.Info // overrides the answer to a query
	Refusal string    // if set, the answer to a request for a slot
}

// Start answers the handshake, and then each datagram of a client with the capture's next.
func (r Replay) Start(t testing.TB) (address string) {
	next := map[string]int{}
	return Serve(t, func(datagram []byte, from string, reply func([]byte)) {
		if text, handshake := wire.ConnectionlessText(datagram); handshake {
			reply(wire.Connectionless(r.greet(text)))
		} else if next[from] < len(r.Received) {
			reply(r.Received[next[from]])
			next[from]++
		}
	})
}

func (r Replay) greet(request string) string {
	verb, rest, _ := strings.Cut(request, " ")
	token, _, _ := strings.Cut(rest, " ")
	switch {
	case verb == "getinfo":
		info := wire.Info{"protocol": "71", "mapname": "atcs", "pure": "0", "challenge": token}
		maps.Copy(info, r.Info)
		return "infoResponse\n" + info.String()
	case verb == "getchallenge":
		return fmt.Sprintf("challengeResponse %d %s 71", r.Challenge, token)
	case r.Refusal != "":
		return "print\n" + r.Refusal + "\n"
	}
	return fmt.Sprintf("connectResponse %d", r.Challenge)
}
