package colosseum

import (
	"math"
	"math/rand/v2"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// launch spends the budget in bursts of one or more ticks.
type launch struct {
	settings struct {
		Launch struct {
			PerTick, FirstTick, Period, Burst int
			Aim                               string
			Bearings                          []float64
			Turn                              float64
			RadiansBug                        bool
		}
		Decoys struct{ Opening, Every int }
	}
	formation *formation
	launched  int
	dice      *rand.Rand
}

// attackerStream keeps the attacker's dice apart from the arena's, which have the same seed.
const attackerStream = 1

func (s *launch) reset(seed uint64) {
	s.launched = 0
	s.dice = rand.New(rand.NewPCG(seed, attackerStream))
}

// possible reports whether the budget will buy anything that the pattern still asks for.
func (s *launch) possible(obs *game.AttackerObservation) bool {
	decoysToCome := s.settings.Decoys.Every > 0 || obs.Tick <= s.settings.Decoys.Opening
	return obs.Budget >= game.StrikerCost || decoysToCome && obs.Budget >= game.DecoyCost
}

func (s *launch) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) {
	budget := obs.Budget
	for place := range s.places(obs.Tick) {
		class := s.class(obs.Tick, place)
		if budget -= class.Cost(); budget < 0 {
			return
		}
		intent.Launch = append(intent.Launch, game.Launch{Class: class, Bearing: s.bearing(obs)})
		s.launched++
	}
}

// places returns how many drones the pattern asks for on this tick.
func (s *launch) places(tick int) int {
	pattern := &s.settings.Launch
	switch {
	case (tick-1)%pattern.Period >= pattern.Burst:
		return 0
	case tick == 1:
		return min(pattern.FirstTick, pattern.PerTick)
	}
	return pattern.PerTick
}

func (s *launch) class(tick, place int) game.Class {
	decoys := &s.settings.Decoys
	opensBurst := (tick-1)%s.settings.Launch.Period == 0
	if tick <= decoys.Opening || opensBurst && decoys.Every > 0 && place%decoys.Every == 0 {
		return game.Decoy
	}
	return game.Striker
}

// bearing returns the next drone's bearing, in degrees.
func (s *launch) bearing(obs *game.AttackerObservation) float64 {
	pattern := &s.settings.Launch
	var degrees float64
	switch pattern.Aim {
	case "random":
		degrees = 360 * s.dice.Float64()
	case "slots":
		degrees = geom.Degrees(s.formation.angle(s.launched, obs))
	default:
		degrees = pattern.Bearings[s.launched%len(pattern.Bearings)]
	}
	bursts := (obs.Tick - 1) / pattern.Period
	degrees = math.Mod(degrees+pattern.Turn*float64(bursts), 360)
	if pattern.RadiansBug {
		return geom.Radians(degrees)
	}
	return degrees
}
