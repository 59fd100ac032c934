package bsp_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/games/geom"
	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/tremtest"
)

func room(east float32) []byte { return tremtest.Room(0, 0, east, 100, 40, 50).BSP() }

func archive(t *testing.T, name string, data []byte) []byte {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	file, err := w.Create(name)
	require.NoError(t, err)
	_, err = file.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return packed.Bytes()
}

func folder(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for path, data := range files {
		require.NoError(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(path)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, path), data, 0o600))
	}
	return dir
}

func TestFind(t *testing.T) {
	wanted, other := archive(t, "maps/Hall.bsp", room(300)), archive(t, "maps/hall.bsp", room(100))
	for name, files := range map[string]map[string][]byte{
		"loose":                     {"hall.bsp": room(300)},
		"in a server's folder":      {"base/maps/HALL.BSP": room(300)},
		"in an archive of any name": {"base/x.PK3": wanted},
		"the later archive":         {"hall-1.0.pk3": other, "hall-1.1.pk3": wanted},
		"beside an unreadable one":  {"a.pk3": wanted, "z.pk3": []byte("half a download")},
	} {
		t.Run(name, func(t *testing.T) {
			m, err := bsp.Find(folder(t, files), "hall")
			require.NoError(t, err)
			_, high := m.Models[0][0].Bounds()
			assert.Equal(t, geom.Vec3{X: 300, Y: 100}, high)
			assert.Equal(t, geom.Vec3{X: 40, Y: 50, Z: 8}, m.Entities[1].Origin())
		})
	}
}

func TestFindStaysInItsFolder(t *testing.T) {
	dir := folder(t, map[string][]byte{"hall.bsp": room(100), "maps/torn.pk3": nil})
	_, err := bsp.Find(filepath.Join(dir, "maps"), "../hall")
	require.ErrorIs(t, err, bsp.ErrNotFound)
	assert.ErrorContains(t, err, "torn.pk3")
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	good := room(100)
	for problem, data := range map[string][]byte{
		"not a map":  []byte("<html>"),
		"version 47": slices.Concat(good[:4], []byte{47}, good[5:]),
		"damaged":    good[:len(good)-9],
	} {
		_, err := bsp.Parse(data)
		assert.ErrorContains(t, err, problem)
	}
}

func FuzzParse(f *testing.F) {
	b := tremtest.Room(0, 0, 100, 100, 40, 50)
	b.Curves = [][9][3]float32{{{0, 0, 0}, {9, 0, 30}, {20, 0, 0}, {0, 9, 0}, {9, 9, 30}, {20, 9, 0}, {0, 20, 0}, {9, 20, 30}, {20, 20, 0}}}
	f.Add(b.BSP())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := bsp.Parse(data)
		if err != nil {
			return
		}
		for _, e := range m.Entities {
			assert.Less(t, m.Model(e), len(m.Models))
		}
		for _, brush := range slices.Concat(m.Models...) {
			assert.GreaterOrEqual(t, len(brush.Planes), 6)
		}
	})
}
