package main

import (
	"math"

	"example.com/botd/bot"
	"example.com/botd/fsm"
)

// facts has a field for each fact of the chart.
type facts struct {
	Load                      int
	HomeDistance, CatDistance float64
}

// mind ties the game to the chart.
type mind struct {
	settings struct{ Sprint float64 } // the parameters that states read
}

func (m *mind) Configure(params fsm.Params) error { return params.Decode(&m.settings) }

func (*mind) Observe(s *sight, f *facts, events *bot.Events) float64 {
	*f = facts{Load: s.Load, HomeDistance: s.Mouse, CatDistance: math.Abs(s.Cat - s.Mouse)}
	if s.Caught {
		events.Raise("caught")
	}
	return float64(s.Tick)
}

// States say what to do, and never what comes next.
func (m *mind) States() map[string]bot.State[sight, move] {
	type does = bot.StateFunc[sight, move]
	return map[string]bot.State[sight, move]{
		"working": does(func(_ *sight, out *move) { out.Speed = 1 }),
		"gather":  does(func(s *sight, out *move) { out.Towards = s.Crumb }),
		"carry":   does(func(_ *sight, out *move) { out.Towards = 0 }),
		"flee":    does(func(_ *sight, out *move) { *out = move{Towards: 0, Speed: m.settings.Sprint} }),
	}
}
