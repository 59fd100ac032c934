package forecast

import "example.com/botd/scoring/risk"

// Ratings are virtual guns: how often a shot at each view's peak would have hit.
type Ratings struct {
	views []struct{ hits, shots float64 }
}

// Resize makes room for a number of views. If that changes, the ratings start again.
func (r *Ratings) Resize(views int) {
	if views != len(r.views) {
		r.views = make([]struct{ hits, shots float64 }, views)
	}
}

// Record rates the views by where the target went. Earlier shots lose the part decay of their weight.
func (r *Ratings) Record(f *Forecast, visit risk.Span, decay float64) {
	for i := range r.views {
		view := &r.views[i]
		view.hits, view.shots = view.hits*(1-decay), view.shots*(1-decay)+1
		if opinion := f.Of(i); opinion != nil && visit.Contains(opinion.Peak()) {
			view.hits++
		}
	}
}

// Best returns the first view with the highest hit rate, and that rate.
func (r *Ratings) Best() (index int, rate float64) {
	const priorHits, priorShots = 0.5, 3 // so that an untried gun does not count as failing
	for i, view := range r.views {
		if own := (view.hits + priorHits) / (view.shots + priorShots); own > rate {
			index, rate = i, own
		}
	}
	return index, rate
}
