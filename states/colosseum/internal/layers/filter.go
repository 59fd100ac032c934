package layers

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// filter smooths one track: an alpha-beta filter on range and closing speed, and a running bearing.
type filter struct {
	distance float64
	speed    float64  // towards the origin
	bearing  geom.Vec // of length 1
	seen     int      // the tick of the last report
}

// smooth folds a report into its track's filter and returns the result.
func (p *Planner) smooth(track *game.Track, tick int) filter {
	bearing := track.Pos.Unit()
	report := filter{distance: track.Pos.Len(), speed: -bearing.Dot(track.Vel), bearing: bearing, seen: tick}
	f, known := p.filters[track.ID]
	if missed := tick - f.seen - 1; known && missed <= p.Settings.Filter.Memory {
		f.update(report, &p.Settings)
	} else {
		f = report
	}
	if p.filters == nil {
		p.filters = map[game.ID]filter{}
	}
	p.filters[track.ID] = f
	return f
}

func (f *filter) update(report filter, s *Settings) {
	elapsed := float64(max(report.seen-f.seen, 1))
	expected := f.distance - f.speed*elapsed
	surprise := report.distance - expected
	f.distance = expected + s.Filter.RangeGain*surprise
	f.speed -= s.Filter.SpeedGain * surprise / elapsed
	f.speed += s.Filter.VelocityGain * (report.speed - f.speed)
	f.bearing = f.bearing.Add(report.bearing.Sub(f.bearing).Scale(s.Filter.BearingGain)).Unit()
	f.seen = report.seen
}
