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
		s := p.best(worth, p.Settings.Shot.FirstPrice)
		if s == nil {
			break
		}
		s.choose()
		departures[s.delay]++
		if s.delay == 0 {
			out.First = append(out.First, s.target.track.ID)
		}
	}
	for ; spare > 0; spare-- {
		s := p.best(p.lastChanceWorth, p.Settings.Shot.SecondPrice)
		if s == nil {
			break
		}
		s.choose()
		departures[0]++
		out.Second = append(out.Second, s.target.track.ID)
	}
	out.Short = min(p.shortfall(&departures, len(out.Parked)), stock)
}

// listDepartures makes a candidate of each threat on each tick of its last few.
func (p *Planner) listDepartures() {
	p.clearShots()
	for i := range p.threats {
		t := &p.threats[i]
		for delay := max(t.arrival-p.Settings.Shot.Window, 0); delay < min(t.arrival, horizon); delay++ {
			p.addShot(shot{target: t, delay: delay}, geom.Vec{})
		}
	}
}

// lastChanceWorth values a shot that leaves now by the threats that no later shot could reach.
func (p *Planner) lastChanceWorth(s *shot) float64 {
	if s.delay > 0 {
		return 0
	}
	total := 0.0
	for _, h := range s.hits {
		if h.threat.arrival <= p.Settings.Shot.LastCall {
			total += h.threat.risk * h.chance
		}
	}
	return total
}

// shortfall returns how many launches this tick needs for every departure to find an interceptor ready.
func (p *Planner) shortfall(departures *[horizon]int, parked int) int {
	short, needed := departures[0]-parked, 0
	for delay := 1; delay < horizon; delay++ {
		needed += departures[delay]
		withMargin := departures[0] + int(math.Round(float64(needed)*p.Settings.Bank.Margin))
		short = max(short, withMargin-parked-delay*game.InterceptorsPerTick)
	}
	return max(short, 0)
}
