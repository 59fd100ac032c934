package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/personality"
)

// matchFlags are the flags of every command that plays matches.
type matchFlags struct {
	seed    uint64
	rounds  int
	against []string
	options optionFlags
}

func (m *matchFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Uint64Var(&m.seed, "seed", 1, "the seed of every die")
	flags.IntVar(&m.rounds, "rounds", 0, "rounds in a match (default: the game's own)")
	flags.StringSliceVar(&m.against, "against", nil, "an `OPPONENT`, or several with commas (default: the game's own)")
	for _, game := range catalog.Games() {
		m.options.register(flags, game.Info().Name, game.Info().Options)
	}
}

// match makes a match of the flags. A lone player with no --against meets the game's default opponents.
func (m *matchFlags) match(a *app, game bot.Game, library *personality.Library, players []*personality.Personality) (bot.Match, error) {
	info := game.Info()
	if m.rounds < 0 || m.rounds == 0 && m.options.flags != nil && m.options.flags.Changed("rounds") {
		return bot.Match{}, usagef("--rounds must be 1 or more")
	}
	options, err := m.options.settle(info.Name, info.Options)
	if err != nil {
		return bot.Match{}, err
	}
	names := m.against
	if len(names) == 0 && (len(players) < 2 || !info.Duel) {
		names = info.Against
	}
	against, err := bot.Opponents(game, library, names, options)
	return bot.Match{Seed: m.seed, Rounds: m.rounds, Players: players, Against: against, Options: options, Log: a.logger()}, err
}

// optionFlags makes flags of the options that games or links declare.
type optionFlags struct {
	flags *pflag.FlagSet
	names []string
}

func (o *optionFlags) register(flags *pflag.FlagSet, game string, options []bot.Option) {
	o.flags = flags
	for _, option := range options {
		usage := game + ": " + option.Doc
		if len(option.Of) > 0 {
			usage += " (" + strings.Join(option.Of, ", ") + ")"
		}
		if option.Default != "" && !option.Switch {
			usage += "; default " + option.Default
		}
		switch shared := flags.Lookup(option.Name); {
		case shared != nil:
			shared.Usage += "\n" + usage
			continue
		case option.Switch:
			flags.Bool(option.Name, false, usage)
		default:
			flags.String(option.Name, "", usage)
		}
		o.names = append(o.names, option.Name)
	}
}

// settle returns one game's options, and refuses a flag that belongs to another.
func (o *optionFlags) settle(game string, declared []bot.Option) (map[string]string, error) {
	given := map[string]string{}
	for _, name := range o.names {
		if !o.flags.Changed(name) {
			continue
		}
		if !slices.ContainsFunc(declared, func(option bot.Option) bool { return option.Name == name }) {
			return nil, usagef("%s has no --%s", game, name)
		}
		given[name] = o.flags.Lookup(name).Value.String()
	}
	options, err := bot.Settle(declared, given)
	if err != nil {
		return nil, usageError{err}
	}
	return options, nil
}
