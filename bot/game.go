package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// Game plays matches. Play may be called from several goroutines at once, and gives
// the same result for the same match unless it leans on an outside engine.
type Game interface {
	Info() Info
	Play(context.Context, Match) (Result, error)
}

// Host is a [Game] that has opponents of its own, which are not personalities.
type Host interface {
	Hosts(opponent string, options map[string]string) bool
}

// Info describes a game.
type Info struct {
	Name      string
	Summary   string
	Charts    []string // the players' chart, then the opponents' if that is another
	Character string   // the default player
	Against   []string // the default opponents of a lone player
	Rounds    int      // the default
	Duel      bool     // a player can also be an opponent
	Options   []Option
}

// Option is a setting of one game's matches, and so a flag of the commands that play them.
type Option struct {
	Name    string
	Default string
	Doc     string
	Of      []string // the values allowed; empty for any
	Switch  bool     // it is "true" or "false"
}

// Match is what to play.
type Match struct {
	Seed    uint64
	Rounds  int
	Players []*personality.Personality
	Against []Opponent
	Options map[string]string
	Watch   func(*Core) // goes into each bot's [Options]; may be nil
	Log     hclog.Logger
}

// Opponent is a personality or, without one, something that a [Host] knows by name.
type Opponent struct {
	Name        string
	Personality *personality.Personality
}

// Opponents finds the named opponents of a match with the given options.
func Opponents(game Game, library *personality.Library, names []string, options map[string]string) ([]Opponent, error) {
	opponents := make([]Opponent, len(names))
	for i, name := range names {
		opponents[i].Name = name
		if host, ok := game.(Host); ok && host.Hosts(name, options) {
			continue
		}
		p, err := library.Load(name)
		if err != nil {
			return nil, err
		}
		opponents[i] = Opponent{Name: p.Name, Personality: p}
	}
	return opponents, nil
}

// Settle checks options against those declared, and returns them with the defaults added.
func Settle(declared []Option, given map[string]string) (map[string]string, error) {
	options := make(map[string]string, len(declared))
	for _, option := range declared {
		value := cmp.Or(given[option.Name], option.Default)
		if option.Switch {
			option.Of, value = []string{"false", "true"}, cmp.Or(value, "false")
		}
		if i := fsm.IndexOf(option.Of, value); i >= 0 {
			value = option.Of[i]
		} else if len(option.Of) > 0 && value != "" {
			return nil, fsm.Unknown(option.Name, value, option.Of)
		}
		options[option.Name] = value
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if _, known := options[name]; !known {
			return nil, fsm.Unknown("option", name, slices.Sorted(maps.Keys(options)))
		}
	}
	return options, nil
}

// Play checks a match, fills in its rounds, options and log where they are left out,
// and plays it. It fails if a bot did; see [Core.Err].
func Play(ctx context.Context, game Game, match Match) (result Result, err error) {
	info := game.Info()
	if err := info.admit(match); err != nil {
		return Result{}, err
	}
	if match.Options, err = Settle(info.Options, match.Options); err != nil {
		return Result{}, err
	}
	match.Rounds = cmp.Or(match.Rounds, info.Rounds, 1)
	if match.Log == nil {
		match.Log = hclog.NewNullLogger()
	}
	var mu sync.Mutex
	var bots []*Core
	watch := match.Watch
	match.Watch = func(c *Core) {
		mu.Lock()
		defer mu.Unlock()
		if bots = append(bots, c); watch != nil {
			watch(c)
		}
	}
	if result, err = game.Play(ctx, match); err != nil {
		return Result{}, err
	}
	result.Game, result.Seed = info.Name, match.Seed
	for _, c := range bots {
		err = cmp.Or(err, c.Err())
	}
	return result, err
}

func (info Info) admit(match Match) error {
	if len(match.Players) == 0 || match.Rounds < 0 {
		return errors.New("a match needs a player and at least one round")
	}
	if len(info.Charts) == 0 {
		return nil
	}
	for _, p := range match.Players {
		if err := Fits(p, info.Charts[0]); err != nil {
			return fmt.Errorf("as a player of %s: %w", info.Name, err)
		}
	}
	for _, opponent := range match.Against {
		if opponent.Personality == nil {
			continue
		}
		if err := Fits(opponent.Personality, info.Charts[len(info.Charts)-1]); err != nil {
			return fmt.Errorf("as an opponent in %s: %w", info.Name, err)
		}
	}
	return nil
}

// Fits returns an error unless a personality's chart is the named one or extends it.
func Fits(p *personality.Personality, chart string) error {
	own := p.Machine.Chart()
	if fsm.IndexOf([]string{own.Name, own.Base}, chart) < 0 {
		return fmt.Errorf("%s has the chart %s, but %s or one that extends it is needed", p.ID, own.Name, chart)
	}
	return nil
}
