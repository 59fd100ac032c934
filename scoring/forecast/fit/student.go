package fit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/botd/games/geom"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/knn"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// The places of a view's numbers in a gradient. Each feature's weight and curve follow.
const (
	atSmoothing = iota
	atDecay
	atFeatures
)

// knob is a number that is fitted on a logarithmic scale, by Adam.
type knob struct {
	value          *float64
	low, high      float64
	mean, variance float64
}

// student is a view being fitted.
type student struct {
	forecast.View
	features []segment.Feature
	knobs    []knob // none unless the view is of neighbours
	steps    int
	// For each of the latest questions: the chance given to the truth, and its gradient.
	chances   []float64
	gradients [][]float64
}

func newStudent(v forecast.View) (*student, error) {
	s := &student{View: v}
	if err := new(forecast.Mixture).Configure([]forecast.View{v}); err != nil || v.Kind != forecast.Neighbours {
		return s, err
	}
	s.Features = slices.Clone(v.Features)
	s.knobs = []knob{{value: &s.Smoothing, low: 0.01, high: 0.3}, {value: &s.Decay, low: 1e-6, high: 0.7}}
	for i := range s.Features {
		f := &s.Features[i]
		feature, _ := segment.Named(f.Name) // Configure has checked it
		s.features = append(s.features, feature)
		s.knobs = append(s.knobs, knob{value: &f.Weight, low: 0.01, high: 200}, knob{value: &f.Curve, low: 0.3, high: 3})
	}
	for _, k := range s.knobs {
		*k.value = geom.Clamp(*k.value, k.low, k.high)
	}
	return s, nil
}

// answer works out the view's chances and gradients for some of a battle's questions.
func (s *student) answer(b Battle, qs []question) {
	s.chances, s.gradients = make([]float64, len(qs)), make([][]float64, len(qs))
	if s.Kind == forecast.Neighbours {
		s.answerByNeighbours(b, qs)
		return
	}
	alone := new(forecast.Mixture)
	_ = alone.Configure([]forecast.View{s.View}) // newStudent has tried it
	var f forecast.Forecast
	b.inOrder(qs, func(l *forecast.Lesson) { teach(alone, l) }, func(i int, q *question) {
		alone.Predict(&q.asked, &f, everyView)
		if opinion := f.Of(0); opinion != nil {
			s.chances[i] = opinion.Mass(q.Truth())
		}
	})
}

func (s *student) embed(shot *segment.Shot, point []float32) []float32 {
	point = point[:0]
	for i, feature := range s.features {
		point = append(point, s.Features[i].Coordinate(shot.Features.Scaled(feature)))
	}
	return point
}

type sample struct {
	shot *segment.Shot
	span risk.Span // as the view stores it
}

func (s *student) answerByNeighbours(b Battle, qs []question) {
	memory := knn.New(len(s.features), s.Memory)
	var samples []sample
	var point []float32
	var found []knn.Neighbour
	b.inOrder(qs, func(l *forecast.Lesson) {
		if span, teaches := l.Teaches(&s.View); teaches {
			samples, point = append(samples, sample{&l.Shot, s.Store(&l.Shot, span)}), s.embed(&l.Shot, point)
			memory.Add(point)
		}
	}, func(i int, q *question) {
		point = s.embed(&q.asked, point)
		if found = memory.Nearest(point, s.Neighbours, s.Haste, found); len(found) > 0 {
			s.chances[i], s.gradients[i] = s.weigh(q, point, found, samples)
		}
	})
}

// weigh returns the neighbours' chance for the truth, and its gradient in the logarithms of the knobs.
func (s *student) weigh(q *question, point []float32, found []knn.Neighbour, samples []sample) (float64, []float64) {
	const nudge = 0.01
	ageing := -math.Log1p(-s.Decay)
	weights, masses, gradient := make([]float64, len(found)), make([]float64, len(found)), make([]float64, len(s.knobs))
	for j, n := range found {
		weights[j] = -s.Sharpness*float64(n.Distance) - ageing*float64(len(samples)-n.Serial)
	}
	total := floats.LogSumExp(weights)
	for j, n := range found {
		span := s.Recall(&q.asked, samples[n.Serial].span)
		weights[j], masses[j] = math.Exp(weights[j]-total), blurredMass(span, q.Truth(), s.Smoothing)
		gradient[atSmoothing] += weights[j] * (blurredMass(span, q.Truth(), s.Smoothing*(1+nudge)) - masses[j]) / nudge
	}
	chance := floats.Dot(weights, masses)
	var other []float32
	for j, n := range found {
		pull := weights[j] * (chance - masses[j]) // the gain from moving this neighbour away
		gradient[atDecay] += pull * ageing * float64(len(samples)-n.Serial)
		other = s.embed(samples[n.Serial].shot, other)
		for i := range s.features {
			a, b, weight := float64(point[i]), float64(other[i]), s.Features[i].Weight
			signed := pull * s.Sharpness * math.Copysign(1, a-b)
			gradient[atFeatures+2*i] += signed * (a - b)
			gradient[atFeatures+2*i+1] += signed * (byCurve(a, weight) - byCurve(b, weight))
		}
	}
	return chance, gradient
}

// byCurve is the derivative of a coordinate in the logarithm of its curve.
func byCurve(coordinate, weight float64) float64 {
	if coordinate == 0 {
		return 0
	}
	return coordinate * math.Log(coordinate/weight)
}

// blurredMass is the part of an even weight on span that Histogram.Smooth leaves within truth.
func blurredMass(span, truth risk.Span, width float64) float64 {
	span = risk.Around(span.Centre(), max(span.Width()/2, 0.005))
	// ramp integrates the blur's distribution function.
	ramp := func(x float64) float64 { return max(x, 0) + width/2*math.Exp(-math.Abs(x)/width) }
	below := func(x float64) float64 { return (ramp(x-span.Low) - ramp(x-span.High)) / span.Width() }
	return max(0, below(truth.High)-below(truth.Low))
}

// improve takes one step, given the view's share of the mixture and the mixture's chances. Pace falls from 1 to 0.
func (s *student) improve(share float64, mixed []float64, pace float64) {
	const stride, meanKeep, varianceKeep = 0.12, 0.85, 0.98
	gradient := make([]float64, len(s.knobs))
	for q, g := range s.gradients {
		if g != nil {
			floats.AddScaled(gradient, share/mixed[q]/float64(len(mixed)), g)
		}
	}
	s.steps++
	for i, g := range gradient {
		k := &s.knobs[i]
		k.mean, k.variance = meanKeep*k.mean+(1-meanKeep)*g, varianceKeep*k.variance+(1-varianceKeep)*g*g
		spread := math.Sqrt(k.variance/(1-math.Pow(varianceKeep, float64(s.steps)))) + 1e-9
		*k.value = geom.Clamp(*k.value*math.Exp(stride*pace*k.mean/spread), k.low, k.high)
	}
}
