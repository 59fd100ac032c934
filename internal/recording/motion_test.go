package recording

import (
	"bufio"
	"bytes"
	"io"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/klauspost/compress/s2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"example.com/botd/internal/property"
)

func TestShapesReadBackExactly(t *testing.T) {
	number := rapid.OneOf(rapid.Int32Range(-300, 300), rapid.Int32(), rapid.SampledFrom([]int32{math.MinInt32, -128, 128}))
	property.Check(t, 300, func(t *rapid.T) {
		pictures := rapid.SliceOf(rapid.SliceOfN(number, 0, 20)).Draw(t, "pictures")
		for _, i := range rapid.SliceOfN(rapid.IntRange(0, 30), 0, 5).Draw(t, "held") {
			if i < len(pictures) {
				pictures = slices.Insert(pictures, i, pictures[i], pictures[i])
			}
		}
		var writer, reader motion
		var d decoder
		for _, shapes := range pictures {
			d.data = writer.append(d.data, shapes)
		}
		for _, shapes := range pictures {
			require.Equal(t, shapes, reader.read(&d, []int32{}))
		}
		require.False(t, d.failed)
		require.Equal(t, len(d.data), d.at)
	})
}

func TestEvenMotionCostsNothing(t *testing.T) {
	var m motion
	m.append(nil, []int32{100, 7, -50})
	m.append(nil, []int32{356, 7, -450})
	assert.Equal(t, []byte{3, 0}, m.append(nil, []int32{612, 7, -850}))
}

// FuzzRead changes the records rather than their compressed form, which a checksum would refuse.
func FuzzRead(f *testing.F) {
	const firstLine = magic + "1\n"
	sample, err := os.ReadFile("testdata/version1.rec")
	require.NoError(f, err)
	records, err := io.ReadAll(s2.NewReader(bytes.NewReader(sample[len(firstLine):])))
	require.NoError(f, err)
	f.Add(records)
	f.Fuzz(func(t *testing.T, records []byte) {
		file := bytes.NewBufferString(firstLine)
		packer := s2.NewWriter(file, s2.WriterConcurrency(1), s2.WriterBlockSize(maxBlock))
		require.NoError(t, packer.EncodeBuffer(records))
		require.NoError(t, packer.Close())
		rec, err := read(bufio.NewReader(file))
		if err != nil {
			return
		}
		for _, track := range rec.Tracks() {
			reel := track.Reel()
			cursor := reel.Cursor()
			for tick, end := reel.Span(); tick < end && cursor.Seek(tick) == nil; tick++ {
				require.Equal(t, Names(cursor.Personality.Machine.StateNames(), cursor.Leaves), reel.State(tick))
				for _, line := range reel.ChatUpTo(tick) {
					require.LessOrEqual(t, len(line), len(records))
				}
			}
		}
	})
}
