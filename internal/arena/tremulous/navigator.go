package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// arrival is how near to its goal, or to a structure that stands there, a way ends.
const arrival = 20

// navigator guides the humans of one match. It ignores height.
type navigator struct{ w *World }

func (n navigator) Steer(from, goal geom.Vec3) (tremulous.Step, bool) {
	if !n.Reachable(from, goal) {
		return tremulous.Step{}, false
	}
	here, there := from.Flat(), goal.Flat()
	gap := here.Dist(there) - arrival
	if s := n.w.standing[n.w.level.cellAt(there)]; s != nil && isSolid(s.kind) {
		gap -= s.radius + tremulous.HumanRadius
	}
	if gap <= 0 {
		return tremulous.Step{Arrived: true}, true
	}
	return tremulous.Step{Move: n.w.level.heading(here, there)}, true
}

func (n navigator) Reachable(from, goal geom.Vec3) bool {
	return n.w.level.connected(from.Flat(), goal.Flat())
}

func (n navigator) Visible(from, to geom.Vec3) bool { return n.w.level.visible(from.Flat(), to.Flat()) }

func (n navigator) Landmarks() []geom.Vec3 { return n.w.level.landmarks }

// Outline returns the walls as seen from above, for drawing.
func (n navigator) Outline() [][2]geom.Vec { return n.w.level.outline() }

// Reveal refills an Observation with everything that lives, for drawing. An alien's Pain is its health.
func (n navigator) Reveal(o *tremulous.Observation) {
	o.Allies, o.Aliens, o.Structures = o.Allies[:0], o.Aliens[:0], o.Structures[:0]
	for _, h := range n.w.humans {
		o.Allies = append(o.Allies, h.asAlly(h.alive()))
	}
	for _, a := range n.w.aliens {
		if a.alive() {
			o.Aliens = append(o.Aliens, a.asSeen(true, points(a.health)))
		}
	}
	for _, s := range n.w.structures {
		o.Structures = append(o.Structures, s.asSeen(true))
	}
}
