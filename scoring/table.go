// Package scoring holds point tables: sums of "so many points per so much of
// something" whose result can be itemised, so that a person can see why a total
// is what it is. Its sub-packages hold the games' other pure scoring.
package scoring

// Term is one line of a point table over situations of type S.
type Term[S any] struct {
	Name   string
	Per    func(S) float64 // how much of it the situation has; 1 for "yes"
	Points float64         // for each unit of Per
}

// Table is a sum of terms.
type Table[S any] []Term[S]

// Item is what one term added to a total.
type Item struct {
	Name   string
	Per    float64
	Points float64
	Worth  float64
}

// Result is a total with its items, in the table's order.
type Result struct {
	Total float64
	Items []Item
}

// Total adds up the table without allocating.
func (t Table[S]) Total(situation S) float64 {
	total := 0.0
	for _, term := range t {
		total += worth(term.Per(situation), term.Points)
	}
	return total
}

// Itemise adds up the table and keeps each term's part.
func (t Table[S]) Itemise(situation S) Result {
	result := Result{Items: make([]Item, len(t))}
	for i, term := range t {
		per := term.Per(situation)
		result.Items[i] = Item{Name: term.Name, Per: per, Points: term.Points, Worth: worth(per, term.Points)}
		result.Total += result.Items[i].Worth
	}
	return result
}

// worth lets zero points switch a term off, even if its quantity is infinite.
func worth(per, points float64) float64 {
	if points == 0 || per == 0 {
		return 0
	}
	return per * points
}
