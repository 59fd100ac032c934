package tremtest

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Block is a solid box, as its lowest corner and its highest.
type Block [2][3]float32

// Blueprint is a small map.
type Blueprint struct {
	Blocks   []Block
	Curves   [][9][3]float32 // each a grid of three by three control points
	Models   []Block         // *1, *2 and so on, for entities
	Entities string
}

// Room returns a closed room with its floor at height 0 and a telenode at x, y.
func Room(west, south, east, north, x, y float32) Blueprint {
	const wall, height = 32, 256
	return Blueprint{
		Blocks: []Block{
			{{west, south, -wall}, {east, north, 0}}, {{west, south, height}, {east, north, height + wall}},
			{{west - wall, south, 0}, {west, north, height}}, {{east, south, 0}, {east + wall, north, height}},
			{{west, south - wall, 0}, {east, south, height}}, {{west, north, 0}, {east, north + wall, height}},
		},
		Entities: fmt.Sprintf(`{"classname" "worldspawn"} {"classname" "team_human_spawn" "origin" "%v %v 8"}`, x, y),
	}
}

// SessionMaps returns a folder with a stand-in for the map of Session: a room round its base.
func SessionMaps(t testing.TB) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "atcs.bsp"), Room(1400, 0, 2000, 600, 1664, 320).BSP(), 0o600))
	return dir
}

// BSP returns the map as a .bsp file.
func (b Blueprint) BSP() []byte {
	const entities, materials, planes, models, brushes, sides, vertices, faces = 0, 1, 2, 7, 8, 9, 10, 13
	var parts [17][]byte
	put := func(part int, values ...any) {
		for _, value := range values {
			parts[part], _ = binary.Append(parts[part], binary.LittleEndian, value) // all are of fixed size
		}
	}
	put(entities, []byte(b.Entities))
	put(materials, [68]byte{}, int32(1))
	put(models, [24]byte{}, []int32{0, int32(len(b.Curves)), 0, int32(len(b.Blocks))})
	for i := range b.Models {
		put(models, [24]byte{}, []int32{0, 0, int32(len(b.Blocks) + i), 1})
	}
	for i, block := range slices.Concat(b.Blocks, b.Models) {
		put(brushes, []int32{int32(6 * i), 6, 0})
		for side := range 6 {
			var normal [3]float32
			axis, sign := side/2, float32(side%2*2-1)
			normal[axis] = sign
			put(planes, normal, sign*block[side%2][axis])
			put(sides, []int32{int32(6*i + side), 0})
		}
	}
	for i, curve := range b.Curves {
		put(faces, []int32{0, 0, 2, int32(9 * i), 9}, [76]byte{}, []int32{3, 3})
		for _, point := range curve {
			put(vertices, point, [32]byte{})
		}
	}
	file, offset := binary.LittleEndian.AppendUint32([]byte("IBSP"), 46), 8+8*len(parts)
	for _, part := range parts {
		file = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(file, uint32(offset)), uint32(len(part)))
		offset += len(part)
	}
	return append(file, slices.Concat(parts[:]...)...)
}
