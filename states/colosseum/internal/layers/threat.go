package layers

import (
	"cmp"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// threat is this tick's working copy of a filtered track, taken to be flying straight in.
type threat struct {
	filter
	id       game.ID
	striker  bool
	reported float64 // the unfiltered range
	closing  bool
	chasers  int      // interceptors aimed at it
	cover    int      // blasts expected to reach it
	slack    float64  // ticks before the layer being planned must launch at it
	ahead    geom.Vec // where it will be at the moment being planned
}

// assess updates the filters and lists the threats.
func (p *Planner) assess(obs *game.Observation) {
	p.threats, p.closing = p.threats[:0], p.closing[:0]
	for i := range obs.Tracks {
		track := &obs.Tracks[i]
		f := p.smooth(track, obs.Tick)
		if track.Class != game.Decoy {
			p.threats = append(p.threats, threat{filter: f, id: track.ID, striker: track.Class == game.Striker, reported: track.Pos.Len()})
		}
	}
	for i := range p.threats {
		t := &p.threats[i]
		if t.classify(&p.Settings); t.closing {
			p.closing = append(p.closing, t)
		}
	}
}

// classify decides whether the threat is closing, and if so gives it a speed that a drone could have.
func (t *threat) classify(s *Settings) {
	t.distance = max(t.distance, 0)
	t.closing = t.speed > s.Closing.Speed || t.distance < s.Closing.Range
	if t.closing {
		t.speed = geom.Clamp(t.speed, s.Closing.Slowest*game.DroneSpeed, s.Closing.Fastest*game.DroneSpeed)
	}
}

// find returns nil if the drone is not a threat.
func (p *Planner) find(id game.ID) *threat {
	for i := range p.threats {
		if p.threats[i].id == id {
			return &p.threats[i]
		}
	}
	return nil
}

// after returns where the threat will be in so many ticks.
func (t *threat) after(ticks float64) geom.Vec {
	return t.bearing.Scale(max(t.distance-t.speed*ticks, 0))
}

// reachable reports whether an interceptor launched now would meet the threat outside the asset.
func (t *threat) reachable() bool {
	return t.distance*game.InterceptorSpeed/(game.InterceptorSpeed+t.speed) >= game.AssetRadius
}

// setDeadline gives each closing threat its slack for being met at this radius.
func (p *Planner) setDeadline(radius float64) {
	for _, t := range p.closing {
		launchRange := radius * (game.InterceptorSpeed + t.speed) / game.InterceptorSpeed
		t.slack = (t.distance-launchRange)/t.speed - p.Settings.Layers.Lead
	}
}

// byUrgency puts the least slack first.
func byUrgency(a, b *threat) int {
	if a.slack != b.slack {
		return cmp.Compare(a.slack, b.slack)
	}
	return game.CompareAsText(a.id, b.id)
}

// project moves every closing threat's ahead to so many ticks from now.
func (p *Planner) project(ticks float64) {
	for _, t := range p.closing {
		t.ahead = t.after(ticks)
	}
}

// together reports whether, as projected, a blast aimed at one threat counts as covering the other.
func (p *Planner) together(a, b *threat) bool {
	reach := p.Settings.Layers.Cover * game.BlastRadius
	return a.ahead.DistSq(b.ahead) <= reach*reach
}
