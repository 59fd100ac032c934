package nav

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/space"
)

// A traveller who stays within stuckRadius for stuckAfter seconds is stuck.
const (
	stuckRadius = 24
	stuckAfter  = 0.7
	wriggleTime = 0.3
	// pause is a gap between calls of Steer which means that the player chose to stop.
	pause = 0.5
	// freed is how far from where it first stuck a traveller must come to start afresh.
	freed = 128
)

// progress watches a traveller for getting nowhere.
type progress struct {
	steeredAt float64
	anchor    geom.Vec3
	since     float64 // when it came to the anchor

	tries      int // to work loose from wedgedAt
	wedgedAt   geom.Vec3
	wedgedFrom float64
	wriggle    tremulous.Step
	until      float64
}

// workLoose returns the step, or another while the traveller is stuck: sideways at first, then
// with jumps and in any direction, and for longer. Paths avoid the spot for a while.
func (n *Navigator) workLoose(from geom.Vec3, step tremulous.Step) tremulous.Step {
	p, now := &n.progress, n.scene.Time
	if p.steeredAt == 0 || now-p.steeredAt > pause {
		*p = progress{anchor: from, since: now}
	}
	p.steeredAt = now
	if now < p.until {
		return p.wriggle
	}
	if from.Flat().Dist(p.anchor.Flat()) > stuckRadius {
		p.anchor, p.since = from, now
	}
	if from.Dist(p.wedgedAt) > freed {
		p.tries = 0
	}
	if now-p.since < stuckAfter {
		return step
	}
	if p.tries++; p.tries == 1 {
		p.wedgedAt, p.wedgedFrom = from, now
	}
	turn := math.Pi / 2 * float64(1-2*n.dice.IntN(2))
	if p.tries > 2 {
		turn = 2 * math.Pi * n.dice.Float64()
	}
	p.wriggle = tremulous.Step{Move: geom.Polar(step.Move.Angle()+turn, 1), Jump: p.tries%2 == 0}
	p.until = now + wriggleTime*math.Sqrt(float64(min(p.tries, 9)))
	p.since = p.until
	snag := space.Upright(spacing*1.5, -stepHeight, stepHeight).At(n.pos(2))
	n.obstacles.snags, n.path = append(n.obstacles.snags, remembered{Body{Box: snag}, now}), nil
	return p.wriggle
}

// Wedged returns for how many seconds the player has been trying in vain to leave one spot.
func (n *Navigator) Wedged() float64 {
	if p := &n.progress; p.tries > 0 && n.scene.Time-p.steeredAt <= pause {
		return p.steeredAt - p.wedgedFrom
	}
	return 0
}
