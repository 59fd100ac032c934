package wave

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/risk"
)

// Bullet is a shot whose heading is known.
type Bullet struct {
	Origin, Direction geom.Vec
	Speed             float64
	// Fired is the clock at which it was ordered, and Spent that of the stretch
	// on which it was destroyed.
	Fired, Spent int
}

// NewBullet returns a bullet that nothing has destroyed.
func NewBullet(origin geom.Vec, heading, power float64, fired int) Bullet {
	return Bullet{origin, geom.Polar(heading, 1), robocode.BulletSpeed(power), fired, math.MaxInt}
}

// Shadows appends the guess factors at which a bullet flying against the wave destroys the wave's own.
func (w *Wave) Shadows(b *Bullet, shadows []risk.Shadow) []risk.Shadow {
	from := b.Origin.Sub(w.Source)
	distance, closest := from.Len(), -from.Dot(b.Direction)
	missSq := distance*distance - closest*closest
	// flownAt is how far the bullet has flown when it comes within radius of the source.
	flownAt := func(radius float64) float64 { return closest - math.Sqrt(max(0, radius*radius-missSq)) }

	stagger := 0
	if w.Rules.StaggeredBullets() {
		stagger = 1
	}
	soonest := int((distance-w.Radius(b.Fired))/(w.Speed+b.Speed)) - 2
	for step := max(0, soonest); b.Fired+step < b.Spent; step++ {
		clock, start := b.Fired+step, float64(step)*b.Speed
		if clock >= w.Fired+stagger && start > flownAt(w.Radius(clock-stagger)) {
			break
		}
		for lag := -stagger; lag <= stagger; lag++ {
			inner := w.Radius(clock + lag)
			// Hulls are tested first, so a bullet that is already at the shooter's is not stopped.
			if inner < 0 || inner+w.Speed > distance-robocode.TankRadius {
				continue
			}
			enters, leaves := max(start, flownAt(inner+w.Speed)), min(start+b.Speed, flownAt(inner))
			if enters >= leaves {
				continue
			}
			arc, chance := NoArc(), 1.0
			w.include(&arc, from.Add(b.Direction.Scale(enters)))
			w.include(&arc, from.Add(b.Direction.Scale(leaves)))
			if lag != 0 {
				chance = 0.5
			}
			shadows = append(shadows, risk.Shadow{Span: w.Span(arc), Chance: chance})
		}
	}
	return shadows
}
