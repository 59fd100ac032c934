package ambush

import (
	"math"

	game "example.com/botd/games/colosseum"
)

// gunTarget returns the threat on which a shot does the most good: likely to be hit, unlikely
// to die in a blast, and costly to intercept because it is alone.
func (p *Planner) gunTarget(ammo int) game.ID {
	s := &p.Settings.Rationing
	// Long shots are the first to go as the ammunition runs down.
	reach := s.Near + (game.GunRange-s.Near)*min(float64(ammo)/s.Plenty, 1)
	best, most := game.None, 0.0
	for i := range p.threats {
		t := &p.threats[i]
		distance := t.path[1].radius
		if distance > reach {
			continue
		}
		good := game.GunKillChance(distance) * (t.exposed/math.Pow(t.crowd, s.Crowding) + s.Urgency*t.risk)
		if good > most {
			best, most = t.track.ID, good
		}
	}
	return best
}
