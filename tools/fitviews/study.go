package main

import (
	"context"

	"example.com/botd/bot"
	"example.com/botd/games/robocode"
	arena "example.com/botd/internal/arena/robocode"
	"example.com/botd/internal/arena/robocode/drivers"
	"example.com/botd/internal/link/classic"
	"example.com/botd/personality"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/forecast/fit"
	states "example.com/botd/states/robocode"
)

func newTank(p *personality.Personality, mind *states.Mind) (robocode.Player, error) {
	return bot.New[robocode.Observation, robocode.Intent, states.Facts](bot.Options{Personality: p}, mind)
}

// study plays one battle under classic rules and returns its waves. A tank finds
// only a tenth of the enemy's bullets, so the referee supplies the headings of all.
func study(ctx context.Context, library *personality.Library, p *personality.Personality, opponent string, o options, seed uint64) (fit.Battle, error) {
	var battle fit.Battle
	mind := states.NewMind(seed)
	mind.Study(func(l forecast.Lesson) {
		if l.Incoming == o.surf {
			battle = append(battle, l)
		}
	})
	tank, err := newTank(p, mind)
	if err != nil {
		return nil, err
	}
	roundBegan := map[int]int{}
	us := drivers.Func(func(seen *robocode.Observation, i *robocode.Intent) {
		roundBegan[seen.Round] = seen.Clock - seen.Turn
		tank.Act(seen, i)
	})

	headings := map[int]float64{} // by clock
	note := func(s classic.Shot) {
		if s.Owner == 2 {
			headings[roundBegan[s.Round]+s.Turn] = s.Heading
		}
	}
	if classic.IsRobot(opponent) {
		_, err = classic.Fight(ctx, classic.Battle{
			Rules: robocode.ClassicRules(), Rounds: o.rounds, Seed: seed, Allowance: 100 * classic.NormalAllowance, Shots: note,
			Entrants: []classic.Entrant{{Players: []robocode.Player{us}}, {Robot: opponent}},
		})
	} else {
		err = spar(ctx, library, us, opponent, o.rounds, seed, note)
	}
	for i := range battle {
		l := &battle[i]
		if heading, known := headings[l.Fired]; known && l.Incoming {
			l.Known, l.Factor = true, l.Shot.Factor(heading)
		}
	}
	return battle, err
}

// spar fights a character in the arena.
func spar(ctx context.Context, library *personality.Library, us robocode.Player, opponent string, rounds int, seed uint64, note func(classic.Shot)) error {
	p, err := library.Load(opponent)
	if err != nil {
		return err
	}
	tank, err := newTank(p, states.NewMind(seed+1))
	if err != nil {
		return err
	}
	them := drivers.Func(func(seen *robocode.Observation, i *robocode.Intent) {
		for _, b := range seen.Fired {
			note(classic.Shot{Round: seen.Round, Turn: seen.Turn - 1, Owner: seen.ID, Heading: b.Heading})
		}
		tank.Act(seen, i)
	})
	_, err = arena.Fight(ctx, arena.Battle{Rules: robocode.ClassicRules(), Rounds: rounds, Seed: seed, Entrants: []arena.Entrant{{Player: us}, {Player: them}}})
	return err
}
