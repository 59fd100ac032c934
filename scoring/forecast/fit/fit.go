// Package fit derives the weights of views from the waves of past battles.
//
// Each shot consults only the earlier waves of its own battle, as it would in
// play. Gradient steps raise the likelihood that the mixture of views gives to
// what then happened. Every battle has its own shares of that mixture, so views
// come to serve different kinds of opponent.
package fit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// Battle is the waves of one battle that flew one way, in the order in which they passed.
type Battle []forecast.Lesson

// question is a real shot whose outcome is known.
type question struct {
	*forecast.Lesson
	asked segment.Shot // as it was before its fate was known
}

func (b Battle) questions() (qs []question) {
	for i := range b {
		if l := &b[i]; l.Shot.Real && l.Known {
			q := question{l, l.Shot}
			q.asked.SetFate(false, false)
			qs = append(qs, q)
		}
	}
	slices.SortStableFunc(qs, func(a, b question) int { return cmp.Compare(a.Fired, b.Fired) })
	return qs
}

// chanceFloor is the share of a blind guess in every likelihood, so that one surprise cannot rule a step.
const chanceFloor = 0.02

func blindChance(truth risk.Span) float64 { return truth.Width() / 2 }

// Views returns the views after some steps, each on a sample of one battle's
// shots. It moves every view's weight, and in those of the kind "neighbours" the
// smoothing, the decay and each feature's weight and curve.
func Views(views []forecast.View, battles []Battle, steps int, dice *rand.Rand) ([]forecast.View, error) {
	const sample = 300
	students := make([]*student, len(views))
	for i, v := range views {
		var err error
		if students[i], err = newStudent(v); err != nil {
			return nil, err
		}
	}
	shares, questions := make([][]float64, len(battles)), make([][]question, len(battles))
	for i, b := range battles {
		shares[i], questions[i] = slices.Repeat([]float64{1 / float64(len(views))}, len(views)), b.questions()
	}
	for step := range steps {
		b := step % len(battles)
		qs := slices.DeleteFunc(slices.Clone(questions[b]), func(question) bool { return dice.IntN(len(questions[b])) >= sample })
		if len(qs) == 0 {
			continue
		}
		for _, s := range students {
			s.answer(battles[b], qs)
		}
		mixed := apportion(shares[b], students, qs)
		for i, s := range students {
			s.improve(shares[b][i], mixed, 1-float64(step)/float64(steps))
		}
	}
	fitted := make([]forecast.View, len(views))
	for i, s := range students {
		fitted[i] = s.View
		fitted[i].Weight = 0
		for _, share := range shares {
			fitted[i].Weight += share[i] / float64(len(battles))
		}
	}
	return fitted, nil
}

// apportion moves a battle's shares by expectation-maximisation, and returns the mixture's chance for each question.
func apportion(shares []float64, students []*student, qs []question) []float64 {
	const rounds, leastShare = 3, 0.002
	mixed := make([]float64, len(qs))
	for range rounds {
		for q := range qs {
			mixed[q] = chanceFloor * blindChance(qs[q].Truth())
			for i, s := range students {
				mixed[q] += shares[i] * s.chances[q]
			}
		}
		var total float64
		for i, s := range students {
			var credit float64
			for q := range qs {
				credit += shares[i] * s.chances[q] / mixed[q]
			}
			shares[i] = credit/float64(len(qs)) + leastShare
			total += shares[i]
		}
		for i := range shares {
			shares[i] /= total
		}
	}
	return mixed
}

// Report is how views would have done in a battle.
type Report struct {
	Shots int
	// Bits is the mean information that their mixture had on a shot, beyond a blind guess.
	Bits float64
	// HitRate is how often its peak was right.
	HitRate float64
}

// Replay has a mixture of the views forecast every shot of a battle, learning as it would in play.
func Replay(views []forecast.View, trustRate float64, b Battle) (Report, error) {
	mixture := new(forecast.Mixture)
	if err := mixture.Configure(views); err != nil {
		return Report{}, err
	}
	var r Report
	var blend risk.Profile
	pending := map[*forecast.Lesson]*forecast.Forecast{}
	b.inOrder(b.questions(), func(l *forecast.Lesson) {
		if f := pending[l]; f != nil && (l.Found || !l.Incoming) {
			mixture.Judge(f, &forecast.Outcome{Found: true, Span: l.Truth()}, trustRate)
		}
		delete(pending, l)
		teach(mixture, l)
	}, func(_ int, q *question) {
		pending[q.Lesson] = new(forecast.Forecast)
		mixture.Predict(&q.asked, pending[q.Lesson], everyView)
		mixture.Blend(pending[q.Lesson], &blend)
		r.Shots++
		r.Bits += math.Log2(chanceFloor + (1-chanceFloor)*blend.Mass(q.Truth())/blindChance(q.Truth()))
		if q.Truth().Contains(blend.Peak()) {
			r.HitRate++
		}
	})
	r.Bits, r.HitRate = r.Bits/float64(max(r.Shots, 1)), r.HitRate/float64(max(r.Shots, 1))
	return r, nil
}

func everyView(int, *forecast.View) bool { return true }

func teach(m *forecast.Mixture, l *forecast.Lesson) {
	if l.Found {
		m.LearnBullet(&l.Shot, l.Factor)
	}
	m.LearnVisit(&l.Shot, l.Visit)
}

// inOrder asks each question after the lessons that had passed when its shot was fired.
func (b Battle) inOrder(qs []question, learn func(*forecast.Lesson), ask func(int, *question)) {
	next := 0
	for i := range qs {
		for ; next < len(b) && b[next].Passed < qs[i].Fired; next++ {
			learn(&b[next])
		}
		ask(i, &qs[i])
	}
}
