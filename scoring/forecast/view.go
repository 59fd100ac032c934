// Package forecast predicts guess factors on a Robocode wave. A gun asks where
// its target will be, and a surfer where the bullet is; both ask a Mixture of
// views, each of which is a nearest-neighbour memory, a segmented buffer or a
// simple gun's way of aiming.
package forecast

import (
	"fmt"
	"reflect"

	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// What a view can learn from.
const (
	// Bullets are the shots whose heading became known, by a hit or an interception.
	Bullets = "bullets"
	// Visits are where the target was when a real shot's wave passed it.
	Visits = "visits"
	// AllVisits adds a wave for every turn without a shot.
	AllVisits = "all_visits"
)

// The kinds of view that learn. The others are in simple.go.
const (
	Neighbours = "neighbours"
	Buffer     = "buffer"
)

// View is one way to predict, as a personality describes it.
type View struct {
	Name string
	Kind string
	// Weight is its share of the mixture before any evidence.
	Weight float64
	// Smoothing blurs its prediction by this many guess factors, and Contrast then raises it to a power.
	Smoothing float64
	Contrast  int

	Learns   string
	Features []Feature
	// Walls scales guess factors by the escape angle that the walls leave on each side.
	Walls bool
	// Decay is the part of its weight that a sample loses with each later one.
	Decay float64
	// Neighbours is how many of the latest Memory samples it consults. Each
	// one's weight falls by a factor of e with each 1/Sharpness of distance.
	Neighbours, Memory int
	Sharpness          float64
	// Haste above 1 makes the search faster and less exact; see knn.Memory.Nearest.
	Haste float64
}

// Feature is a view's use of one feature. A buffer cuts it at Slices. Among
// neighbours, its coordinate is Weight times its scaled value to the power Curve.
type Feature struct {
	Name          string
	Weight, Curve float64
	Slices        []float64
}

// model is the memory and method behind a View.
type model interface {
	learn(v *View, shot *segment.Shot, span risk.Span)
	predict(v *View, shot *segment.Shot, into *risk.Histogram)
}

func newModel(v *View) (model, error) {
	switch v.Kind {
	case Neighbours:
		return newNeighbours(v)
	case Buffer:
		return newBuffer(v)
	case "flat":
		return flat{}, nil
	}
	if aim, ok := simpleGuns[v.Kind]; ok {
		return aim, nil
	}
	return nil, fmt.Errorf("no kind of view is called %q", v.Kind)
}

func (v *View) learns() bool { return v.Kind == Neighbours || v.Kind == Buffer }

// Flattens reports whether the view learns from where its target went rather than from bullets.
func (v *View) Flattens() bool { return v.learns() && v.Learns != Bullets }

// sameMemory reports whether what one view has stored means the same to the other.
func (v *View) sameMemory(w *View) bool {
	return v.Name == w.Name && v.Kind == w.Kind && v.Learns == w.Learns && v.Walls == w.Walls &&
		v.Memory == w.Memory && reflect.DeepEqual(v.Features, w.Features)
}

// leastRoom keeps a target pinned to a wall from stretching its guess factors without end.
const leastRoom = 0.15

// room is the guess factor, on the side of the given one, that the view stores as 1.
func (v *View) room(shot *segment.Shot, factor float64) float64 {
	switch {
	case !v.Walls:
		return 1
	case factor >= 0:
		return max(leastRoom, float64(shot.Features[segment.EscapeAhead]))
	}
	return max(leastRoom, float64(shot.Features[segment.EscapeBehind]))
}

// Store converts a span on a shot's wave to the form that the view remembers.
func (v *View) Store(shot *segment.Shot, s risk.Span) risk.Span {
	return risk.Around(s.Centre()/v.room(shot, s.Centre()), s.Width()/2/shot.HalfWidth())
}

// Recall converts a remembered span to one on a shot's wave. Its width follows the range.
func (v *View) Recall(shot *segment.Shot, s risk.Span) risk.Span {
	return risk.Around(s.Centre()*v.room(shot, s.Centre()), s.Width()/2*shot.HalfWidth())
}
