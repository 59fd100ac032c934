package tremulous

import "example.com/botd/games/geom"

// Navigator guides one player round one map. It may keep that player's path
// between calls, and learns of the time and of bodies in the way from its world.
type Navigator interface {
	// Steer returns this tick's step on the way from the player's position to
	// goal, or false if there is no way. It is called at most once a tick, only
	// while the player wants to travel, and the goal may move or change freely.
	//
	// The goal need not be a place to stand. For the middle of a structure, or a
	// point on a ceiling, the way ends at a place close by that has it in sight;
	// for a medistation, on top of it.
	Steer(from, goal geom.Vec3) (Step, bool)

	// Reachable reports whether Steer would find a way, bodies aside. It is
	// cheap enough to ask several times a tick.
	Reachable(from, goal geom.Vec3) bool

	// Visible reports whether the straight line between two points is clear of
	// the map itself. Players and structures do not count.
	Visible(from, to geom.Vec3) bool

	// Landmarks returns places to stand (as Self.Pos), a few hundred units apart,
	// from which all that a human can reach is seen. Players patrol between them
	// and search them for the enemy. The list is the same for all players of a
	// match, and must not be changed.
	Landmarks() []geom.Vec3
}

// Step is one tick's worth of travel. Its first fields are as in Intent.
type Step struct {
	Move         geom.Vec
	Jump, Crouch bool
	Arrived      bool // the way ends here
}
