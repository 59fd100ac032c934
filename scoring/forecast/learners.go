package forecast

import (
	"math"

	"example.com/botd/scoring/knn"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// neighbours predicts from the most similar shots of the past.
type neighbours struct {
	features []segment.Feature
	memory   *knn.Memory
	spans    [][2]float32 // by serial, modulo the view's Memory
	point    []float32
	found    []knn.Neighbour
}

func newNeighbours(v *View) (model, error) {
	n := &neighbours{memory: knn.New(len(v.Features), v.Memory), point: make([]float32, len(v.Features))}
	for _, f := range v.Features {
		feature, err := segment.Named(f.Name)
		if err != nil {
			return nil, err
		}
		n.features = append(n.features, feature)
	}
	return n, nil
}

// Coordinate places a feature's scaled value on its axis.
func (f *Feature) Coordinate(scaled float32) float32 {
	if f.Curve == 1 || scaled == 0 {
		return float32(f.Weight) * scaled
	}
	return float32(f.Weight * math.Exp(f.Curve*math.Log(float64(scaled))))
}

func (n *neighbours) embed(v *View, shot *segment.Shot) []float32 {
	for i, feature := range n.features {
		n.point[i] = v.Features[i].Coordinate(shot.Features.Scaled(feature))
	}
	return n.point
}

func (n *neighbours) learn(v *View, shot *segment.Shot, span risk.Span) {
	if n.spans == nil {
		n.spans = make([][2]float32, v.Memory)
	}
	span = v.Store(shot, span)
	n.spans[n.memory.Added()%v.Memory] = [2]float32{float32(span.Low), float32(span.High)}
	n.memory.Add(n.embed(v, shot))
}

func (n *neighbours) predict(v *View, shot *segment.Shot, into *risk.Histogram) {
	n.found = n.memory.Nearest(n.embed(v, shot), v.Neighbours, v.Haste, n.found)
	ageing := -math.Log1p(-v.Decay)
	remoteness := func(found knn.Neighbour) float64 {
		return v.Sharpness*float64(found.Distance) + ageing*float64(n.memory.Added()-found.Serial)
	}
	least := math.Inf(1)
	for _, found := range n.found {
		least = min(least, remoteness(found))
	}
	for _, found := range n.found {
		ends := n.spans[found.Serial%v.Memory]
		into.Add(v.Recall(shot, risk.Span{Low: float64(ends[0]), High: float64(ends[1])}), math.Exp(least-remoteness(found)))
	}
}

// buffer predicts from the visit counts of the shot's segment. It keeps plain guess factors.
type buffer struct{ *segment.Buffer }

func newBuffer(v *View) (model, error) {
	var axes []segment.Axis
	for _, f := range v.Features {
		feature, err := segment.Named(f.Name)
		if err != nil {
			return nil, err
		}
		axes = append(axes, segment.Axis{Feature: feature, Slices: f.Slices})
	}
	counts, err := segment.NewBuffer(axes)
	return buffer{counts}, err
}

func (b buffer) learn(v *View, shot *segment.Shot, span risk.Span) {
	b.Add(&shot.Features, span, v.Decay)
}

func (b buffer) predict(_ *View, shot *segment.Shot, into *risk.Histogram) {
	if counts := b.Counts(&shot.Features); counts != nil {
		*into = *counts
	}
}
