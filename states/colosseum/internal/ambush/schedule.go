package ambush

import (
	"math"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/states/colosseum/internal/plan"
)

// schedule shares the parked and unlaunched interceptors among the coming ticks,
// and lists the shots that leave on this one.
func (p *Planner) schedule(stock int, out *plan.Plan) {
	spare := stock + len(out.Parked)
	if spare == 0 {
		return
	}
	p.listDepartures()
	var departures [horizon]int // by delay
	for ; spare > 0; spare-- {
		s := p.best(p.price)
		if s == nil {
			break
		}
		departures[s.delay]++
		switch {
		case s.delay > 0:
		case s.target.covered():
			out.Second = append(out.Second, s.via.track.ID)
		default:
			out.First = append(out.First, s.via.track.ID)
		}
		p.choose(s)
	}
	p.reprice(spare, out)
	out.Short = min(p.shortfall(&departures, len(out.Parked)), stock)
}

func (p *Planner) reprice(spare int, out *plan.Plan) {
	s := &p.Settings.Price
	open := float64(out.Threats - len(p.threats))
	for i := range p.threats {
		open += p.threats[i].risk
	}
	demand := s.Far*(open-s.Gun*float64(out.Threats)) + s.Reserve*float64(out.Threats)
	p.price *= math.Exp(s.Step * geom.Clamp(demand-float64(spare), -3, 3))
}

// covered reports whether the shots chosen so far are more likely than not to stop the threat.
func (t *threat) covered() bool { return t.risk < 0.5 }

// listDepartures makes a candidate of each threat on each tick that it will spend inside the window.
func (p *Planner) listDepartures() {
	p.clearShots()
	var origin geom.Vec
	due := false
	for i := range p.threats {
		t := &p.threats[i]
		due = due || t.path[0].radius <= p.Settings.Shot.Window
		for delay := 1; delay+1 < horizon && t.path[delay+2].aloft > 0; delay++ {
			if t.path[delay].radius <= p.Settings.Shot.Window {
				p.addShot(shot{delay: delay, via: t, target: t}, t.pursuit(origin, delay+1))
			}
		}
	}
	if due {
		p.addRoutes(game.None, origin)
	}
}

// shortfall returns how many launches this tick needs for every departure to find an interceptor ready.
func (p *Planner) shortfall(departures *[horizon]int, parked int) int {
	short, later := departures[0]-parked, 0
	for delay := 1; delay < horizon; delay++ {
		later += departures[delay]
		needed := departures[0] + int(math.Round(float64(later)*p.Settings.Bank.Margin))
		short = max(short, needed-parked-int(float64(delay*game.InterceptorsPerTick)*p.Settings.Bank.Spare))
	}
	return max(short, 0)
}
