package wire

import (
	"fmt"
	"math"
)

// entityFormats lists an entity's fields in the order in which they are sent, ten to a row.
var entityFormats = [...]format{
	32, float, float, float, float, float, float, float, float, 10,
	float, 8, 8, 8, 8, 8, 10, 8, 19, 10,
	8, 8, float, 32, 8, float, float, float, 24, 16,
	8, 10, 8, 10, float, float, float, 8, float, 32,
	32, 32, float, float, float, float, 32, float, float, float,
	32, 16,
}

// Entity is a player, structure, door or passing event. What a field means depends on Kind.
type Entity struct {
	Number        int32 // a player's is its slot
	Kind          int32
	Flags         int32
	Position      [3]float64 // at MotionStart
	Velocity      [3]float64
	Facing        [3]float64 // pitch, yaw and roll, in degrees
	Box           int32      // half width, depth below Position and 32 + height above it, a byte each; 0 if not solid
	Motion        int32      // 0 when it stands still
	MotionStart   int32
	MotionLength  int32
	Event         int32 // the two bits above the lowest eight change on a repeat
	EventArgument int32
	Other         int32 // another entity's number
	Weapon        int32
	Model         int32
	Misc          int32
	Generic       int32
}

// entityFields is an entity as it is sent: changes apply to it, unused fields included.
type entityFields struct {
	number int32
	values [len(entityFormats)]int32
}

// readChange applies a change, and reports whether the entity still exists.
func (e *entityFields) readChange(r *reader) bool {
	if removed := r.flag(); removed {
		return false
	}
	if changed := r.flag(); !changed {
		return true
	}
	for i := range r.count(len(entityFormats)) {
		if !r.flag() {
			continue
		}
		e.values[i] = 0
		if r.flag() {
			e.values[i] = r.field(entityFormats[i])
		}
	}
	return true
}

func (e *entityFields) entity() Entity {
	v := &e.values
	return Entity{
		Number: e.number, Kind: v[11], Flags: v[18],
		Position: vector(v[1], v[2], v[5]), Velocity: vector(v[3], v[4], v[7]),
		Facing: vector(v[8], v[6], v[42]), Box: v[28],
		Motion: v[17], MotionStart: v[0], MotionLength: v[23],
		Event: v[9], EventArgument: v[14], Other: v[19],
		Weapon: v[20], Model: v[30], Misc: v[29], Generic: v[33],
	}
}

// count reads how many fields follow.
func (r *reader) count(most int) int {
	n := int(r.number(8))
	if n > most {
		r.fail(fmt.Errorf("a change lists %d fields of %d", n, most))
		return 0
	}
	return n
}

func vector(x, y, z int32) [3]float64 { return [3]float64{finite(x), finite(y), finite(z)} }

// farthest is well beyond the edge of any map.
const farthest = 1 << 20

// finite reads a float field, with 0 for a value that would poison all arithmetic.
func finite(field int32) float64 {
	value := float64(math.Float32frombits(uint32(field)))
	if sane := math.Abs(value) <= farthest; !sane {
		return 0
	}
	return value
}

// Size returns how far a solid entity reaches from its position: sideways, and at its bottom and top.
func (e *Entity) Size() (radius, bottom, top float64) {
	if e.Box == 0 {
		return 0, 0, 0
	}
	return float64(uint8(e.Box)), -float64(uint8(e.Box >> 8)), float64(uint8(e.Box>>16)) - 32
}

// slideAndStop is the motion of a door or lift.
const slideAndStop = 3

// At returns where a door or lift is at a server time.
func (e *Entity) At(time int32) [3]float64 {
	at := e.Position
	if e.Motion == slideAndStop {
		seconds := float64(max(0, min(time-e.MotionStart, e.MotionLength))) / 1000
		for i := range at {
			at[i] += e.Velocity[i] * seconds
		}
	}
	return at
}
