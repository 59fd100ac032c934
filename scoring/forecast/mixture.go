package forecast

import (
	"fmt"
	"math"
	"slices"

	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
)

// Mixture is several views of one opponent, and how far each is trusted. The zero Mixture has none.
type Mixture struct {
	members []member
	scratch risk.Histogram
	judged  float64 // how many bullets or visits have moved the trust
}

type member struct {
	View
	model model
	trust float64 // the logarithm of what the evidence multiplies its Weight by
}

// Forecast is what each of a Mixture's views said of one shot.
type Forecast struct {
	opinions []opinion
}

type opinion struct {
	risk.Profile
	given         bool // false if the view was not asked, or knew nothing
	share, chance float64
}

// Configure replaces the views. One keeps what it has learned unless its name,
// kind, lessons, memory or features changed. On an error nothing changes.
// Forecasts made earlier must be made again.
func (m *Mixture) Configure(views []View) error {
	members := make([]member, len(views))
	for i, v := range views {
		if at := slices.IndexFunc(m.members, func(old member) bool { return old.sameMemory(&v) }); at >= 0 {
			members[i] = member{v, m.members[at].model, m.members[at].trust}
			continue
		}
		model, err := newModel(&v)
		if err != nil {
			return fmt.Errorf("%s: %w", v.Name, err)
		}
		members[i] = member{View: v, model: model}
	}
	m.members = members
	return nil
}

// LearnBullet tells the views that learn from Bullets where one flew.
func (m *Mixture) LearnBullet(shot *segment.Shot, factor float64) {
	for i := range m.members {
		if v := &m.members[i]; v.Learns == Bullets {
			v.model.learn(&v.View, shot, risk.Around(factor, 0))
		}
	}
}

// LearnVisit tells the views that learn from visits what the target's hull covered.
func (m *Mixture) LearnVisit(shot *segment.Shot, visit risk.Span) {
	for i := range m.members {
		if v := &m.members[i]; v.Learns == AllVisits || (v.Learns == Visits && shot.Real) {
			v.model.learn(&v.View, shot, visit)
		}
	}
}

// Clear withdraws every opinion, keeping the memory.
func (f *Forecast) Clear() { f.opinions = f.opinions[:0] }

// Of returns what the view at an index said, or nil if nothing.
func (f *Forecast) Of(view int) *risk.Profile {
	if view >= len(f.opinions) || !f.opinions[view].given {
		return nil
	}
	return &f.opinions[view].Profile
}

// Predict asks the views that ask accepts, by index. The others' opinions stand.
func (m *Mixture) Predict(shot *segment.Shot, f *Forecast, ask func(int, *View) bool) {
	if len(f.opinions) != len(m.members) {
		f.opinions = slices.Grow(f.opinions[:0], len(m.members))[:len(m.members)]
		for i := range f.opinions {
			f.opinions[i].given = false
		}
	}
	for i := range m.members {
		if v := &m.members[i]; ask(i, &v.View) {
			counts := &m.scratch
			*counts = risk.Histogram{}
			v.model.predict(&v.View, shot, counts)
			counts.Smooth(v.Smoothing)
			f.opinions[i].given = f.opinions[i].Set(counts, v.Contrast)
		}
	}
}

// Blend mixes a forecast's opinions by weight and trust.
func (m *Mixture) Blend(f *Forecast, into *risk.Profile) {
	*into = risk.Profile{}
	m.share(f)
	for i := range f.opinions {
		if o := &f.opinions[i]; o.share > 0 {
			into.Mix(&o.Profile, o.share)
		}
	}
}

func (m *Mixture) share(f *Forecast) {
	var total float64
	for i := range f.opinions {
		o := &f.opinions[i]
		if o.share = 0; o.given {
			o.share = m.members[i].Weight * math.Exp(m.members[i].trust)
		}
		total += o.share
	}
	for i := range f.opinions {
		f.opinions[i].share /= max(total, math.SmallestNonzeroFloat64)
	}
}

// Limits of the trust update.
const (
	mostSurprise = 6  // the most that one outcome counts for
	mostTrust    = 5  // a view can always come back
	settling     = 10 // outcomes after which the steps begin to shrink
	// chanceFloor is the part of an outcome's probability that no view is credited
	// with, so that an outcome that they all missed says little.
	chanceFloor = 0.1
)

// Outcome is what became known of a forecast.
type Outcome struct {
	// Found says that the bullet, or the target, was within Span.
	Found bool
	Span  risk.Span
	// Watched is where a bullet that was not found would have been.
	Watched []risk.Shadow
}

// Chance is the probability that a profile gave the outcome.
func (o *Outcome) Chance(p *risk.Profile) float64 {
	if o.Found {
		return p.Mass(o.Span) + chanceFloor*o.Span.Width()/2
	}
	cover := risk.Cover{Shadows: o.Watched}
	return 1 - cover.Mass(p, risk.Around(0, risk.Reach)) + chanceFloor
}

// Judge moves trust towards the views that made an outcome likely, by a step of
// exponentiated gradient on the mixture's likelihood. Bullets that were never
// seen count too: a surfer sees only those that came where it least expected
// them, and would otherwise lose faith in whichever view it followed.
func (m *Mixture) Judge(f *Forecast, o *Outcome, rate float64) {
	if rate == 0 {
		return
	}
	m.share(f)
	var mixed float64
	for i := range f.opinions {
		if said := &f.opinions[i]; said.share > 0 {
			said.chance = o.Chance(&said.Profile)
			mixed += said.share * said.chance
		}
	}
	if mixed == 0 {
		return
	}
	step := rate / math.Sqrt(1+m.judged/settling)
	for i := range f.opinions {
		if said, v := &f.opinions[i], &m.members[i]; said.share > 0 {
			v.trust += step * (min(said.chance/mixed, mostSurprise) - 1)
			v.trust = min(max(v.trust, -mostTrust), mostTrust)
		}
	}
	if o.Found {
		m.judged++
	}
}
