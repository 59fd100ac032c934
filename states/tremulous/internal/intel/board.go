// Package intel is what a team of Tremulous bots knows about one match: what any of
// them has seen, the estimates that follow from it, and who has taken on which job.
// Nothing here is safe for concurrent use.
package intel

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// Never is the time of what has not happened.
var Never = math.Inf(-1)

// Board is one team's knowledge of one match.
type Board struct {
	Match int64
	Now   float64 // the latest time that any bot has reported

	// Own and Enemy are the structures believed to stand, each as last seen.
	Own, Enemy   []Building
	OvermindDown bool
	Aliens       []*Alien
	Mates        []*Mate
	Request      Request
	Departure    float64 // when a bot last set out from the base

	surveyed  bool      // a human structure has been seen
	eggSeen   bool      // so that no eggs in memory means none left
	home      geom.Vec3 // where a bot last spawned
	siteKnown bool
	enemySite geom.Vec3 // where an egg or the overmind was last seen
	searched  []float64 // by landmark: when a bot last looked at it or set out to
	claims    []claim
}

// New returns the board of a match about which nothing is known.
func New(match int64) *Board {
	return &Board{Match: match, Now: Never, Departure: Never, Request: Request{Subject: tremulous.Nobody, At: Never}}
}

// Learn takes in what one bot perceives, and returns the team's record of that bot.
func (b *Board) Learn(o *tremulous.Observation) *Mate {
	b.Now = max(b.Now, o.Time)
	me := b.learnMates(o)
	b.learnAliens(o)
	b.learnStructures(o)
	b.hear(o)
	return me
}

// Job is something that only one bot should do at a time.
type Job struct {
	Name      string
	Structure int // the one that it concerns, if any
}

type claim struct {
	Job
	holder int
	until  float64
}

// lease is the seconds for which a claim outlives its last renewal. Claims lapse
// rather than being handed back, since a bot may lose its connection at any time.
const lease = 0.5

// Claim takes or renews a job for a player, unless another has it.
func (b *Board) Claim(job Job, player int) bool {
	for i := range b.claims {
		if c := &b.claims[i]; c.Job == job {
			if c.holder != player && c.until > b.Now {
				return false
			}
			c.holder, c.until = player, b.Now+lease
			return true
		}
	}
	b.claims = append(b.claims, claim{job, player, b.Now + lease})
	return true
}
