// Package segment describes the moment at which a Robocode tank is shot at, as
// named features, and counts where it then went in buffers segmented by them.
// The features include all those of the RoboWiki's page on segmentation.
package segment

import "fmt"

// Feature is one measure of a shot.
type Feature uint8

// The features. The table below gives each one's name, range and meaning.
const (
	Distance Feature = iota
	FlightTime
	BulletPower
	Speed
	HeadingChange
	RelativeHeading
	LateralSpeed
	AdvancingSpeed
	Acceleration
	NearWall
	WallSpaceAhead
	WallSpaceBehind
	EscapeAhead
	EscapeBehind
	OrbitAhead
	OrbitBehind
	SinceStop
	SinceSpeedChange
	SinceFullSpeed
	SteadyFlights
	ReversalFlights
	BrakingFlights
	Moved10
	Moved20
	WaveType
	ShotPhase
	ShotsFired
	NextWaveTime
	NextWaveFactor
	WasHit
	WasShotDown
	Antigravity
	RobotsRemaining
	Teammates
	// Count is how many features there are.
	Count
)

// Vector is a value for every feature, each in its own unit.
type Vector [Count]float32

var features = [Count]struct {
	name      string
	low, high float32
}{
	Distance:         {"distance", 0, 1000},  // pixels
	FlightTime:       {"flight_time", 0, 80}, // turns
	BulletPower:      {"bullet_power", 0, 3},
	Speed:            {"speed", 0, 8},              // absolute
	HeadingChange:    {"heading_change", -10, 10},  // degrees a turn, positive when curving round the shooter
	RelativeHeading:  {"relative_heading", 0, 180}, // degrees between its travel and the line of fire
	LateralSpeed:     {"lateral_speed", 0, 8},      // across the line of fire
	AdvancingSpeed:   {"advancing_speed", -8, 8},   // towards the shooter
	Acceleration:     {"acceleration", -2, 1},
	NearWall:         {"near_wall", 0, 2},        // 0 in the middle, 1 by a wall, 2 in a corner
	WallSpaceAhead:   {"wall_space_ahead", 0, 1}, // straight run to the wall, in 4/9 of the field's long side
	WallSpaceBehind:  {"wall_space_behind", 0, 1},
	EscapeAhead:      {"escape_ahead", 0, 1}, // the part of the escape angle that the walls leave
	EscapeBehind:     {"escape_behind", 0, 1},
	OrbitAhead:       {"orbit_ahead", 0, mostOrbit}, // arc to the wall round the shooter, in escape angles
	OrbitBehind:      {"orbit_behind", 0, mostOrbit},
	SinceStop:        {"since_stop", 0, mostTurns}, // turns
	SinceSpeedChange: {"since_speed_change", 0, mostTurns},
	SinceFullSpeed:   {"since_full_speed", 0, mostTurns},
	SteadyFlights:    {"steady_flights", 0, mostFlights},   // time since its speed changed, in flight times
	ReversalFlights:  {"reversal_flights", 0, mostFlights}, // likewise since it reversed
	BrakingFlights:   {"braking_flights", 0, mostFlights},  // likewise since it braked
	Moved10:          {"moved_10", -80, 80},                // pixels across the line of fire in 10 turns
	Moved20:          {"moved_20", -160, 160},              // likewise in 20
	WaveType:         {"wave_type", 0, 1},                  // 0 with a bullet, 1 without
	ShotPhase:        {"shot_phase", 0, mostPhase},         // turns from the nearest real shot
	ShotsFired:       {"shots_fired", 0, 1000},             // so far in the game; it rises past the range
	NextWaveTime:     {"next_wave_time", 0, 1},             // until an earlier shot arrives, in flight times
	NextWaveFactor:   {"next_wave_factor", -1, 1},          // the target's guess factor on that shot
	WasHit:           {"was_hit", 0, 1},                    // 1 if the bullet hit; 0 when aiming
	WasShotDown:      {"was_shot_down", 0, 1},              // 1 if it met a bullet; 0 when aiming
	Antigravity:      {"antigravity", 0, 1},                // the push of the other tanks; 1 is one tank at 100 pixels
	RobotsRemaining:  {"robots_remaining", 0, 10},          // the shooter's living enemies
	Teammates:        {"teammates", 0, 5},                  // the target's living team-mates
}

// Named returns the feature that personality files call name.
func Named(name string) (Feature, error) {
	for f := range Count {
		if features[f].name == name {
			return f, nil
		}
	}
	return 0, fmt.Errorf("no feature is called %q", name)
}

func (f Feature) String() string { return features[f].name }

// Scaled returns a feature's value with its usual range mapped to 0 to 1.
func (v *Vector) Scaled(f Feature) float32 {
	return max(0, (v[f]-features[f].low)/(features[f].high-features[f].low))
}
