// Package robocode is a deterministic simulator of Tank Royale and of classic
// Robocode, exact to each engine's turn order, collisions and scoring.
package robocode

import (
	"context"
	"errors"
	"fmt"

	"example.com/botd/games/robocode"
)

// Entrant is one tank of a battle. Its ID is its place in the list, from 1.
type Entrant struct {
	Player robocode.Player
	// Team is shared by team-mates; 0 fights alone. Under classic rules the first
	// of several is their leader, who has double energy and is costly to lose.
	Team int
}

// Battle is a game to be fought.
type Battle struct {
	Rules    robocode.Rules
	Rounds   int
	Seed     uint64
	Entrants []Entrant
}

// Result is how a battle went.
type Result struct {
	Turns  int
	Scores []robocode.Score // in the order of the entrants
}

// Fight plays a battle to its end. The same battle with the same players gives
// the same result.
func Fight(ctx context.Context, b Battle) (Result, error) {
	if err := b.check(); err != nil {
		return Result{}, err
	}
	w := newWorld(b)
	e := engineFor(w)
	for range b.Rounds {
		w.startRound()
		e.start()
		for w.consultPlayers(); !e.over(); w.consultPlayers() {
			if w.clock%256 == 0 && ctx.Err() != nil {
				return Result{}, ctx.Err()
			}
			w.startTurn()
			e.turn()
		}
	}
	return w.result(), nil
}

// engine is the part of a round that Tank Royale and classic do differently.
type engine interface {
	start()     // brings a fresh round to its first observation
	turn()      // carries out the tanks' intents
	over() bool // whether the round has ended
}

func engineFor(w *world) engine {
	if w.rules.Engine == robocode.Classic {
		return &classic{world: w}
	}
	return &tankRoyale{world: w}
}

func (b Battle) check() error {
	if b.Rounds < 1 {
		return fmt.Errorf("a battle needs at least 1 round, not %d", b.Rounds)
	}
	if err := b.Rules.Check(); err != nil {
		return err
	}
	if columns, rows := startGrid(&b.Rules); len(b.Entrants) > columns*rows {
		return fmt.Errorf("%d tanks do not fit on a field of %g by %g, which holds %d",
			len(b.Entrants), b.Rules.Width, b.Rules.Height, columns*rows)
	}
	for i, e := range b.Entrants {
		if i > 0 && (e.Team == 0 || e.Team != b.Entrants[0].Team) {
			return nil
		}
	}
	return errors.New("a battle needs at least two sides")
}
