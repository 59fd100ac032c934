// Package robocode is what a tank sees, what it may order, and the rules it
// plays by, in one form for both Tank Royale and classic Robocode.
//
// The origin is the field's bottom left corner and y points up. Angles are those
// of package geom: radians from -Pi to Pi, 0 east, counter-clockwise positive.
//
// # Timing
//
// The Intent that answers the Observation of clock t shapes that of t+1. In both
// engines a shot ordered at t leaves from the tank's position at t along its gun
// heading at t, so a gun must be turned one turn ahead. At clock T the bullet is
// (T-t)*speed from its origin, and a tank as it stands at T is hit if it touches
// the stretch from there to (T-t+1)*speed. That hit is reported at
// T+Rules.HitLag, and shows in scans of the victim's and shooter's energy at T+1.
//
// So an enemy's loss of energy first scanned at N is a shot ordered at N-1, from
// its position at N-1, and aimed with what it saw at N-2.
package robocode

import "example.com/botd/games/geom"

// Player drives one tank. The Intent arrives cleared. The caller may reuse both
// values, and the slices in them, for the next turn.
type Player interface {
	Act(*Observation, *Intent)
}

// Observation is what one tank knows at the end of a turn. A tank is shown every
// turn that it lives, and once more, with Dead set, when the engine reports its
// death. Real servers may drop turns, and may end a round with no last word.
type Observation struct {
	// Rules stays the same for a whole game, and must not be changed.
	Rules *Rules
	// Clock rises by one each turn (by more across dropped turns), and keeps
	// rising across rounds, games and reconnections.
	Clock int
	// Game counts from 1. When it changes, so may the opponents and their IDs.
	Game int
	// Round counts from 1 to Rounds within a game.
	Round, Rounds int
	// Turn is the engine's own count within the round. It starts at 1 in Tank
	// Royale and at 0 in classic; gun heat is then StartHeat - Turn*GunCooling.
	Turn int

	// ID names this tank for the whole game. IDs are positive.
	ID int
	// Self is this tank after everything that happened this turn.
	Self Tank
	// Enemies is how many tanks of other teams are alive.
	Enemies int
	// Teammates lists the other members of the team, dead or alive.
	Teammates []int

	// Scans are the tanks that the radar swept this turn, team-mates included.
	Scans []Scan
	// Bullets are this tank's own bullets in flight, oldest first. One ordered
	// at t first appears at t+1.
	Bullets []Bullet
	// Fired holds the shot that the last Intent ordered, if it left the gun. Its
	// Pos is its origin.
	Fired []Bullet
	// Hits are the bullets that hit this tank, and its own that hit another.
	Hits []Hit
	// Intercepts are this tank's bullets that met another bullet.
	Intercepts []Intercept
	// Missed are this tank's bullets that left the field.
	Missed []Bullet
	// Collisions are this turn's contacts with other tanks, each of which cost
	// both tanks CollisionDamage. In classic a head-on crash can make two.
	Collisions []Collision
	// HitWall says that a wall stopped this tank.
	HitWall bool
	// Deaths lists the other tanks known to have died this turn. Tank Royale
	// tells a tank only of those that its own bullets or hull killed, so a
	// fall in Enemies may come with no entry here.
	Deaths []int
	// Dead says that this tank has died. The Intent is ignored.
	Dead bool
}

// Motion is where a hull is and how it moves.
type Motion struct {
	Pos     geom.Vec
	Heading float64
	Speed   float64 // negative in reverse
}

// Tank is a tank's own state.
type Tank struct {
	Motion
	Gun, Radar float64 // headings on the field, not relative to the hull
	Energy     float64
	GunHeat    float64 // a shot can be ordered when this is exactly 0
}

// Scan is another tank as it stands this turn, after moving.
type Scan struct {
	ID int
	Motion
	// Energy includes this turn's firing cost and wall and collision damage. It
	// includes this turn's Hits in classic, but only next turn in Tank Royale.
	Energy   float64
	Teammate bool
}

// Bullet is a shot in flight.
type Bullet struct {
	ID      int // tells one tank's bullets apart within a round
	Owner   int
	Pos     geom.Vec
	Heading float64
	Power   float64
}

// Hit is a bullet striking a tank. Bullet.Pos is on the bullet's line and
// within one step of the hull: the start of the stretch that hit in Tank
// Royale, and its end in classic.
type Hit struct {
	Bullet Bullet
	Victim int
	// Energy is the victim's, after the hit. Classic tells the victim itself only
	// what it has at the end of the turn.
	Energy float64
}

// Intercept is two bullets destroying each other. Each Pos is on its bullet's
// line and within one step of the crossing.
type Intercept struct {
	Own, Other Bullet
}

// Collision is a contact with another tank.
type Collision struct {
	Other  int
	Energy float64 // the other's, after the contact
	Rammed bool    // this tank was driving into the other
}

// ClearEvents empties everything that lasts only one turn, keeping the memory.
func (o *Observation) ClearEvents() {
	o.Scans, o.Bullets, o.Fired = o.Scans[:0], o.Bullets[:0], o.Fired[:0]
	o.Hits, o.Intercepts, o.Missed = o.Hits[:0], o.Intercepts[:0], o.Missed[:0]
	o.Collisions, o.Deaths = o.Collisions[:0], o.Deaths[:0]
	o.HitWall, o.Dead = false, false
}
