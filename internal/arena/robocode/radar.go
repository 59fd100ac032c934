package robocode

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
)

// sweep is the sector that a radar covered in one turn, by its two edges, each
// as long as the radar's range. It is always less than half a circle.
type sweep struct{ start, end geom.Vec }

// spans reports whether a direction lies between the edges.
func (s sweep) spans(d geom.Vec) bool {
	return s.start.Cross(d)*d.Cross(s.end) >= 0 && s.start.Add(s.end).Dot(d) > 0
}

// swivel turns a tank's gun and radar by amounts that are already within their limits.
func (t *tank) swivel(gun, radar float64) {
	t.beam.start = t.beam.end
	if gun != 0 {
		t.Gun = geom.Wrap(t.Gun + gun)
	}
	if radar != 0 {
		t.Radar = geom.Wrap(t.Radar + radar)
		t.beam.end = geom.Polar(t.Radar, robocode.RadarRange)
	}
}

// scan tells every living tank which others its radar has swept.
func (w *world) scan() {
	for _, t := range w.tanks {
		for _, other := range w.tanks {
			if other != t && t.alive && other.alive && w.sees(t, other) {
				t.obs.Scans = append(t.obs.Scans, robocode.Scan{
					ID: other.id, Motion: other.Motion, Energy: other.Energy, Teammate: t.allied(other),
				})
			}
		}
	}
}

func (w *world) sees(t, other *tank) bool {
	nearest, reach := other.hull.Sub(t.Pos), robocode.RadarRange+robocode.TankRadius
	if w.rules.SquareHull() {
		nearest.X -= geom.Clamp(nearest.X, -robocode.TankRadius, robocode.TankRadius)
		nearest.Y -= geom.Clamp(nearest.Y, -robocode.TankRadius, robocode.TankRadius)
		reach = robocode.RadarRange
	}
	return (t.beam.spans(nearest) && nearest.Dot(nearest) <= reach*reach) ||
		w.rules.Touches(other.hull, t.Pos, t.Pos.Add(t.beam.start)) ||
		w.rules.Touches(other.hull, t.Pos, t.Pos.Add(t.beam.end))
}
