package colosseum

import (
	"math"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// formation is a pattern of slots around the asset, and which drone holds each.
type formation struct {
	settings struct {
		Formation struct {
			Slots         int
			Radii         []float64
			Bearing, Spin float64
			Seeded        bool
		}
		Lead struct{ Within, Ticks float64 }
		Pace struct{ Within, Reach, Turn float64 }
	}
	posts  map[game.ID]post
	claims []int   // how many drones have been given each slot
	newest game.ID // the last drone admitted
}

// post is one drone's place in the formation.
type post struct {
	slot int
	side float64 // the end of its beat that it is pacing towards: 1 or -1
}

func (f *formation) reset() { f.posts, f.claims, f.newest = map[game.ID]post{}, nil, game.None }

// admit gives each new drone a slot. Those of one tick choose in the text order of their IDs.
func (f *formation) admit(obs *game.AttackerObservation) {
	first := slices.IndexFunc(obs.Drones, func(d game.Drone) bool { return d.ID > f.newest })
	if first < 0 || f.settings.Formation.Slots == 0 {
		return
	}
	if len(f.claims) != f.settings.Formation.Slots {
		f.claims = make([]int, f.settings.Formation.Slots)
	}
	arrivals := slices.Clone(obs.Drones[first:])
	slices.SortFunc(arrivals, func(a, b game.Drone) int { return game.CompareAsText(a.ID, b.ID) })
	for _, drone := range arrivals {
		slot := f.nearestFreeSlot(drone.Pos.Angle(), obs)
		f.claims[slot]++
		f.posts[drone.ID] = post{slot: slot, side: 1}
		f.newest = max(f.newest, drone.ID)
	}
}

// nearestFreeSlot goes by angle. Once every slot is taken, all are free for a second drone.
func (f *formation) nearestFreeSlot(angle float64, obs *game.AttackerObservation) int {
	fewest := slices.Min(f.claims)
	best, nearest := 0, math.Inf(1)
	for slot, claims := range f.claims {
		if gap := math.Abs(geom.Wrap(f.angle(slot, obs) - angle)); claims == fewest && gap < nearest {
			best, nearest = slot, gap
		}
	}
	return best
}

// angle returns a slot's present direction, in radians.
func (f *formation) angle(slot int, obs *game.AttackerObservation) float64 {
	pattern := &f.settings.Formation
	degrees := pattern.Bearing + 360*float64(slot)/float64(max(pattern.Slots, 1))
	if pattern.Seeded {
		degrees += float64(obs.Seed % 360)
	}
	return geom.Radians(degrees) + pattern.Spin*float64(obs.Tick)
}

// position returns where a slot will be in so many ticks.
func (f *formation) position(slot int, obs *game.AttackerObservation, ticks float64) geom.Vec {
	pattern := &f.settings.Formation
	return geom.Polar(f.angle(slot, obs)+pattern.Spin*ticks, pattern.Radii[slot%len(pattern.Radii)])
}

// straggle returns the greatest distance of any drone from its slot.
func (f *formation) straggle(obs *game.AttackerObservation) float64 {
	worst := 0.0
	for _, drone := range obs.Drones {
		if post, ok := f.posts[drone.ID]; ok {
			worst = max(worst, drone.Pos.Dist(f.position(post.slot, obs, 0)))
		}
	}
	return worst
}

// waypoint returns where a drone should fly to reach or hold its slot, if it has one.
func (f *formation) waypoint(drone game.Drone, obs *game.AttackerObservation) (geom.Vec, bool) {
	post, ok := f.posts[drone.ID]
	if !ok {
		return geom.Vec{}, false
	}
	slot := f.position(post.slot, obs, 0)
	switch distance := drone.Pos.Dist(slot); {
	case distance < f.settings.Pace.Within:
		return f.pace(drone, post, slot), true
	case distance < f.settings.Lead.Within:
		return f.position(post.slot, obs, f.settings.Lead.Ticks), true
	}
	return slot, true
}

// pace returns one end of a short beat along the circle, and the other end once that is close.
func (f *formation) pace(drone game.Drone, post post, slot geom.Vec) geom.Vec {
	along := geom.Vec{X: -slot.Y, Y: slot.X}.Unit().Scale(f.settings.Pace.Reach)
	if drone.Pos.Dist(slot.Add(along.Scale(post.side))) < f.settings.Pace.Turn {
		post.side = -post.side
		f.posts[drone.ID] = post
	}
	return slot.Add(along.Scale(post.side))
}
