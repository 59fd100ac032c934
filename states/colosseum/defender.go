// Package colosseum holds the states of Swarm Colosseum's two charts, one to a file:
// the defender's, driven by a Defender, and the attacker's, driven by an Attacker.
package colosseum

import (
	"errors"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/ambush"
	"example.com/botd/states/colosseum/internal/layers"
	"example.com/botd/states/colosseum/internal/plan"
)

// DefenderFacts are what the chart "colosseum" decides by.
type DefenderFacts struct {
	Threats   int
	Inbound   int
	FirstDue  int
	SecondDue int
	BankShort int
	Stock     int
	Aloft     int
}

// NewDefender makes a bot of a personality of the chart "colosseum". It can play any number of matches in a row.
func NewDefender(options bot.Options) (*bot.Bot[game.Observation, game.Intent, DefenderFacts], error) {
	return bot.New(options, &Defender{})
}

// Defender is the mind of the chart "colosseum".
type Defender struct {
	clock   clock
	layers  layers.Planner
	ambush  ambush.Planner
	chase   chase
	planner plan.Planner // the one that the personality's doctrine names
	plan    plan.Plan
}

// Configure implements bot.Mind.
func (d *Defender) Configure(params fsm.Params) error {
	var chosen struct{ Doctrine string }
	err := errors.Join(
		params.Decode(&chosen),
		params.Decode(&d.layers.Settings),
		params.Decode(&d.ambush.Settings),
		params.Decode(&d.chase.settings),
	)
	switch chosen.Doctrine {
	case "ambush":
		d.planner = &d.ambush
	case "chase":
		d.planner = &d.chase
	default:
		d.planner = &d.layers
	}
	return err
}

// Observe implements bot.Mind.
func (d *Defender) Observe(obs *game.Observation, facts *DefenderFacts, events *bot.Events) float64 {
	if d.clock.advance(obs.Tick, events) {
		d.layers.Forget()
		d.ambush.Forget()
	}
	d.plan.Clear()
	d.planner.Plan(obs, &d.plan)
	*facts = DefenderFacts{
		Threats:   d.plan.Threats,
		Inbound:   d.plan.Closing,
		FirstDue:  len(d.plan.First),
		SecondDue: len(d.plan.Second),
		BankShort: d.plan.Short,
		Stock:     obs.Stock,
		Aloft:     len(obs.Interceptors),
	}
	return d.clock.now
}

// States implements bot.Mind. Watching, holding fire and gun only give no orders of their own:
// they differ in which tiers they are under.
func (d *Defender) States() map[string]bot.State[game.Observation, game.Intent] {
	first, second := firstLayer{&d.plan}, secondLayer{&d.plan}
	return map[string]bot.State[game.Observation, game.Intent]{
		"alert":        alert{&d.plan},
		"intercepting": intercepting{&d.plan},
		"banking":      banking{&d.plan},
		"first_layer":  first,
		"second_layer": second,
		"both_layers":  bothLayers{first, second},
		"chasing":      chasing{&d.chase},
	}
}
