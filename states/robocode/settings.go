package robocode

import (
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/surf"
)

// settings are the parameters that states read. The chart documents each one.
type settings struct {
	Radar    struct{ Margin float64 }
	Waveless struct {
		risk.Field
		Step float64
	}
	Melee struct {
		risk.Field
		Step, Restless, Loyalty float64
		Forget                  int
	}
	Patrol struct {
		Speed, Turn, Reversals float64
		Orbit                  bool
	}
	Drive  surf.Driver
	Surf   surfSettings
	Shield struct{ Step float64 }
	Lure   struct{ Worth float64 }
	Flee   surf.Flight
	Gun    gunSettings
	Power  firepower.Policy
	Ram    struct {
		Window      int
		FloorEnergy float64
		Disabled    bool
	}
}

type surfSettings struct {
	surf.Search
	Risk                         risk.Weights
	Waves, Replan                int
	LaterWeight, ImaginaryWeight float64
	ByDamage, Shadows, HeatWaves bool
	PowerSamples                 int
	MatchPower, MatchDistance    float64
	TrustRate                    float64
	Views                        []forecast.View
}

type gunSettings struct {
	Enabled, Blend bool
	Jitter         float64
	RatingDecay    float64
	TrustRate      float64
	Shelter        float64
	Views          []forecast.View
}
