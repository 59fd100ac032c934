package robocode

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/shield"
	"example.com/botd/scoring/wave"
)

// flight is a wave in the air.
type flight struct {
	wave.Wave
	swept   wave.Arc // what the target's hull has covered
	sweptTo int      // the clock up to which
	passed  bool
	*belief // nil unless the wave is Real
}

// belief is what is thought and known of a wave's bullet.
type belief struct {
	forecast forecast.Forecast
	danger   risk.Profile
	cover    risk.Cover
	sight    shield.Sight
	marks
}

// marks is the part of a belief that is cleared for each new wave.
type marks struct {
	bulletID      int     // ours
	imaginary     bool    // a shot that gun heat allows, but that has not been seen
	hit, shotDown bool    // how its bullet ended
	factor        float64 // where it flew, if so
	asked         bool    // the forecast has been made
	current       bool    // danger reflects all that has been learned
	shaded        bool    // cover reflects our bullets
	revision      int     // counts the changes of danger
	blocked       bool    // a shield's bullet has been sent against the heading blockedAt
	blockedAt     float64
}

func (f *flight) spent() bool { return f.hit || f.shotDown }

// threatens reports whether the wave may still bring a bullet to its target.
func (f *flight) threatens() bool { return f.Real && !f.passed && !f.spent() }

// volley is the waves from one tank at another, and what they have taught.
type volley struct {
	target   *segment.History
	mixture  *forecast.Mixture
	marksman firepower.Marksman
	waves    []*flight // oldest first
	shots    int
	blanks   bool // some view learns from the turns without a shot
	// Retired waves are kept for reuse, apart by whether they have a belief.
	spareShots, spareBlanks []*flight
}

func (v *volley) configure(views []forecast.View) error {
	v.blanks = slices.ContainsFunc(views, func(view forecast.View) bool { return view.Flattens() && view.Learns == forecast.AllVisits })
	v.reconsider()
	return v.mixture.Configure(views)
}

// reconsider has every forecast made afresh.
func (v *volley) reconsider() {
	for _, f := range v.waves {
		if f.Real {
			f.forecast.Clear()
			f.asked, f.current, f.shaded = false, false, false
		}
	}
}

// situation describes a shot ordered from source at the clock fired, and aimed a turn earlier.
func (v *volley) situation(o *observation, source geom.Vec, fired int, power float64) segment.Situation {
	s := segment.Situation{
		Rules: o.Rules, Source: source, Target: *v.target.At(fired - 1), Power: power,
		Real: true, ShotsFired: v.shots, Enemies: o.Enemies,
	}
	for _, f := range v.waves {
		if !f.Real || f.imaginary || f.Fired >= fired {
			continue
		}
		if turns := (f.Source.Dist(s.Target.Pos) - f.Radius(fired)) / f.Speed; turns > 0 {
			s.NextWaveTime = turns
			s.NextWaveOffset = f.Factor(s.Target.Pos.Sub(f.Source).Angle()) * f.Direction
			break
		}
	}
	return s
}

func (v *volley) spares(isReal bool) *[]*flight {
	if isReal {
		return &v.spareShots
	}
	return &v.spareBlanks
}

func (v *volley) launch(s *segment.Situation, fired int) *flight {
	spares := v.spares(s.Real)
	if len(*spares) == 0 {
		*spares = append(*spares, new(flight))
	}
	f := (*spares)[len(*spares)-1]
	*spares = (*spares)[:len(*spares)-1]
	if s.Real {
		if f.belief == nil {
			f.belief = new(belief)
		}
		f.marks = marks{}
		f.forecast.Clear()
		f.cover.Merge(nil)
	}
	f.Launch(s, fired)
	f.swept, f.sweptTo, f.passed = wave.NoArc(), fired, false
	v.waves = append(v.waves, f)
	return f
}

// retire removes the waves that done accepts.
func (v *volley) retire(done func(*flight) bool) {
	v.waves = slices.DeleteFunc(v.waves, func(f *flight) bool {
		if !done(f) {
			return false
		}
		spares := v.spares(f.Real)
		*spares = append(*spares, f)
		return true
	})
}

func (v *volley) clear() { v.retire(func(*flight) bool { return true }) }

// advance sweeps each wave over the target's latest turns. One that has passed
// stays for another turn, in which classic Robocode may still report its hit.
func (v *volley) advance(ended func(*flight)) {
	v.retire(func(f *flight) bool {
		if f.passed {
			ended(f)
			return true
		}
		for f.sweptTo < v.target.Clock() && !f.passed {
			f.sweptTo++
			at := v.target.At(f.sweptTo).Pos
			f.passed = f.Near(f.sweptTo, at) && f.Sweep(&f.swept, f.sweptTo, at)
		}
		return false
	})
}

func (v *volley) rate(f *flight, exposure float64) {
	v.marksman.Record(f.Power, float64(f.Features[segment.Distance]), exposure, f.hit)
}

// learn teaches the views where the target was as a wave passed, and returns that span.
func (v *volley) learn(f *flight) risk.Span {
	visit := f.Span(f.swept)
	if f.Real {
		f.SetFate(f.hit, f.shotDown)
	}
	v.mixture.LearnVisit(&f.Shot, visit)
	return visit
}

// advanceWaves moves on the waves both ways, and learns from those that have passed.
func (r *rival) advanceWaves(o *observation) {
	s := &r.mind.settings
	r.incoming.advance(func(f *flight) {
		if f.swept.Empty() || (f.Real && f.imaginary) {
			return
		}
		if f.Real && f.asked { // only a shot that we tried to dodge shows its skill
			exposure := 1.0
			if len(f.cover.Shadows) == 0 {
				exposure = max(1, s.Power.Exposure)
			}
			r.incoming.rate(f, exposure)
		}
		visit := r.incoming.learn(f)
		r.report(o, f, visit, true)
		if f.Real && !f.spent() {
			f.cover.Add(risk.Shadow{Span: visit, Chance: 1})
			r.incoming.mixture.Judge(&f.forecast, &forecast.Outcome{Watched: f.cover.Shadows}, s.Surf.TrustRate)
		}
	})
	if !r.history.Known() || r.dead {
		r.outgoing.clear()
	}
	r.outgoing.advance(func(f *flight) {
		if f.swept.Empty() {
			return
		}
		if f.Real && !r.mind.shield.raised {
			r.outgoing.rate(f, 1)
		}
		visit := r.outgoing.learn(f)
		r.report(o, f, visit, false)
		if f.Real && f.asked {
			r.ratings.Record(&f.forecast, visit, s.Gun.RatingDecay)
			r.outgoing.mixture.Judge(&f.forecast, &forecast.Outcome{Found: true, Span: visit}, s.Gun.TrustRate)
		}
	})
}

func (r *rival) report(o *observation, f *flight, visit risk.Span, incoming bool) {
	if r.mind.study == nil {
		return
	}
	lesson := forecast.Lesson{Incoming: incoming, Shot: f.Shot, Fired: f.Fired, Passed: o.Clock, Visit: visit}
	if f.Real {
		lesson.Found, lesson.Known, lesson.Factor = f.spent(), f.spent() || !incoming, f.factor
	}
	r.mind.study(lesson)
}
