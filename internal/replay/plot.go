package replay

import (
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
)

// Plot is a score at each of some ticks.
type Plot struct {
	Name       string   `json:"name"`
	Total      Series   `json:"total"`
	Terms      []Series `json:"terms"`
	Thresholds []Series `json:"thresholds"`
}

// Series has a value for each tick, or nil where the personality of the time had no such thing.
type Series struct {
	Name   string       `json:"name"`
	Values []*fsm.Datum `json:"values"`
}

// Plots works out every score, its terms and what guards compare it with, at ticks that are in rising order.
func Plots(reel recording.Reel, ticks []int) ([]Plot, error) {
	plots, cursor := []Plot{}, reel.Cursor()
	for column, tick := range ticks {
		scores := reel.Personality(tick).Machine.Chart().Scores
		if len(scores) == 0 {
			continue
		}
		if err := cursor.Seek(tick); err != nil {
			return nil, err
		}
		in, err := poised(cursor.Before(), cursor.Time)
		if err != nil {
			return nil, err
		}
		set := func(all *[]Series, name string, value fsm.Datum) {
			i := slices.IndexFunc(*all, func(s Series) bool { return s.Name == name })
			if i < 0 {
				i, *all = len(*all), append(*all, Series{name, make([]*fsm.Datum, len(ticks))})
			}
			(*all)[i].Values[column] = &value
		}
		accounts, thresholds := in.Scores(cursor.Facts), in.Thresholds(cursor.Facts)
		for _, score := range scores {
			i := slices.IndexFunc(plots, func(p Plot) bool { return p.Name == score.Name })
			if i < 0 {
				total := Series{score.Name, make([]*fsm.Datum, len(ticks))}
				i, plots = len(plots), append(plots, Plot{Name: score.Name, Total: total, Terms: []Series{}, Thresholds: []Series{}})
			}
			plots[i].Total.Values[column] = new(accounts[score.Name].Total)
			for _, item := range accounts[score.Name].Items {
				set(&plots[i].Terms, item.Name, item.Worth)
			}
			for _, threshold := range thresholds {
				if threshold.Score == score.Name {
					set(&plots[i].Thresholds, threshold.Text, fsm.Datum{Type: fsm.Number, Number: threshold.Value})
				}
			}
		}
	}
	return plots, nil
}
