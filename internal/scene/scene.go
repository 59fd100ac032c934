// Package scene is the language in which a game describes its picture: a stage
// that seldom changes, and a few shapes at each tick. Recordings store it and the
// page draws it, so neither knows any game.
//
// Y points up. Angles are degrees, counter-clockwise from +X.
package scene

import "example.com/botd/games/geom"

// Painter draws what one bot knows of its game. It is called within the bot's tick, so must be quick.
type Painter interface {
	// Stage is called before the bot decides, and returns the same pointer for as long as nothing in it changes.
	Stage() *Stage
	// Paint is called once the bot has acted.
	Paint(*Canvas)
}

// Stage is the lasting part of a picture. It must not change once a painter has returned it.
type Stage struct {
	Min      geom.Vec `json:"min"`
	Max      geom.Vec `json:"max"`
	Styles   []Style  `json:"styles"` // indexed by [StyleID]; later ones are drawn on top
	Backdrop []int32  `json:"backdrop,omitempty"`
}

// StyleID is a style's place in its stage.
type StyleID int32

// Form says what a shape's numbers mean.
type Form string

// The forms, with their numbers.
const (
	Glyph   Form = "glyph"   // x, y, size, angle: the style's Path, scaled and turned
	Lines   Form = "lines"   // x1, y1, x2, y2 for each segment
	Tiles   Form = "tiles"   // x1, y1, x2, y2 for opposite corners of each rectangle
	Arc     Form = "arc"     // x, y, radius and, unless it is a circle, from, to
	Profile Form = "profile" // x, y, radius, from, to, then heights from 0 to 1 along that arc
	Tag     Form = "tag"     // x, y, size, health from 0 to 1: the bot's name and state
	Figure  Form = "figure"  // a number to print beside the picture, under the style's Name
	Focus   Form = "focus"   // x, y, radius: what to show in place of the whole stage
)

// Tone is a colour by its role, so that it suits a light page and a dark one.
type Tone string

// The tones.
const (
	Own    Tone = "own" // the colour that the page gives the bot
	Friend Tone = "friend"
	Foe    Tone = "foe"
	Danger Tone = "danger"
	Safe   Tone = "safe"
	Ink    Tone = "ink"
	Floor  Tone = "floor"
)

// Style is how one kind of thing is drawn.
type Style struct {
	Name   string   `json:"name,omitempty"`  // for a Figure, or when the pointer rests on a Glyph
	Layer  string   `json:"layer,omitempty"` // the switch that hides it; empty for none
	Form   Form     `json:"form"`
	Tone   Tone     `json:"tone,omitempty"`
	Path   string   `json:"path,omitempty"`   // SVG path data, about 1 in radius and facing +X
	Words  []string `json:"words,omitempty"`  // printed in place of a Figure's 0, 1, 2…
	Fill   float64  `json:"fill,omitempty"`   // opacity of the inside
	Stroke float64  `json:"stroke,omitempty"` // opacity of the edge
	Width  float64  `json:"width,omitempty"`  // of the edge in pixels; default 1
	Least  float64  `json:"least,omitempty"`  // smallest size in pixels, however far the view
	Dashed bool     `json:"dashed,omitempty"`
	Shared bool     `json:"shared,omitempty"` // also drawn while another bot is chosen
	// Key marks a Figure on which two bots must agree for one to show the other's shapes,
	// in a game where their clocks can drift apart.
	Key bool `json:"key,omitempty"`
}

// Paths that many glyphs have.
const (
	Disc    = "M1 0A1 1 0 0 0 -1 0A1 1 0 0 0 1 0Z"
	Square  = "M1 1H-1V-1H1Z"
	Diamond = "M1.2 0L0 1.2L-1.2 0L0 -1.2Z"
	Dart    = "M1.3 0L-1 .9L-.5 0L-1 -.9Z"
	Cross   = "M1 1L-1 -1M1 -1L-1 1"
	Sight   = Disc + "M.6 0H1.5M-.6 0H-1.5M0 .6V1.5M0 -.6V-1.5"
)
