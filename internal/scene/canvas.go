package scene

import (
	"math"
	"slices"

	"example.com/botd/games/geom"
)

// Grain is how many steps a unit has. Whole numbers differ little from tick to tick, and so are cheap to store.
const Grain = 32

// MaxNumbers is the most that one canvas holds. Further shapes are left out.
const MaxNumbers = 1 << 16

// Canvas collects one tick's picture. It does not allocate once it has grown.
type Canvas struct {
	// Shapes has, for each shape, its style, how many numbers follow, and those numbers times [Grain].
	Shapes []int32
	Said   []string
}

// Clear empties the canvas.
func (c *Canvas) Clear() { c.Shapes, c.Said = c.Shapes[:0], c.Said[:0] }

// Draw adds a shape with the numbers that its style's [Form] asks for.
func (c *Canvas) Draw(style StyleID, numbers ...float64) {
	room := c.reserve(style, len(numbers))
	for i := range room {
		room[i] = Fix(numbers[i])
	}
}

// Glyph adds a shape of the form [Glyph]. The heading is in radians, as games have it.
func (c *Canvas) Glyph(style StyleID, at geom.Vec, size, heading float64) {
	if room := c.reserve(style, 4); len(room) == 4 {
		room[0], room[1], room[2], room[3] = Fix(at.X), Fix(at.Y), Fix(size), Fix(geom.Degrees(heading))
	}
}

// Line adds one segment of the form [Lines].
func (c *Canvas) Line(style StyleID, from, to geom.Vec) { c.Draw(style, from.X, from.Y, to.X, to.Y) }

// Profile adds a shape of the form [Profile], whose heights have been through [Fix]. Its angles are in radians.
func (c *Canvas) Profile(style StyleID, centre geom.Vec, radius, from, to float64, heights []int32) {
	if room := c.reserve(style, 5+len(heights)); len(room) >= 5 {
		room[0], room[1], room[2] = Fix(centre.X), Fix(centre.Y), Fix(radius)
		room[3], room[4] = Fix(geom.Degrees(from)), Fix(geom.Degrees(to))
		copy(room[5:], heights)
	}
}

// Blank is the style of a shape that is not drawn.
const Blank StyleID = -1

// Pad fills the canvas with a blank shape up to a length, if that leaves room for one. What is drawn
// next then keeps its place when something before it comes or goes, and so is cheaper to store.
func (c *Canvas) Pad(length int) {
	if count := length - len(c.Shapes) - 2; count >= 0 {
		clear(c.reserve(Blank, count))
	}
}

// Say adds a line of chat.
func (c *Canvas) Say(text string) { c.Said = append(c.Said, text) }

func (c *Canvas) reserve(style StyleID, count int) []int32 {
	start := len(c.Shapes) + 2
	if start+count > MaxNumbers {
		return nil
	}
	c.Shapes = slices.Grow(c.Shapes, 2+count)[:start+count]
	c.Shapes[start-2], c.Shapes[start-1] = int32(style), int32(count)
	return c.Shapes[start:]
}

// Fix rounds a number to the nearest step of [Grain].
func Fix(x float64) int32 { return int32(x*Grain + math.Copysign(0.5, x)) }
