package tremulous

import (
	"slices"

	"example.com/botd/games/tremulous"
)

// A player scores a point for each creditsPerPoint of bounty, and each damagePerPoint done to structures or mended.
const (
	creditsPerPoint = 100
	damagePerPoint  = 100
)

// Side is a team.
type Side uint8

// The sides.
const (
	NoSide Side = iota
	Humans
	Aliens
)

// Tally is one player's record.
type Tally struct {
	Score         float64
	Kills, Deaths int
}

// Result is how a match went.
type Result struct {
	Winner  Side
	Ticks   int
	Players []Tally // of those handed to New
	// Lead is the share of the humans' base that stood less the share of a full nest, from
	// -1 to 1, averaged over the time limit. The time after a victory counts in full for the winner.
	Lead float64
	// Exchange is the humans' share of all the bounty earned, from 0 to 1.
	Exchange float64
}

// Result sums up the match so far.
func (w *World) Result() Result {
	r := Result{Winner: w.winner(), Ticks: w.ticks, Exchange: (w.humanity.earned + 1) / (w.humanity.earned + w.brood.earned + 2)}
	for _, h := range w.humans[:len(w.humans)-1] {
		r.Players = append(r.Players, h.Tally)
	}
	limit := w.settings.TimeLimit * TicksPerSecond
	rest := [...]float64{NoSide: w.lead(), Humans: 1, Aliens: -1}[r.Winner]
	r.Lead = (w.leadSum + rest*max(0, limit-float64(w.ticks))) / limit
	return r
}

// holdings returns the health of each side's structures.
func (w *World) holdings() (human, alien float64) {
	for _, s := range w.structures {
		if s.kind.Human() {
			human += s.health
		} else {
			alien += s.health
		}
	}
	return human, alien
}

func (w *World) lead() float64 {
	const fullNest = 3000 // the health of an overmind and of what its build points buy
	human, alien := w.holdings()
	return human/max(w.fullBase, 1) - min(1, alien/fullNest)
}

// winner applies the game's rule: a team with no spawn and nobody alive has lost.
func (w *World) winner() Side {
	switch {
	case w.count(tremulous.Egg) == 0 && !slices.ContainsFunc(w.aliens, (*alien).alive):
		return Humans
	case w.count(tremulous.Telenode) == 0 && !slices.ContainsFunc(w.humans, (*human).alive):
		return Aliens
	}
	return NoSide
}
