package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// A player is stuck while it has been trying to move for stallTime seconds
// without getting stallRadius away. A free one runs ten times as far.
const (
	stallTime   = 1.0
	stallRadius = 32
)

// odometer adds up the time that a player lives, and the part of it spent stuck.
// It judges by the outcome alone, whatever the navigator believes.
type odometer struct {
	alive, stuck float64 // seconds

	time    float64
	anchor  geom.Vec3
	trying  float64 // seconds spent trying to leave the anchor
	counted float64 // of those
	resting float64 // seconds since it last tried
}

func (o *odometer) note(obs *tremulous.Observation, in *tremulous.Intent) {
	elapsed := obs.Time - o.time
	first := o.time == 0
	o.time = obs.Time
	if first || !obs.Self.Alive {
		return
	}
	o.alive += elapsed
	if in.Move == (geom.Vec{}) {
		o.resting += elapsed
	} else {
		o.trying, o.resting = o.trying+elapsed, 0
	}
	switch {
	case obs.Self.Pos.Flat().Dist(o.anchor.Flat()) > stallRadius || o.resting > stallTime:
		o.anchor, o.trying, o.counted = obs.Self.Pos, 0, 0
	case o.trying >= stallTime:
		o.stuck, o.counted = o.stuck+o.trying-o.counted, o.trying
	}
}
