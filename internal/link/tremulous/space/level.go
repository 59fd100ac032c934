package space

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/internal/link/tremulous/bsp"
)

// Level is the solids of a map, by what they do. It is safe for concurrent use.
type Level struct {
	Walls   *Solids // stop players; doors are not among them
	Harmful *Solids // hurt players who touch them
	Locked  *Solids // doors that do not open for whoever comes near, when shut

	opaque *Solids
	movers map[int]*Solids // by model
}

// NewLevel sorts the brushes of a map.
func NewLevel(m *bsp.Map) *Level {
	l := &Level{movers: map[int]*Solids{}}
	fixed := slices.Clone(m.Models[0])
	var locked []bsp.Brush
	placed := map[int]bool{0: true}
	for _, e := range m.Entities {
		model := m.Model(e)
		if placed[model] {
			continue
		}
		placed[model] = true
		brushes := m.Models[model]
		switch e.Class() {
		case "func_static":
			fixed = append(fixed, moved(brushes, e.Origin())...)
		case "trigger_hurt":
			for _, b := range moved(brushes, e.Origin()) {
				fixed = append(fixed, bsp.Brush{Planes: b.Planes, Contents: bsp.Lava})
			}
		case "func_door", "func_door_rotating":
			if e["targetname"] != "" || e["health"] != "" {
				locked = append(locked, moved(brushes, e.Origin())...)
			}
			fallthrough
		default:
			l.movers[model] = NewSolids(brushes, bsp.Solid)
		}
	}
	l.Walls, l.opaque = NewSolids(fixed, bsp.Solid|bsp.PlayerClip), NewSolids(fixed, bsp.Solid)
	l.Harmful, l.Locked = NewSolids(fixed, bsp.Lava|bsp.Slime), NewSolids(locked, bsp.Solid|bsp.PlayerClip)
	return l
}

func moved(brushes []bsp.Brush, offset geom.Vec3) []bsp.Brush {
	brushes = slices.Clone(brushes)
	for i := range brushes {
		brushes[i].Planes = slices.Clone(brushes[i].Planes)
		for j := range brushes[i].Planes {
			p := &brushes[i].Planes[j]
			p.Distance += p.Normal.Dot(offset)
		}
	}
	return brushes
}

// Mover is a door or lift, and how far it is from where the map has it.
type Mover struct {
	Model  int
	Offset geom.Vec3
}

// Visible reports whether the line between two points is clear of the map and of the given movers.
func (l *Level) Visible(from, to geom.Vec3, movers []Mover) bool {
	for _, m := range movers {
		if shape := l.movers[m.Model]; shape != nil && !shape.Clear(Box{}, from.Sub(m.Offset), to.Sub(m.Offset)) {
			return false
		}
	}
	return l.opaque.Clear(Box{}, from, to)
}
