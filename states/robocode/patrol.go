package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// patrol is a sparring partner's movement, which pays no heed to waves.
type patrol struct {
	*Mind
	way int8
}

func (p *patrol) Act(o *observation, i *intent) {
	s := &p.settings.Patrol
	if o.HitWall || len(o.Collisions) > 0 || p.dice.Float64() < s.Reversals {
		p.way = -p.way
	}
	if s.Orbit && p.target != nil {
		p.orbit(o, i, p.target.history.Now().Pos, p.way)
		i.Speed = math.Copysign(min(math.Abs(i.Speed), s.Speed), i.Speed)
		return
	}
	i.Speed, i.Turn = s.Speed*float64(p.way), geom.Radians(s.Turn)
}
