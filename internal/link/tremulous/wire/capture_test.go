package wire_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link/tremulous/tremtest"
	"example.com/botd/internal/link/tremulous/wire"
	"example.com/botd/internal/reference"
)

// decodeAll returns a capture's messages by sequence number, less those that the filter loses.
func decodeAll(t *testing.T, c tremtest.Capture, lost func(i int) bool) map[int32]wire.Message {
	messages := map[int32]wire.Message{}
	channel, decoder := wire.Channel{Challenge: c.Challenge}, new(wire.Decoder)
	for i, datagram := range c.Received {
		if lost != nil && lost(i) {
			continue
		}
		if payload, ok := channel.Unpack(datagram); ok {
			m, err := decoder.Decode(channel.Received(), payload)
			require.NoError(t, err)
			if m.Snapshot != nil {
				kept := *m.Snapshot
				kept.Entities = append([]wire.Entity(nil), kept.Entities...)
				m.Snapshot = &kept
			}
			messages[channel.Received()] = m
		}
	}
	return messages
}

// decoded is a line of what the recording client made of a capture.
type decoded struct {
	Seq          int32
	Connect      string
	Command      string
	CommandSeq   int32 `json:"command_seq"`
	Gamestate    map[int]string
	Client       int32
	ChecksumFeed int32 `json:"checksum_feed"`

	Origin                                     *[3]float64
	Time, Health, Ammo, Credits, Items, Weapon int32
	Entities                                   int
	Actors                                     json.RawMessage
}

func (want decoded) check(t *testing.T, c tremtest.Capture, m wire.Message) {
	switch {
	case want.Connect != "":
		assert.Equal(t, c.Connect, append(wire.Connectionless("connect "), wire.Compress(want.Connect)...))
	case want.Command != "":
		assert.Contains(t, m.Commands, wire.Command{Number: want.CommandSeq, Text: want.Command})
	case want.Gamestate != nil:
		require.NotNil(t, m.Gamestate)
		assert.Equal(t, want.Gamestate, m.Gamestate.ConfigStrings)
		assert.Equal(t, []int32{want.Client, want.ChecksumFeed}, []int32{m.Gamestate.Slot, m.Gamestate.ChecksumFeed})
	case want.Origin != nil:
		require.NotNil(t, m.Snapshot, "message %d", want.Seq)
		want.checkSnapshot(t, m.Snapshot)
	}
}

func (want decoded) checkSnapshot(t *testing.T, s *wire.Snapshot) {
	p := s.Player
	assert.Equal(t, *want.Origin, p.Position)
	assert.Equal(t, []int32{want.Time, want.Health, want.Ammo, want.Credits, want.Items, want.Weapon},
		[]int32{s.Time, p.Health, p.Ammo, p.Credits, p.Upgrades, p.Weapon})
	assert.Len(t, s.Entities, want.Entities)
	if want.Actors == nil {
		return
	}
	var actors [][]any
	for _, e := range s.Entities {
		if e.Kind == 1 || e.Kind == 3 {
			actors = append(actors, []any{e.Number, e.Kind, e.Model, e.Misc, e.Generic, e.Flags, e.Position})
		}
	}
	got, err := json.Marshal(actors)
	require.NoError(t, err)
	assert.JSONEq(t, strings.Replace(string(want.Actors), "[]", "null", 1), string(got))
}

func TestReferenceCaptures(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(reference.Path(t, "tremulous/captures"), "*.decoded.jsonl"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			datagrams, err := os.ReadFile(strings.Replace(path, ".decoded.jsonl", ".jsonl", 1))
			require.NoError(t, err)
			values, err := os.ReadFile(path)
			require.NoError(t, err)
			capture := tremtest.ParseCapture(t, datagrams)
			messages := decodeAll(t, capture, nil)
			for line := range bytes.Lines(values) {
				var want decoded
				require.NoError(t, json.Unmarshal(line, &want))
				want.check(t, capture, messages[want.Seq])
			}
		})
	}
}

func TestDecodesASession(t *testing.T) {
	messages := decodeAll(t, tremtest.Session(t), nil)
	assert.Equal(t, "atcs", wire.ParseInfo(messages[2].Gamestate.ConfigStrings[0])["mapname"])
	assert.True(t, messages[1].Snapshot.Placeholder)
	assert.False(t, messages[3].Snapshot.Player.Alive(), "health alone does not make a body")
	assert.Contains(t, messages[14].Commands, wire.Command{Number: 16, Text: `chat 0 1 "hello"`})
	assert.True(t, messages[20].Snapshot.Player.Alive())
	assert.Equal(t, [3]float64{1655.962646484375, 262.22430419921875, 40.125}, messages[20].Snapshot.Player.Position)
}

func TestALostSnapshotNeverCorruptsALaterOne(t *testing.T) {
	capture := tremtest.Session(t)
	whole := decodeAll(t, capture, nil)
	for lost := 20; lost < 30; lost++ {
		discarded := 0
		for sequence, m := range decodeAll(t, capture, func(i int) bool { return i == lost }) {
			if m.Snapshot != nil {
				assert.Equal(t, whole[sequence].Snapshot, m.Snapshot)
			} else if whole[sequence].Snapshot != nil {
				discarded++
			}
		}
		assert.Positive(t, discarded)
	}
}

func TestEncodesRequestsAsTheServerAcceptedThem(t *testing.T) {
	capture := tremtest.Session(t)
	messages, commands := decodeAll(t, capture, nil), map[int32]string{}
	for _, m := range messages {
		for _, c := range m.Commands {
			commands[c.Number] = c.Text
		}
	}
	channel, ran := wire.Channel{Challenge: capture.Challenge, Port: 63542}, false
	for _, datagram := range capture.Sent {
		q, err := wire.DecodeRequest(datagram[10:], messages[2].Gamestate.ChecksumFeed, commands)
		require.NoError(t, err)
		// The recording client also sent fields that had not changed, so only the meaning is the same.
		ours := channel.Pack(q.Encode())[0]
		require.Equal(t, datagram[:10], ours[:10])
		again, err := wire.DecodeRequest(ours[10:], q.ChecksumFeed, commands)
		require.NoError(t, err)
		require.Equal(t, q, again)
		for _, in := range q.Inputs {
			assert.Zero(t, in.Up, "the player never jumped, so a wrong key shows here")
			assert.Zero(t, in.Buttons&^wire.Fire)
			ran = ran || in.Forward == 127
		}
	}
	assert.True(t, ran)
}

func FuzzDecode(f *testing.F) {
	capture := tremtest.Session(f)
	for _, datagram := range capture.Received[:30] {
		f.Add(datagram[8:], capture.Received[10][8:])
	}
	f.Fuzz(func(t *testing.T, first, second []byte) {
		decoder := new(wire.Decoder)
		for i, payload := range [][]byte{first, second} {
			if m, err := decoder.Decode(int32(i+1), payload); err == nil && m.Snapshot != nil {
				assert.Less(t, len(m.Snapshot.Entities), 1024)
			}
		}
	})
}
