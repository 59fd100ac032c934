package main

import (
	"context"
	"math"
	"math/rand/v2"

	"example.com/botd/bot"
)

// sight is the game's observation. Places are steps from the mouse's hole.
type sight struct {
	Tick              int
	Mouse, Cat, Crumb float64
	Load              int
	Caught            bool
}

// move is the game's intent.
type move struct{ Towards, Speed float64 }

// corridor is the game. As a [bot.Game] it can also be compared and tuned, with the package league.
type corridor struct{}

func (corridor) Info() bot.Info { return bot.Info{Name: "forager", Charts: []string{"forager"}} }

func (corridor) Play(_ context.Context, match bot.Match) (bot.Result, error) {
	const ticksPerRound = 2000
	mouse, err := bot.New(bot.Options{Personality: match.Players[0], Watch: match.Watch}, &mind{})
	if err != nil {
		return bot.Result{}, err
	}
	w := world{dice: rand.New(rand.NewPCG(match.Seed, 0)), sight: sight{Cat: length, Crumb: 5}}
	for ; w.Tick < match.Rounds*ticksPerRound; w.Tick++ {
		var m move
		mouse.Act(&w.sight, &m)
		w.advance(m)
	}
	return bot.Result{Ticks: w.Tick, Merit: w.stored, Bots: []bot.Standing{mouse.Result(w.stored)}}, nil
}

const length = 40

type world struct {
	sight
	dice          *rand.Rand
	prowl, stored float64
}

func (w *world) advance(m move) {
	w.Mouse = approach(w.Mouse, m.Towards, m.Speed)
	if w.Load > 0 && w.dice.Float64() < (m.Speed-1)/5 {
		w.Load--
	}
	if w.Cat = approach(w.Cat, w.prowl, 1); w.Cat == w.prowl {
		w.prowl = 3 + w.dice.Float64()*(length-3)
	}
	switch w.Caught = w.Mouse > 0 && math.Abs(w.Cat-w.Mouse) < 1; {
	case w.Caught:
		w.Mouse, w.Load, w.stored = 0, 0, w.stored-3
	case w.Mouse == 0:
		w.Load, w.stored = 0, w.stored+float64(w.Load)
	case w.Mouse == w.Crumb:
		w.Load, w.Crumb = w.Load+1, 2+w.dice.Float64()*12
	}
}

func approach(from, to, speed float64) float64 { return min(max(to, from-speed), from+speed) }
