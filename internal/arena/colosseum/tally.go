package colosseum

import "math"

// Tally sums up a series of matches.
type Tally struct {
	Matches  int
	Breaches int
	Sum      Outcome

	scores, squares float64
}

// Add counts one more match.
func (t *Tally) Add(o Outcome) {
	t.Matches++
	if o.Breached() {
		t.Breaches++
	}
	t.Sum.Ticks += o.Ticks
	t.Sum.HP += o.HP
	t.Sum.Launched += o.Launched
	t.Sum.Shots += o.Shots
	t.Sum.BlastKills += o.BlastKills
	t.Sum.GunKills += o.GunKills
	t.Sum.Destroyed += o.Destroyed
	t.scores += o.Score()
	t.squares += o.Score() * o.Score()
}

// MeanScore returns the defender's mean score.
func (t *Tally) MeanScore() float64 { return t.scores / float64(t.Matches) }

// ScoreDeviation returns the standard deviation of the defender's scores.
func (t *Tally) ScoreDeviation() float64 {
	mean := t.MeanScore()
	return math.Sqrt(max(t.squares/float64(t.Matches)-mean*mean, 0))
}
