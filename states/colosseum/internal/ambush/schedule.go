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
		s.choose()
	}
	p.reprice(spare, out.Threats)
	out.Short = min(p.shortfall(&departures, len(out.Parked)), stock)
}

// reprice moves the price of an interceptor up while the threats that the plan leaves open
// would need more than it leaves spare, and down otherwise.
func (p *Planner) reprice(spare, threats int) {
	s := &p.Settings.Price
	open := float64(threats - len(p.threats))
	for i := range p.threats {
		open += p.threats[i].risk
	}
	lack := s.Need*open - s.GunShare*float64(threats) - float64(spare)
	p.price *= 1 + s.Step*geom.Clamp(lack/fullLack, -1, 1)
}

// fullLack is the lack of interceptors at which the price moves by its whole step.
const fullLack = 3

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
		short = max(short, needed-parked-delay*game.InterceptorsPerTick)
	}
	return max(short, 0)
}
