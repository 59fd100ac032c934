package ambush

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// estimate follows one drone by dead reckoning. Radar reports a drone's last move ten times as
// well as its position, and every move has the same length, so the sum of the moves, nudged
// towards the reported positions, stays close through any manoeuvre.
type estimate struct {
	pos     geom.Vec
	heading geom.Vec // of length 1
	reports int
	steady  int // reports since the last sharp turn
	seen    int // the tick of the last report
}

// reckon folds a report into its track's estimate and returns the result.
func (p *Planner) reckon(track *game.Track, tick int) estimate {
	s := &p.Settings.Reckoning
	e := p.estimates[track.ID]
	if e.seen != tick-1 {
		e = estimate{}
	}
	heading := track.Vel.Unit()
	if heading.Dist(e.heading) > s.Turn {
		e.steady = 0
	}
	e.reports++
	e.steady++
	e.seen = tick
	e.heading = average(e.heading, heading, e.steady, s.HeadingGain).Unit()
	e.pos = average(e.pos.Add(heading.Scale(game.DroneSpeed)), track.Pos, e.reports, s.PositionGain)

	if p.estimates == nil {
		p.estimates = map[game.ID]estimate{}
	}
	p.estimates[track.ID] = e
	return e
}

// average takes the nth sample into a running mean whose gain never falls below the given one.
func average(mean, sample geom.Vec, n int, gain float64) geom.Vec {
	return mean.Add(sample.Sub(mean).Scale(max(1/float64(n), gain)))
}

// velocity is the best guess at the drone's coming moves. One that keeps turning is holding
// its place; one that points roughly at the asset is flying exactly at it.
func (e *estimate) velocity(s *Settings) geom.Vec {
	if e.steady < s.Reckoning.Settle {
		return geom.Vec{}
	}
	if inward := e.pos.Unit().Scale(-1); e.heading.Dist(inward) <= s.Reckoning.Inbound {
		return inward.Scale(game.DroneSpeed)
	}
	return e.heading.Scale(game.DroneSpeed)
}
