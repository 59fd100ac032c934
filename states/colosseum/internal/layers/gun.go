package layers

import (
	"math"

	game "example.com/botd/games/colosseum"
)

// gunTarget returns the threat in range that is closest to impact, favouring known strikers
// and those that no blast covers.
func (p *Planner) gunTarget() game.ID {
	gun := &p.Settings.Gun
	best, soonest := game.None, math.Inf(1)
	for i := range p.threats {
		t := &p.threats[i]
		if t.reported > gun.Range {
			continue
		}
		impact := (t.distance - game.AssetRadius) / max(t.speed, gun.Slowest)
		if t.cover > 0 {
			impact += gun.CoveredDelay
		}
		if t.striker {
			impact -= gun.StrikerBonus
		}
		if impact < soonest || impact == soonest && game.CompareAsText(t.id, best) < 0 {
			best, soonest = t.id, impact
		}
	}
	return best
}
