package colosseum

import "example.com/botd/games/geom"

// Attacker is the player who flies the drones. It is handed a cleared intent,
// and must keep neither argument.
type Attacker interface {
	Act(*AttackerObservation, *AttackerIntent)
}

// AttackerObservation is what the attacker sees. Every value is exact.
type AttackerObservation struct {
	Tick         int    // 1 at the start of each match
	Seed         uint64 // of this match, for the attacker's own dice
	HP           int
	Budget       float64
	Drones       []Drone // the live ones, in rising order of ID
	Interceptors []geom.Vec
}

// Drone is a striker or a decoy in flight.
type Drone struct {
	ID       ID
	Class    Class
	Pos      geom.Vec
	Vel      geom.Vec
	Waypoint geom.Vec // the origin, unless it has been sent elsewhere
}

// AttackerIntent is the attacker's orders for one tick.
type AttackerIntent struct {
	Launch []Launch // the first DronesPerTick count
	Steer  []Steer
}

// Launch asks for a new drone at SpawnRadius.
type Launch struct {
	Class   Class
	Bearing float64 // in degrees, 0 along +X and 90 along +Y
}

// Steer sends a drone to a waypoint. Once within a move of it, the drone turns for the origin.
type Steer struct {
	Drone    ID
	Waypoint geom.Vec
}

// Clear empties the orders and keeps their storage.
func (i *AttackerIntent) Clear() { *i = AttackerIntent{Launch: i.Launch[:0], Steer: i.Steer[:0]} }
