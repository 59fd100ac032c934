package colosseum

import (
	"bytes"
	"strconv"
)

// ID names a drone or an interceptor. Each of the two is numbered from 1 in order of launch.
type ID int

// None is the ID of nothing.
const None ID = 0

// CompareAsText orders IDs by their digits, so that 10 comes before 2.
// The game's published bots break ties this way.
func CompareAsText(a, b ID) int {
	var left, right [20]byte
	return bytes.Compare(strconv.AppendInt(left[:0], int64(a), 10), strconv.AppendInt(right[:0], int64(b), 10))
}

// Class is the type of a drone, as far as it is known.
type Class uint8

// A drone is a Striker or a Decoy; radar reports Unknown beyond IdentifyRange.
const (
	Unknown Class = iota
	Striker
	Decoy
)

// Cost returns what the attacker pays for a drone of this class.
func (c Class) Cost() float64 {
	if c == Decoy {
		return DecoyCost
	}
	return StrikerCost
}
