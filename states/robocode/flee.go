package robocode

import "example.com/botd/scoring/surf"

// fleeing runs from a rammer, by the route that stays safest while it gives chase.
type fleeing struct {
	*Mind
	escape surf.Escape
}

func (f *fleeing) Act(o *observation, i *intent) {
	r := f.target
	if r == nil {
		return
	}
	var room [surf.MaxWaves]*flight
	waves := f.soonest(o, room[:0])
	for _, w := range waves {
		f.assess(w, false)
	}
	f.setScene(o, waves)
	obey(i, f.escape.Next(&f.planner.Scene, &f.settings.Flee, r.history.Now().Motion))
}
