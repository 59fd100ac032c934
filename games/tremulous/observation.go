package tremulous

import "example.com/botd/games/geom"

// Player decides for one human. It is called every tick, also while dead, with
// a cleared Intent. The caller may reuse both values afterwards.
type Player interface {
	Act(*Observation, *Intent)
}

// Nobody stands where a player's number is expected and there is none.
const Nobody = -1

// Observation is what one human perceives in one tick. Whatever is missing from
// it is unseen, not gone.
type Observation struct {
	// Time never falls, and is the same clock for all the bots of a team.
	Time float64
	// Match is the same for all the bots of a team, and takes a new value at each
	// restart or change of map. Players then forget what they knew.
	Match       int64
	Stage       Stage
	SuddenDeath bool
	Self        Self

	// Allies is every other player of the team, wherever they are.
	Allies []Ally
	// Aliens is the living enemies in line of sight, and with a helmet those
	// within RadarRange too.
	Aliens []Alien
	// Structures is those of both teams in line of sight, and with a helmet those
	// within RadarRange too. A world may add human ones that are out of sight.
	// One whose Pos is within SureSight and Visible from the eye is always
	// listed, so that its absence proves it gone.
	Structures []Structure

	// Deaths is the players of either team whose death was announced since the last tick.
	Deaths []int
	// Chat is what other players said to the team since the last tick.
	Chat []Message

	// Nav is this player's guide to the current map. It is never nil.
	Nav Navigator `json:"-"`
}

// Self is the player's own condition. Only ID and Credits hold while dead.
type Self struct {
	ID    int // the player's number, unique across both teams
	Alive bool
	Pos   geom.Vec3 // the body's origin, StandHeight above the floor
	Eye   geom.Vec3 // where sight and shots start

	Health  int // up to MaxHealth
	Stamina int // from -MaxStamina to MaxStamina
	Credits int

	Weapon    Item // the primary weapon, even while the blaster is out; NoItem if sold
	Upgrades  Kit
	Ammo      int  // rounds in the magazine
	Magazines int  // spare ones
	Mending   bool // a medkit is at work

	// Attacker is the player who hurt this one since the last tick, or Nobody.
	Attacker int
}

// Ally is a team-mate, as the team overlay reports it.
type Ally struct {
	ID       int
	Health   int // 0 while dead
	Weapon   Item
	Upgrades Kit       // all of them when Seen, otherwise the most notable
	Seen     bool      // whether Pos is known
	Pos      geom.Vec3 // as Self.Pos
}

// Alien is an enemy player.
type Alien struct {
	ID      int
	Class   Class
	Pos     geom.Vec3 // the middle of its body
	Vel     geom.Vec3 // per second
	InSight bool      // false for a blip on the radar
	// Pain is the health that a cry of pain gave away since the last tick, at
	// most MaxPain, or 0 if there was none.
	Pain int
}

// Structure is a building of either team.
type Structure struct {
	ID      int // unique among those standing; may be used again
	Kind    Kind
	Pos     geom.Vec3 // the middle of its box, which may hang on a wall or ceiling
	Health  int       // 0 once destroyed
	Built   bool      // construction is finished
	Powered bool      // for an alien one: an overmind lives
	InSight bool      // Pos is Visible from the eye
}

// Message is a line of team chat, without colour codes.
type Message struct {
	From int
	Text string
}

// Intent is what a human does in one tick. The zero value stands still.
type Intent struct {
	// Move is the way to run, in the map's axes whichever way the player looks.
	// Length 1 is full speed.
	Move                 geom.Vec
	Jump, Crouch, Sprint bool
	// Look is the direction to face, of any length; zero keeps the last one.
	// Looking at a structure within RepairReach with the ckit out repairs it.
	Look geom.Vec3
	// Fire holds the trigger. The lucifer cannon charges, and fires on release.
	Fire bool

	// These three are wishes that are repeated for as long as they hold. The
	// world acts when they differ from how things are.
	Spawn   Item // while dead: Rifle or CKit to join the queue with
	Blaster bool // have the blaster out, not the primary weapon
	Jetpack bool // have the jetpack on; Jump then climbs and Crouch sinks

	// The rest are commands, carried out once each. The player waits for the
	// outcome to show in an Observation before repeating one.
	Sell    []Item // before Buy, in order
	Buy     []Item
	Medkit  bool
	Grenade bool   // thrown along Look
	Say     string // to the team
}

// Clear makes the Intent the zero value, keeping the capacity of its slices.
func (in *Intent) Clear() { *in = Intent{Sell: in.Sell[:0], Buy: in.Buy[:0]} }
