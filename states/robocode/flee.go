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
	pursuer := surf.Pursuer{Motion: r.history.Now().Motion, Power: r.likelyPower(1), NextShot: r.coolAt}
	pursuer.Reload = reload(o.Rules, pursuer.Power)
	if len(waves) > 0 && waves[len(waves)-1].imaginary {
		pursuer.NextShot += pursuer.Reload
	}
	obey(i, f.escape.Next(&f.planner.Scene, &f.settings.Flee, &pursuer, f.dice))
}
