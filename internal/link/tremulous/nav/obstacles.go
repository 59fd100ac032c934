package nav

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/space"
)

// What standing in something costs, for each node. Nothing is forbidden outright:
// a barricade that fills the only corridor is walked up to, and shot.
const (
	structureToll = 1500
	grazeToll     = 30 // just beside a structure
	telenodeToll  = 20 // nobody spawns while somebody is on it
	playerToll    = 150
	snagToll      = 200

	structureMemory = 60.0 // seconds
	snagMemory      = 20.0
	arm             = 100 // within this distance a structure is noticed, seen or not
)

// Body is a player or a structure that may be in the way.
type Body struct {
	ID       int
	Box      space.Box
	Velocity geom.Vec3
	Kind     tremulous.Kind // 0 for a player
}

// blocks returns where a human cannot stand because of the body.
func (b *Body) blocks() space.Box { return b.Box.Against(standing) }

// low reports whether the body can be stepped on.
func (b *Body) low() bool { return b.Kind == tremulous.Medistation || b.Kind == tremulous.Telenode }

// Scene is what a player perceives of things that move or may go.
type Scene struct {
	Time     float64
	Pos      geom.Vec3
	Velocity geom.Vec3
	Suit     bool // wearing a battlesuit, which needs more headroom
	Bodies   []Body
	Movers   []space.Mover
}

// obstacles is what a player has learned is in the way. Without the memory it
// would turn away from a barricade, lose sight of it, and turn back.
type obstacles struct {
	structures []remembered
	snags      []remembered // places where the body stuck for no known reason
}

type remembered struct {
	Body
	seen float64
}

// update takes in a scene, and reports whether a structure is new.
func (o *obstacles) update(s *Scene) (news bool) {
	for _, b := range s.Bodies {
		if b.Kind == 0 {
			continue
		}
		if i := slices.IndexFunc(o.structures, func(r remembered) bool { return r.ID == b.ID }); i >= 0 {
			o.structures[i] = remembered{b, s.Time}
		} else {
			o.structures, news = append(o.structures, remembered{b, s.Time}), true
		}
	}
	o.structures = slices.DeleteFunc(o.structures, func(r remembered) bool {
		return s.Time-r.seen > structureMemory || r.seen < s.Time && Noticed(s.Pos, r.Box)
	})
	o.snags = slices.DeleteFunc(o.snags, func(r remembered) bool { return s.Time-r.seen > snagMemory })
	return news
}

// Noticed reports whether a body is so close that it belongs in a Scene even when out of sight.
func Noticed(pos geom.Vec3, body space.Box) bool {
	return body.Against(space.Upright(arm, -arm, arm)).Contains(pos)
}

// around returns the structure that a goal is in or on, or nil.
func (o *obstacles) around(goal geom.Vec3) *Body {
	var found *Body
	for i := range o.structures {
		b := &o.structures[i].Body
		if b.blocks().Contains(goal) && (found == nil || b.Box.Middle().Dist(goal) < found.Box.Middle().Dist(goal)) {
			found = b
		}
	}
	return found
}

// tolls appends the cost of everything but the structure that is the goal.
func (o *obstacles) tolls(tolls []toll, goal *Body) []toll {
	for i := range o.structures {
		switch b := &o.structures[i].Body; {
		case b == goal || b.Kind == tremulous.Medistation:
		case b.low():
			tolls = append(tolls, toll{b.blocks(), telenodeToll})
		default:
			tolls = append(tolls, toll{b.blocks(), structureToll}, toll{widened(b.blocks(), spacing), grazeToll})
		}
	}
	for _, snag := range o.snags {
		tolls = append(tolls, toll{snag.Box, snagToll})
	}
	return tolls
}

func widened(b space.Box, by float64) space.Box { return b.Against(space.Upright(by, 0, 0)) }
