package colosseum

import (
	"errors"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	game "example.com/botd/games/colosseum"
)

// AttackerFacts are what the chart "colosseum-attacker" decides by.
type AttackerFacts struct {
	Tick      int
	CanLaunch bool
	Straggle  float64
}

// NewAttacker makes a bot of a personality of the chart "colosseum-attacker". It can play any number of matches in a row.
func NewAttacker(options bot.Options) (*bot.Bot[game.AttackerObservation, game.AttackerIntent, AttackerFacts], error) {
	return bot.New(options, &Attacker{})
}

// Attacker is the mind of the chart "colosseum-attacker".
type Attacker struct {
	clock     clock
	formation formation
	launch    launch
}

// Configure implements bot.Mind.
func (a *Attacker) Configure(params fsm.Params) error {
	if err := errors.Join(params.Decode(&a.formation.settings), params.Decode(&a.launch.settings)); err != nil {
		return err
	}
	if len(a.launch.settings.Launch.Bearings) == 0 {
		return errors.New("launch.bearings is empty: give at least one bearing")
	}
	if len(a.formation.settings.Formation.Radii) == 0 {
		return errors.New("formation.radii is empty: give at least one radius")
	}
	return nil
}

// Observe implements bot.Mind.
func (a *Attacker) Observe(obs *game.AttackerObservation, facts *AttackerFacts, events *bot.Events) float64 {
	if first := a.clock.now == 0; a.clock.advance(obs.Tick, events) || first {
		a.formation.reset()
		a.launch.reset(obs.Seed)
	}
	a.formation.admit(obs)
	*facts = AttackerFacts{Tick: obs.Tick, CanLaunch: a.launch.possible(obs), Straggle: a.formation.straggle(obs)}
	return a.clock.now
}

// States implements bot.Mind.
func (a *Attacker) States() map[string]bot.State[game.AttackerObservation, game.AttackerIntent] {
	a.launch.formation = &a.formation
	return map[string]bot.State[game.AttackerObservation, game.AttackerIntent]{
		"gather":  gather{&a.formation},
		"launch":  &a.launch,
		"release": release{},
	}
}
