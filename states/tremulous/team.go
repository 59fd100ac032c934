// Package tremulous is the mind of a human bot in Tremulous: it turns what the bot
// perceives into the facts of the tremulous chart, and has the code of that chart's states.
package tremulous

import (
	"math/rand/v2"
	"sync"

	"example.com/botd/bot"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

type (
	observation = tremulous.Observation
	intent      = tremulous.Intent
)

// Team is the bots that play together on one server, and share what they see and plan.
// Its bots may run on different goroutines; their ticks then take turns.
type Team struct {
	mu   sync.Mutex
	seed uint64
	bots uint64
	// While a server changes its map, some bots are still in the match before.
	current, previous *intel.Board
}

// NewTeam returns a team without bots. The seed decides all their dice.
func NewTeam(seed uint64) *Team { return &Team{seed: seed} }

// Bot is one player of a team. It is a [tremulous.Player].
type Bot struct {
	*bot.Core
	team *Team
	tick func(*observation, *intent)
}

// Add makes a bot. It fails if the personality's chart is not the tremulous one or an extension of it.
func (t *Team) Add(options bot.Options) (*Bot, error) {
	t.mu.Lock()
	t.bots++
	m := &mind{team: t, dice: rand.New(rand.NewPCG(t.seed, t.bots))}
	t.mu.Unlock()
	b, err := bot.New[observation, intent, facts](options, m)
	if err != nil {
		return nil, err
	}
	m.core = b.Core
	return &Bot{Core: b.Core, team: t, tick: b.Act}, nil
}

// Act plays one tick.
func (b *Bot) Act(o *tremulous.Observation, in *tremulous.Intent) {
	b.team.mu.Lock()
	defer b.team.mu.Unlock()
	b.tick(o, in)
}

func (t *Team) board(match int64) *intel.Board {
	if t.previous != nil && t.previous.Match == match {
		return t.previous
	}
	if t.current == nil || t.current.Match != match {
		t.previous, t.current = t.current, intel.New(match)
	}
	return t.current
}
