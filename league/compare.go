package league

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"example.com/botd/internal/stats"
	"example.com/botd/personality"
)

// Verdict says how a second personality did beside a first.
type Verdict string

// The verdicts. Between equals, Better and Worse together are given at most 1-confidence of the time.
const (
	Better       Verdict = "better"
	Worse        Verdict = "worse"
	NoDifference Verdict = "no difference shown"
)

// Difference is the mean merit of a second personality less that of a first, on the same seeds.
type Difference struct {
	Mean    float64 `json:"difference"`
	Low     float64 `json:"low"` // the ends of its confidence interval
	High    float64 `json:"high"`
	Verdict Verdict `json:"verdict"`
}

func (s *session) difference(first, second []float64) Difference {
	differences := floats.SubTo(make([]float64, len(first)), second, first)
	mean, margin := stats.Mean(differences, s.Confidence)
	d := Difference{mean, mean - margin, mean + margin, NoDifference}
	if (d.Low > 0 || d.High < 0) && stats.Lopsided(differences, s.Confidence, rand.New(rand.NewPCG(s.Seed, 1))) {
		if d.Verdict = Better; mean < 0 {
			d.Verdict = Worse
		}
	}
	return d
}

// Comparison is how B did beside A.
type Comparison struct {
	Terms
	Difference
	A         Behaviour `json:"a"`
	B         Behaviour `json:"b"`
	Identical bool      `json:"identical"`           // each pair of matches had the same merit
	Opponents []Split   `json:"opponents,omitempty"` // if there were several
}

// Split is the part of a comparison that was played against one opponent.
type Split struct {
	Opponent string  `json:"opponent"`
	A        float64 `json:"a"` // mean merit
	B        float64 `json:"b"`
	Difference
}

// Compare plays two personalities on the same seeds.
func Compare(ctx context.Context, setup Setup, a, b *personality.Personality) (*Comparison, error) {
	s, err := setup.open(a, b)
	if err != nil {
		return nil, err
	}
	r := &series{pairings: s.gauntlet(a, b), use: measuring, seeds: s.Matches, observe: true}
	if s.fields == nil {
		r.pairings = []pairing{duel(a, b), duel(b, a)}
	}
	each, tallies := len(r.pairings)/2, [...]*tally{newTally(), newTally()}
	err = s.play(ctx, r, func(pairing int, o Outcome) error {
		tallies[pairing/each].add(o)
		return nil
	})
	if err != nil {
		return nil, err
	}
	names := labels([]*personality.Personality{a, b})
	if names[0] == names[1] {
		names[0], names[1] = names[0]+" (A)", names[1]+" (B)"
	}
	c := &Comparison{
		Terms: s.terms(), Difference: s.difference(r.bySeed(0, each), r.bySeed(each, each)),
		A: tallies[0].behaviour(names[0], a), B: tallies[1].behaviour(names[1], b), Identical: true,
	}
	for i := range each {
		first, second := r.bySeed(i, 1), r.bySeed(each+i, 1)
		c.Identical = c.Identical && slices.Equal(first, second)
		if each > 1 {
			c.Opponents = append(c.Opponents, Split{strings.Join(namesOf(s.fields[i]), ", "), mean(first), mean(second), s.difference(first, second)})
		}
	}
	return c, nil
}

func mean(xs []float64) float64 { return floats.Sum(xs) / float64(len(xs)) }

// labels returns the personalities' names, or the paths of those whose name is shared.
func labels(all []*personality.Personality) []string {
	names, uses := make([]string, len(all)), map[string]int{}
	for _, p := range all {
		uses[p.Name]++
	}
	for i, p := range all {
		if names[i] = p.Name; uses[p.Name] > 1 && p.Path != "" {
			names[i] = p.Path
		}
	}
	return names
}
