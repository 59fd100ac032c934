package league

import (
	"cmp"
	"maps"
	"slices"

	"example.com/botd/personality"
)

// Behaviour is what a personality did over many matches.
type Behaviour struct {
	Name      string             `json:"name"`
	Character string             `json:"character"`
	Merit     float64            `json:"merit"`   // mean
	Figures   map[string]float64 `json:"figures"` // the game's own: means of the matches that had them
	States    map[string]float64 `json:"states"`  // share of the ticks in each leaf, from 0 to 1
	Clock     string             `json:"clock"`   // the unit of a stay
	Rows      []RowUse           `json:"rows"`    // in the chart's order; empty if the game reports no behaviour
}

// RowUse is what came of one row. A stay lasts until the state to which the row led is left.
type RowUse struct {
	Row      string   `json:"row"`
	Fired    int      `json:"fired"`
	PerMatch float64  `json:"per_match"`
	MeanStay float64  `json:"mean_stay"`
	EndedBy  []Ending `json:"ended_by"` // the commonest first
}

// Ending counts the stays that one row ended.
type Ending struct {
	Row   string `json:"row"` // empty for the end of the match
	Count int    `json:"count"`
}

// tally adds up one personality's outcomes.
type tally struct {
	matches, ticks int
	merit          float64
	figures        map[string]float64
	reported       map[string]int
	states         map[string]int
	rows           map[string]*rowTally
}

type rowTally struct {
	time    float64
	endedBy map[string]int
}

func newTally() *tally {
	return &tally{figures: map[string]float64{}, reported: map[string]int{}, states: map[string]int{}, rows: map[string]*rowTally{}}
}

func (t *tally) add(o Outcome) {
	t.matches, t.ticks, t.merit = t.matches+1, t.ticks+o.Ticks, t.merit+o.Merit
	for name, x := range o.Figures {
		t.figures[name] += x
		t.reported[name]++
	}
	for state, ticks := range o.TicksInState {
		t.states[state] += ticks
	}
	for _, stays := range o.Stays {
		row := t.rows[stays.Row]
		if row == nil {
			row = &rowTally{endedBy: map[string]int{}}
			t.rows[stays.Row] = row
		}
		row.time += stays.Time
		row.endedBy[stays.EndedBy] += stays.Count
	}
}

func (t *tally) behaviour(name string, p *personality.Personality) Behaviour {
	b := Behaviour{
		Name: name, Character: p.ID, Merit: t.merit / float64(t.matches), Clock: p.Machine.Chart().Clock,
		Figures: map[string]float64{}, States: map[string]float64{}, Rows: []RowUse{},
	}
	for name, sum := range t.figures {
		b.Figures[name] = sum / float64(t.reported[name])
	}
	if t.ticks <= 0 {
		return b
	}
	for state, ticks := range t.states {
		b.States[state] = float64(ticks) / float64(t.ticks)
	}
	for _, row := range p.Machine.RowNames() {
		b.Rows = append(b.Rows, t.use(row))
	}
	return b
}

func (t *tally) use(name string) RowUse {
	use, row := RowUse{Row: name, EndedBy: []Ending{}}, t.rows[name]
	if row == nil {
		return use
	}
	for _, by := range slices.Sorted(maps.Keys(row.endedBy)) {
		use.Fired += row.endedBy[by]
		use.EndedBy = append(use.EndedBy, Ending{by, row.endedBy[by]})
	}
	slices.SortStableFunc(use.EndedBy, func(a, b Ending) int { return cmp.Compare(b.Count, a.Count) })
	use.PerMatch, use.MeanStay = float64(use.Fired)/float64(t.matches), row.time/float64(max(use.Fired, 1))
	return use
}
