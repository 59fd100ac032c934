package robocode

import (
	"iter"

	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/surf"
	"example.com/botd/scoring/wave"
)

// WaveInAir is a wave that carries a bullet, or may. It is for reading only, and holds until the next tick.
type WaveInAir struct {
	*wave.Wave
	// Incoming is false for our own waves, which have no danger or shadows.
	Incoming bool
	// Imaginary says that gun heat allows the shot, but that it has not been seen.
	Imaginary bool
	// Danger is where the bullet is thought to be; nil until the wave is surfed. Revision counts its changes.
	Danger   *risk.Profile
	Revision int
	Shadows  []risk.Shadow
}

// Waves yields the waves between this tank and its target, the enemy's first.
func (m *Mind) Waves() iter.Seq[WaveInAir] {
	return func(yield func(WaveInAir) bool) {
		if m.target == nil {
			return
		}
		for _, v := range [...]*volley{&m.target.incoming, &m.target.outgoing} {
			for _, f := range v.waves {
				if !f.threatens() {
					continue
				}
				w := WaveInAir{&f.Wave, v == &m.target.incoming, f.imaginary, nil, f.revision, f.cover.Shadows}
				if f.revision > 0 {
					w.Danger = &f.danger
				}
				if !yield(w) {
					return
				}
			}
		}
	}
}

// Route returns the steps that a surfing tank means to take from a clock on, for reading only.
func (m *Mind) Route(clock int) []surf.Step {
	if !m.gun.orders.surfing {
		return nil
	}
	return m.planner.Route(clock)
}
