package league

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/stats"
	"example.com/botd/personality"
)

// MaxEntrants is the size of the largest ladder.
const MaxEntrants = 500

const meanRating = 1500

// Ladder is the result of a round robin.
type Ladder struct {
	Terms
	Standings []Standing `json:"standings"` // the best first
}

// Standing is one personality's place in a ladder.
type Standing struct {
	Rank      int     `json:"rank"` // shared by equal ratings
	Name      string  `json:"name"`
	Character string  `json:"character"`
	Rating    float64 `json:"rating"` // on Elo's scale, with a mean of 1500
	Low       float64 `json:"low"`    // the ends of its confidence interval
	High      float64 `json:"high"`
	Merit     float64 `json:"merit"` // mean
	Record
	Versus []Meeting `json:"versus"` // in the order of the standings
}

// Record counts the seeds on which a personality had more merit than another, as much, and less.
type Record struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

func (r Record) share() float64 {
	return (float64(r.Won) + float64(r.Drawn)/2) / float64(r.Won+r.Drawn+r.Lost)
}

// Meeting is a personality's record against one other.
type Meeting struct {
	Name string `json:"name"`
	Record
	Verdict Verdict `json:"verdict"` // whether it wins more often than it loses
}

// Rank plays a round robin. On each seed, two personalities meet each other from both
// sides or else the same opponents, and the one with more merit wins.
func Rank(ctx context.Context, setup Setup, entrants ...*personality.Personality) (*Ladder, error) {
	n := len(entrants)
	if n < 2 || n > MaxEntrants {
		return nil, fmt.Errorf("a ladder needs from 2 to %d personalities, not %d", MaxEntrants, n)
	}
	s, err := setup.open(entrants...)
	if err != nil {
		return nil, err
	}
	entrants = slices.SortedFunc(slices.Values(entrants), func(a, b *personality.Personality) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Path, b.Path))
	})
	names := labels(entrants)
	for i := 1; i < n; i++ {
		if names[i] == names[i-1] {
			return nil, fmt.Errorf("%s is in the ladder twice", names[i])
		}
	}
	merits, err := s.roundRobin(ctx, entrants)
	if err != nil {
		return nil, err
	}
	points := func(a, b, seed int) float64 {
		return float64(1+cmp.Compare(merits[a][b][seed], merits[b][a][seed])) / 2
	}
	ratings, margins := stats.RoundRobin{Players: n, Seeds: s.Matches, Points: points}.Ratings(s.Confidence)
	tenths := func(x float64) float64 { return math.Round(10*(meanRating+x)) / 10 }
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(tenths(ratings[b]), tenths(ratings[a])) })

	ladder := &Ladder{Terms: s.terms()}
	for place, a := range order {
		st := Standing{
			Rank: place + 1, Name: names[a], Character: entrants[a].ID,
			Rating: tenths(ratings[a]), Low: tenths(ratings[a] - margins[a]), High: tenths(ratings[a] + margins[a]),
		}
		if place > 0 && ladder.Standings[place-1].Rating == st.Rating {
			st.Rank = ladder.Standings[place-1].Rank
		}
		for _, b := range order {
			if a != b {
				m := s.meeting(names[b], merits[a][b], merits[b][a])
				st.Record = Record{st.Won + m.Won, st.Drawn + m.Drawn, st.Lost + m.Lost}
				st.Merit += mean(merits[a][b]) / float64(n-1)
				st.Versus = append(st.Versus, m)
			}
		}
		ladder.Standings = append(ladder.Standings, st)
	}
	return ladder, nil
}

// roundRobin returns merits by entrant, rival and seed.
func (s *session) roundRobin(ctx context.Context, entrants []*personality.Personality) ([][][]float64, error) {
	r := &series{pairings: s.gauntlet(entrants...), use: measuring, seeds: s.Matches}
	for a, p := range entrants {
		for b, q := range entrants {
			if s.fields == nil && a != b {
				r.pairings = append(r.pairings, duel(p, q))
			}
		}
	}
	if err := s.play(ctx, r, nil); err != nil {
		return nil, err
	}
	merits, next := make([][][]float64, len(entrants)), 0
	for a := range entrants {
		if s.fields != nil {
			merits[a] = slices.Repeat([][]float64{r.bySeed(a*len(s.fields), len(s.fields))}, len(entrants))
			continue
		}
		merits[a] = make([][]float64, len(entrants))
		for b := range entrants {
			if a != b {
				merits[a][b], next = r.bySeed(next, 1), next+1
			}
		}
	}
	return merits, nil
}

func (s *session) meeting(rival string, own, theirs []float64) Meeting {
	m, results := Meeting{Name: rival}, make([]float64, len(own))
	for seed := range own {
		switch {
		case own[seed] > theirs[seed]:
			m.Won, results[seed] = m.Won+1, 1
		case own[seed] < theirs[seed]:
			m.Lost, results[seed] = m.Lost+1, -1
		default:
			m.Drawn++
		}
	}
	m.Verdict = s.difference(make([]float64, len(own)), results).Verdict
	return m
}

// against returns the meeting of the standings at two different places.
func (l *Ladder) against(a, b int) Meeting {
	if b > a {
		b--
	}
	return l.Standings[a].Versus[b]
}

// Write prints the ladder for people to read.
func (l *Ladder) Write(w io.Writer) error {
	return page(w, func(w io.Writer) {
		line(w, l.describe())
		line(w)
		line(w, "RANK", "NAME", "RATING", percent(l.Confidence)+" INTERVAL", "MERIT", "WON", "DRAWN", "LOST")
		header := []string{"WHO BEATS WHOM"}
		for i, s := range l.Standings {
			line(w, strconv.Itoa(s.Rank), s.Name, fmt.Sprintf("%.0f", s.Rating), fmt.Sprintf("%.0f to %.0f", s.Low, s.High),
				number(s.Merit), strconv.Itoa(s.Won), strconv.Itoa(s.Drawn), strconv.Itoa(s.Lost))
			header = append(header, strconv.Itoa(i+1))
		}
		line(w)
		line(w, header...)
		marks := map[Verdict]string{Better: "+", Worse: "-"}
		for a, s := range l.Standings {
			cells := []string{fmt.Sprintf("%d %s", a+1, s.Name)}
			for b := range l.Standings {
				cell := "."
				if a != b {
					m := l.against(a, b)
					cell = fmt.Sprintf("%.0f%s", 100*m.share(), marks[m.Verdict])
				}
				cells = append(cells, cell)
			}
			line(w, cells...)
		}
		line(w, "Percent of seeds on which the row beat the column, a draw counting half; + and - mark more than chance.")
	})
}

// WriteCSV prints a line for each standing, with its share of the points against each other.
func (l *Ladder) WriteCSV(w io.Writer) error {
	lines := [][]string{{"rank", "name", "character", "rating", "low", "high", "merit", "won", "drawn", "lost"}}
	for a, s := range l.Standings {
		lines[0] = append(lines[0], "vs "+s.Name)
		cells := []string{strconv.Itoa(s.Rank), inert(s.Name), inert(s.Character)}
		for _, x := range []float64{s.Rating, s.Low, s.High, s.Merit, float64(s.Won), float64(s.Drawn), float64(s.Lost)} {
			cells = append(cells, fsm.FormatNumber(x))
		}
		for b := range l.Standings {
			if cells = append(cells, ""); a != b {
				cells[len(cells)-1] = fsm.FormatNumber(l.against(a, b).share())
			}
		}
		lines = append(lines, cells)
	}
	return csv.NewWriter(w).WriteAll(lines)
}

// inert keeps a spreadsheet from taking text for a formula.
func inert(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}
