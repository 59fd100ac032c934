package robocode

import (
	"fmt"
	"math"
	"slices"

	"example.com/botd/games/robocode"
)

const tolerance = 1e-9

// fact is one thing that an observation says, as numbers that can be compared
// within the tolerance. An angle is its sine and cosine; bullets' IDs are left
// out, since each engine numbers them in its own way.
type fact struct {
	kind   string
	values []float64
}

func (f fact) matches(g fact) bool {
	return f.kind == g.kind && slices.EqualFunc(f.values, g.values, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

func angle(a float64) []float64 { return []float64{math.Cos(a), math.Sin(a)} }

func motionValues(m robocode.Motion) []float64 {
	return append(angle(m.Heading), m.Pos.X, m.Pos.Y, m.Speed)
}

func bulletValues(b robocode.Bullet) []float64 {
	return append(angle(b.Heading), b.Pos.X, b.Pos.Y, b.Power, float64(b.Owner))
}

func factsOf(o *robocode.Observation) (facts []fact) {
	add := func(kind string, values ...[]float64) { facts = append(facts, fact{kind, slices.Concat(values...)}) }
	add("hull", motionValues(o.Self.Motion))
	add("gun and radar", angle(o.Self.Gun), angle(o.Self.Radar))
	add("energy", []float64{o.Self.Energy})
	add(fmt.Sprint("wall ", o.HitWall, ", dead ", o.Dead))
	bullets := map[string][]robocode.Bullet{"fired": o.Fired, "missed": o.Missed}
	if !o.Dead { // the engines stop keeping these for the dead
		add("enemies and heat", []float64{float64(o.Enemies), o.Self.GunHeat})
		bullets["flying"] = o.Bullets
	}
	for kind, bullets := range bullets {
		for _, b := range bullets {
			add(kind, bulletValues(b))
		}
	}
	for _, s := range o.Scans {
		add(fmt.Sprint("scan of ", s.ID, ", mate ", s.Teammate), motionValues(s.Motion), []float64{s.Energy})
	}
	for _, h := range o.Hits {
		add(fmt.Sprint("hit on ", h.Victim), bulletValues(h.Bullet), []float64{h.Energy})
	}
	for _, i := range o.Intercepts {
		add("intercept", bulletValues(i.Own), bulletValues(i.Other))
	}
	for _, c := range o.Collisions {
		add(fmt.Sprint("collision with ", c.Other, ", rammed ", c.Rammed), []float64{c.Energy})
	}
	for _, id := range o.Deaths {
		add(fmt.Sprint("death of ", id))
	}
	return facts
}

// difference describes what only one of two observations says, in any order.
func difference(actual, simulated *robocode.Observation) string {
	var missing []fact
	extra := factsOf(simulated)
	for _, f := range factsOf(actual) {
		if i := slices.IndexFunc(extra, f.matches); i >= 0 {
			extra = slices.Delete(extra, i, i+1)
		} else {
			missing = append(missing, f)
		}
	}
	if len(missing)+len(extra) == 0 {
		return ""
	}
	return fmt.Sprintf("tank %d\n  engine: %v\n  arena:  %v\n", simulated.ID, missing, extra)
}
