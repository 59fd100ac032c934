// Package game is a whole game for one bot, whose chart is mine.yaml.
package game

import (
	"context"
	"math/rand/v2"

	"example.com/botd/bot"
	"example.com/botd/fsm"
)

// Mine is a [bot.Game].
type Mine struct{}

// Info describes the game.
func (Mine) Info() bot.Info { return bot.Info{Name: "mine", Charts: []string{"mine"}} }

// Play plays one shift for each round. The merit is the ore brought home in a shift.
func (Mine) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	const shift, wayHome = 500, 10
	miner, err := bot.New[observation, intent, facts](bot.Options{Personality: match.Players[0], Watch: match.Watch}, &mind{})
	if err != nil {
		return bot.Result{}, err
	}
	dice := rand.New(rand.NewPCG(match.Seed, 0))
	var seen observation
	var does intent
	ore, walked := 0.0, 0
	for ; seen.tick < shift*match.Rounds && ctx.Err() == nil; seen.tick++ {
		does = intent{}
		miner.Act(&seen, &does)
		seen.load += does.effort
		if seen.caveIn = dice.Float64() < does.effort*does.effort*seen.load/400; seen.caveIn {
			seen.load = 0
		}
		if does.walk {
			walked++
		}
		if walked == wayHome {
			ore, seen.load, walked = ore+seen.load, 0, 0
		}
	}
	ore /= float64(match.Rounds)
	return bot.Result{Ticks: seen.tick, Merit: ore, Bots: []bot.Standing{miner.Result(ore)}}, ctx.Err()
}

type observation struct {
	tick   int
	load   float64
	caveIn bool
}

type intent struct {
	effort float64
	walk   bool
}

type facts struct{ Load float64 }

type mind struct{ Dig struct{ Effort float64 } }

func (m *mind) Configure(params fsm.Params) error { return params.Decode(m) }

func (*mind) Observe(seen *observation, f *facts, events *bot.Events) float64 {
	if f.Load = seen.load; seen.caveIn {
		events.Raise("cave_in")
	}
	return float64(seen.tick)
}

func (m *mind) States() map[string]bot.State[observation, intent] {
	type state = bot.StateFunc[observation, intent]
	return map[string]bot.State[observation, intent]{
		"dig":  state(func(_ *observation, i *intent) { i.effort = m.Dig.Effort }),
		"haul": state(func(_ *observation, i *intent) { i.walk = true }),
	}
}
