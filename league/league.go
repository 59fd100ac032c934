// Package league compares, ranks and tunes personalities in any [bot.Game], on every
// core of this machine or, with package queue, on many machines.
//
// A game in another language takes part as a [Command]. A game in Go can call
// [Compare], [Rank] and [Tune] itself, or call [Main] and leave the rest to botd.
package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/bot"
	"example.com/botd/personality"
)

// Defaults and limits of a [Setup].
const (
	DefaultMatches    = 100
	DefaultConfidence = 0.95
	MaxMatches        = 10_000_000 // in one comparison, ladder or generation
)

// Setup says how personalities are measured. Only Game is required. What is measured
// is the Merit of each match's [bot.Result].
type Setup struct {
	Game bot.Game
	// Against is met one opponent at a time. Without any, the personalities of a duel
	// meet each other; otherwise they meet the game's default opponents.
	Against    []bot.Opponent
	Together   bool              // meet all opponents in one match
	Seed       uint64            // from which the seeds of the matches are drawn
	Matches    int               // for each personality and opponent; default: [DefaultMatches]
	Rounds     int               // in a match; default: the game's own
	Options    map[string]string // the game's
	Confidence float64           // of intervals and verdicts; default: [DefaultConfidence]

	Runner   Runner                // default: [Local]
	Progress func(done, total int) // called after each match, never concurrently; may be nil
	Log      hclog.Logger          // may be nil
}

// Validate checks the numbers, for which zero means the default.
func (s Setup) Validate() error {
	switch {
	case s.Matches < 0 || s.Matches == 1 || s.Matches > MaxMatches:
		return fmt.Errorf("matches must be from 2 to %d, not %d", MaxMatches, s.Matches)
	case s.Confidence != 0 && !(s.Confidence >= 0.5 && s.Confidence <= 0.999):
		return fmt.Errorf("confidence must be from 0.5 to 0.999, not %v", s.Confidence)
	}
	return nil
}

// session is a setup with its defaults filled in.
type session struct {
	Setup
	info        bot.Info
	fields      [][]bot.Opponent // the opponents of one match each; none when the entrants meet each other
	done, total int
}

func (s Setup) open(entrants ...*personality.Personality) (*session, error) {
	if s.Game == nil {
		return nil, errors.New("a league needs a game")
	}
	info, err := s.Game.Info(), s.Validate()
	if err != nil {
		return nil, err
	}
	if s.Options, err = bot.Settle(info.Options, s.Options); err != nil {
		return nil, err
	}
	s.Matches, s.Rounds = cmp.Or(s.Matches, DefaultMatches), cmp.Or(s.Rounds, info.Rounds, 1)
	s.Confidence = cmp.Or(s.Confidence, DefaultConfidence)
	if s.Log == nil {
		s.Log = hclog.NewNullLogger()
	}
	if s.Runner == nil {
		s.Runner = Local{Log: s.Log}
	}
	for _, p := range entrants {
		if p == nil {
			return nil, errors.New("a personality is missing")
		}
		if len(info.Charts) == 0 {
			continue
		}
		if err := bot.Fits(p, info.Charts[0]); err != nil {
			return nil, fmt.Errorf("as a player of %s: %w", info.Name, err)
		}
	}
	opened := &session{Setup: s, info: info}
	if len(s.Against) == 0 && info.Duel && len(entrants) > 1 {
		return opened, nil
	}
	return opened, opened.arrangeFields()
}

func (s *session) arrangeFields() (err error) {
	if len(s.Against) == 0 {
		if s.Against, err = bot.Opponents(s.Game, &personality.Library{Game: s.info.Name}, s.info.Against, s.Options); err != nil {
			return err
		}
	}
	if s.Together || len(s.Against) == 0 {
		s.fields = [][]bot.Opponent{s.Against}
		return nil
	}
	for _, opponent := range s.Against {
		s.fields = append(s.fields, []bot.Opponent{opponent})
	}
	return nil
}

// Terms are the conditions under which a result was measured.
type Terms struct {
	Game       string   `json:"game"`
	Against    []string `json:"against"`
	HeadToHead bool     `json:"head_to_head"` // the personalities met each other, from both sides
	Seed       uint64   `json:"seed"`
	Matches    int      `json:"matches"` // for each personality and opponent
	Rounds     int      `json:"rounds"`
	Confidence float64  `json:"confidence"`
}

func (s *session) terms() Terms {
	return Terms{s.info.Name, namesOf(s.Against), s.fields == nil, s.Seed, s.Matches, s.Rounds, s.Confidence}
}

func namesOf(opponents []bot.Opponent) []string {
	names := make([]string, len(opponents))
	for i, opponent := range opponents {
		names[i] = opponent.Name
	}
	return names
}

// purpose keeps seeds apart: no seed serves two purposes, whatever the setups' own seeds are.
type purpose uint32

const (
	measuring purpose = iota
	searching
	confirming
)

// seed returns the nth seed for a purpose. It has 31 bits, which every language can hold,
// and is scrambled one to one, since weak generators give like results for like seeds.
func (s *session) seed(use purpose, n int) uint64 {
	const mask = 1<<31 - 1
	x := ((rand.NewPCG(s.Seed, 0).Uint64()+uint64(n))<<2 | uint64(use)) & mask
	for _, odd := range [...]uint64{0x45d9f3b, 0x2c1b3c6d} {
		x = (x ^ x>>15) * odd & mask
	}
	return x ^ x>>15
}

// pairing is a player with the opponents of one match.
type pairing struct {
	player  *personality.Personality
	against []bot.Opponent
}

// gauntlet pairs each player with each field.
func (s *session) gauntlet(players ...*personality.Personality) (pairings []pairing) {
	for _, p := range players {
		for _, field := range s.fields {
			pairings = append(pairings, pairing{p, field})
		}
	}
	return pairings
}

func duel(p, q *personality.Personality) pairing {
	return pairing{p, []bot.Opponent{{Name: q.Name, Personality: q}}}
}

// series is every pairing on each of a run of seeds.
type series struct {
	pairings     []pairing
	use          purpose
	first, seeds int
	observe      bool
	merits       []float64 // so far: seed by seed, and within a seed by pairing
}

func (r *series) size() int { return len(r.pairings) * r.seeds }

// bySeed returns, for each seed, the mean merit of count pairings from the given one on.
func (r *series) bySeed(from, count int) []float64 {
	means := make([]float64, r.seeds)
	for seed := range means {
		for _, merit := range r.merits[seed*len(r.pairings)+from:][:count] {
			means[seed] += merit
		}
		means[seed] /= float64(count)
	}
	return means
}

// play plays what is left of a series. Outcomes are taken in order, whatever order
// they arrive in, so that no sum depends on who played what. each may be nil.
func (s *session) play(ctx context.Context, r *series, each func(pairing int, o Outcome) error) error {
	if r.size() > MaxMatches {
		return fmt.Errorf("that is %d matches at once; the limit is %d", r.size(), MaxMatches)
	}
	skipped, early := len(r.merits), map[int]Outcome{}
	s.total = max(s.total, s.done+r.size()-skipped)
	s.advance(0)
	return s.Runner.Run(ctx, Batch{
		Game: s.Game,
		Size: r.size() - skipped,
		Job: func(i int) Job {
			i += skipped
			p := r.pairings[i%len(r.pairings)]
			return Job{
				Seed: s.seed(r.use, r.first+i/len(r.pairings)), Rounds: s.Rounds, Options: s.Options,
				Player: p.player, Against: p.against, Observe: r.observe,
			}
		},
		Done: func(i int, outcome Outcome) error {
			early[i+skipped] = outcome
			s.advance(1)
			for {
				next := len(r.merits)
				outcome, arrived := early[next]
				if !arrived {
					return nil
				}
				delete(early, next)
				if r.merits = append(r.merits, outcome.Merit); each == nil {
					continue
				}
				if err := each(next%len(r.pairings), outcome); err != nil {
					return err
				}
			}
		},
	})
}

func (s *session) advance(matches int) {
	if s.done += matches; s.Progress != nil {
		s.Progress(s.done, s.total)
	}
}
