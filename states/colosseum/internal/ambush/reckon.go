package ambush

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// estimate follows one drone by dead reckoning. Radar reports a drone's last move ten times as
// well as its position, so the sum of the moves, nudged towards the reported positions by a
// Kalman filter, stays close through any manoeuvre.
//
// Moves are averaged as the asset sees them, X towards it and Y across, in which terms a dive,
// a spiral and an orbit are all steady.
type estimate struct {
	pos      geom.Vec
	variance float64  // of pos, on each axis
	leg      geom.Vec // the mean move since the last sharp turn
	trend    geom.Vec // the mean move, through turns
	steady   int      // reports since the last sharp turn
	diving   bool     // it is flying exactly at the asset
	seen     int      // the tick of the last report
}

const (
	reportVariance = game.PositionNoise * game.PositionNoise
	moveVariance   = game.VelocityNoise * game.VelocityNoise
)

// dive is the move of a drone that flies at the asset.
var dive = geom.Vec{X: game.DroneSpeed}

// reckon folds a report into its track's estimate and returns the result.
func (p *Planner) reckon(track *game.Track, tick int) estimate {
	e, known := p.estimates[track.ID]
	if known && e.seen == tick-1 {
		e.update(track, &p.Settings)
	} else {
		e = estimate{pos: track.Pos, variance: reportVariance}
	}
	e.seen = tick
	if p.estimates == nil {
		p.estimates = map[game.ID]estimate{}
	}
	p.estimates[track.ID] = e
	return e
}

func (e *estimate) update(track *game.Track, settings *Settings) {
	s := &settings.Reckoning
	in := inward(e.pos)
	move := geom.Vec{X: in.Dot(track.Vel), Y: in.Cross(track.Vel)}
	if move.Dist(e.leg) > s.Turn {
		e.steady = 0
	}
	e.steady++
	e.leg = blend(e.leg, move, max(1/float64(e.steady), s.Gain))
	e.trend = blend(e.trend, move, s.Gain)

	// A dive is known exactly, so it adds almost no error and the reports can be averaged for longer.
	if e.diving = e.steady >= s.Settle && e.leg.Dist(dive) <= s.Dive; e.diving {
		e.pos, e.variance = advance(e.pos, dive), e.variance+s.Drift*s.Drift
	} else {
		e.pos, e.variance = e.pos.Add(track.Vel), e.variance+moveVariance
	}
	gain := e.variance / (e.variance + reportVariance)
	e.pos, e.variance = blend(e.pos, track.Pos, gain), e.variance*(1-gain)
}

// course is the best guess at the drone's coming moves.
func (e *estimate) course(s *Settings) geom.Vec {
	switch {
	case e.diving:
		return dive
	case e.steady >= s.Reckoning.Settle:
		return e.leg
	}
	return e.trend
}

// advance makes one move that is given as the asset sees it.
func advance(pos, move geom.Vec) geom.Vec {
	in := inward(pos)
	return pos.Add(in.Scale(move.X)).Add(geom.Vec{X: -in.Y, Y: in.X}.Scale(move.Y))
}

func inward(pos geom.Vec) geom.Vec { return pos.Unit().Scale(-1) }

func blend(from, to geom.Vec, share float64) geom.Vec { return from.Add(to.Sub(from).Scale(share)) }
