// Package bsp finds and reads Tremulous maps: the solids and entities of an
// IBSP version 46 file, loose or inside a .pk3 archive.
package bsp

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"example.com/botd/games/geom"
)

// Contents says what a brush is made of.
type Contents uint32

// The contents that matter to a player.
const (
	Solid      Contents = 1
	Lava       Contents = 8
	Slime      Contents = 16
	PlayerClip Contents = 0x10000 // stops players, but not sight or shots
)

// Plane bounds a brush, which lies on the side away from Normal.
type Plane struct {
	Normal   geom.Vec3
	Distance float64
}

// Brush is a convex solid.
type Brush struct {
	Planes   []Plane // the first six are its bounds: -x, +x, -y, +y, -z, +z
	Contents Contents
}

// Bounds returns the corners of the box round the brush.
func (b *Brush) Bounds() (low, high geom.Vec3) {
	p := b.Planes
	return geom.Vec3{X: -p[0].Distance, Y: -p[2].Distance, Z: -p[4].Distance},
		geom.Vec3{X: p[1].Distance, Y: p[3].Distance, Z: p[5].Distance}
}

// Map is the geometry of a level.
type Map struct {
	Entities []Entity
	// Models holds the fixed world first, then the doors, triggers and the like that entities refer to.
	// Curved surfaces have been turned into thin brushes.
	Models [][]Brush
}

const (
	version       = 46
	maxCoordinate = 1 << 20
	maxSides      = 1024 // of one brush
)

// The parts of the file, by their place in its header.
const (
	partEntities  = 0
	partMaterials = 1
	partPlanes    = 2
	partModels    = 7
	partBrushes   = 8
	partSides     = 9
	partVertices  = 10
	partFaces     = 13
)

// The records of those parts.
type (
	span   struct{ First, Count int32 }
	header struct {
		Magic   [4]byte
		Version int32
		Parts   [17]span
	}
	material struct {
		_        [68]byte
		Contents Contents
	}
	plane struct {
		Normal   [3]float32
		Distance float32
	}
	model struct {
		_              [24]byte
		Faces, Brushes span
	}
	brush struct {
		Sides    span
		Material int32
	}
	side   struct{ Plane, _ int32 }
	vertex struct {
		Position [3]float32
		_        [32]byte
	}
	face struct {
		Material, _, Type int32
		Vertices          span
		_                 [76]byte
		Width, Height     int32 // of a curved face's grid of vertices
	}
)

// file is a map being read. It keeps the first fault, and then yields empty parts.
type file struct {
	data  []byte
	parts [17]span
	err   error

	materials []material
	vertices  []vertex
	triangles int // made of curves so far
}

func (f *file) fail(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("the map is damaged: "+format, args...)
	}
}

// within returns the items that a span names.
func within[T any](f *file, items []T, s span, what string) []T {
	if s.First < 0 || s.Count < 0 || int64(s.First)+int64(s.Count) > int64(len(items)) {
		f.fail("it refers to %s that it does not hold", what)
	}
	if f.err != nil {
		return nil
	}
	return items[s.First:][:s.Count:s.Count]
}

// item returns one item, or a zero one if there is none.
func item[T any](f *file, items []T, index int32, what string) (found T) {
	if one := within(f, items, span{index, 1}, what); one != nil {
		found = one[0]
	}
	return found
}

func records[T any](f *file, part int) []T {
	data := within(f, f.data, f.parts[part], "data")
	items := make([]T, len(data)/binary.Size(new(T)))
	if _, err := binary.Decode(data, binary.LittleEndian, items); err != nil {
		f.fail("%w", err)
	}
	return items
}

func (f *file) number(value float32) float64 {
	if sane := math.Abs(float64(value)) <= maxCoordinate; !sane {
		f.fail("it holds the coordinate %v", value)
	}
	return float64(value)
}

func (f *file) vector(v [3]float32) geom.Vec3 {
	return geom.Vec3{X: f.number(v[0]), Y: f.number(v[1]), Z: f.number(v[2])}
}

// Parse reads the bytes of a .bsp file.
func Parse(data []byte) (*Map, error) {
	var h header
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || string(h.Magic[:]) != "IBSP" {
		return nil, errors.New("not a map: a .bsp file starts with an IBSP header")
	}
	if h.Version != version {
		return nil, fmt.Errorf("the map is of version %d, and Tremulous uses %d", h.Version, version)
	}
	f := &file{data: data, parts: h.Parts}
	f.materials, f.vertices = records[material](f, partMaterials), records[vertex](f, partVertices)
	m := &Map{Entities: parseEntities(string(within(f, data, h.Parts[partEntities], "data"))), Models: f.models()}
	if len(m.Models) == 0 {
		f.fail("it has no world")
	}
	if f.err != nil {
		return nil, f.err
	}
	return m, nil
}

func (f *file) models() [][]Brush {
	brushes, faces := f.brushes(), records[face](f, partFaces)
	unclaimed := len(brushes) + len(faces)
	var models [][]Brush
	for _, m := range records[model](f, partModels) {
		if unclaimed -= int(m.Brushes.Count) + int(m.Faces.Count); unclaimed < 0 {
			f.fail("its models overlap")
		}
		solids := within(f, brushes, m.Brushes, "brushes")
		for _, face := range within(f, faces, m.Faces, "faces") {
			solids = append(solids, f.curve(face)...)
		}
		models = append(models, solids)
	}
	return models
}

func (f *file) brushes() []Brush {
	planes := records[plane](f, partPlanes)
	var sides []Plane
	for _, s := range records[side](f, partSides) {
		p := item(f, planes, s.Plane, "planes")
		sides = append(sides, Plane{f.vector(p.Normal), f.number(p.Distance)})
	}
	var brushes []Brush
	for _, b := range records[brush](f, partBrushes) {
		if b.Sides.Count < 6 || b.Sides.Count > maxSides {
			f.fail("a brush has %d sides", b.Sides.Count)
		}
		brushes = append(brushes, Brush{within(f, sides, b.Sides, "sides"), item(f, f.materials, b.Material, "materials").Contents})
	}
	return brushes
}
