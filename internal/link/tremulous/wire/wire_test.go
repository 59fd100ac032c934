package wire_test

import (
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/internal/link/tremulous/wire"
	"example.com/botd/internal/property"
)

func TestCompress(t *testing.T) {
	assert.Equal(t, "000b868c701263636203", hex.EncodeToString(wire.Compress("abracadabra")))
}

// fromServer packs a payload as the server does, which is without the port.
func fromServer(c *wire.Channel, payload []byte) (datagrams [][]byte) {
	for _, datagram := range c.Pack(payload) {
		datagrams = append(datagrams, slices.Delete(datagram, 4, 6))
	}
	return datagrams
}

func TestChannelJoinsFragments(t *testing.T) {
	for _, size := range []int{0, 1299, 1300, 1301, 2600, 16384} {
		sender, receiver := &wire.Channel{Challenge: -7}, &wire.Channel{Challenge: -7}
		sent := slices.Repeat([]byte("payload"), size)[:size]
		datagrams := fromServer(sender, sent)
		for i, datagram := range datagrams {
			got, whole := receiver.Unpack(datagram)
			require.Equal(t, i == len(datagrams)-1, whole)
			if whole {
				assert.Equal(t, string(sent), string(got))
			}
		}
	}
}

func TestChannelDropsWhatIsNotItsOwnOrNew(t *testing.T) {
	sender, receiver := &wire.Channel{Challenge: 5}, &wire.Channel{Challenge: 5}
	accepts := func(datagram []byte) bool { _, ok := receiver.Unpack(datagram); return ok }
	older, newer := fromServer(sender, nil)[0], fromServer(sender, nil)[0]
	assert.True(t, accepts(newer))
	assert.False(t, accepts(newer), "a duplicate")
	assert.False(t, accepts(older))
	stranger := &wire.Channel{Challenge: 6}
	for range 4 {
		assert.False(t, accepts(fromServer(stranger, nil)[0]))
	}
	assert.False(t, slices.ContainsFunc(slices.Delete(fromServer(sender, make([]byte, 3000)), 1, 2), accepts), "a gap")
	assert.False(t, slices.ContainsFunc(fromServer(sender, make([]byte, 20000)), accepts), "too long")
	assert.True(t, accepts(fromServer(sender, nil)[0]))
}

func FuzzUnpack(f *testing.F) {
	datagrams := fromServer(new(wire.Channel), make([]byte, 1400))
	f.Add(datagrams[0], datagrams[1])
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var c wire.Channel
		c.Unpack(first)
		payload, _ := c.Unpack(second)
		assert.LessOrEqual(t, len(payload), len(first)+len(second))
	})
}

func TestTextNeverBecomesSyntax(t *testing.T) {
	awkward := rapid.StringOf(rapid.SampledFrom([]rune("ab \"\\;\n\r\x00%/*é")))
	property.Check(t, 100, func(t *rapid.T) {
		text := awkward.Draw(t, "text")
		line := wire.Line("say_team", text)
		assert.Equal(t, []string{"say_team", wire.Plain(text)}, wire.Words(line))
		assert.False(t, strings.ContainsAny(line, ";\n\r\x00"))
		assert.Equal(t, wire.Info{"name": wire.Plain(text), "rate": "1"}, wire.ParseInfo(wire.Info{"name": text, "rate": "1"}.String()))
	})
}

func TestADoorSlidesAndStops(t *testing.T) {
	door := wire.Entity{Motion: 3, MotionStart: 1000, MotionLength: 500, Velocity: [3]float64{0, 40, 0}}
	for time, y := range map[int32]float64{0: 0, 1250: 10, 9000: 20} {
		assert.Equal(t, [3]float64{0, y, 0}, door.At(time))
	}
}
