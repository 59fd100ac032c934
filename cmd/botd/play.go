package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
)

func (a *app) playCommand() *cobra.Command {
	var flags matchFlags
	var timeline report.Timeline
	cmd := &cobra.Command{
		Use:   "play GAME [CHARACTER...]",
		Short: "Play a match in a built-in arena",
		Long: "Play a match of " + strings.Join(catalog.Names(), ", ") + " and print why the bots did what they did.\n" +
			"In a built-in arena the same arguments always print the same bytes.",
		Example: `  botd play tremulous
  botd play robocode my-bot.yaml --against rammer --rounds 35
  botd play colosseum --against synchronized_ring --rounds 1000`,
		Args: needs("a game: "+strings.Join(catalog.Names(), ", "), 1, -1),
	}
	flags.register(cmd)
	a.setFlag(cmd)
	cmd.Flags().BoolVar(&timeline.All, "moves", false, "list every change of state, not just the first by each row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, match, err := a.arrange(&flags, args[0], args[1:])
		if err != nil {
			return err
		}
		if !a.json {
			match.Watch = timeline.Watch
		}
		result, err := bot.Play(cmd.Context(), game, match)
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(result)
		}
		table := a.table()
		timeline.Write(table)
		report.Match(table, result)
		return table.Flush()
	}
	return cmd
}

func (a *app) arrange(flags *matchFlags, name string, refs []string) (bot.Game, bot.Match, error) {
	game, err := catalog.Game(name)
	if err != nil {
		return nil, bot.Match{}, usageError{err}
	}
	if len(refs) == 0 {
		refs = []string{game.Info().Character}
	}
	library := a.library(game.Info().Name)
	players, err := a.load(library, refs...)
	if err != nil {
		return nil, bot.Match{}, err
	}
	match, err := flags.match(a, game, library, players)
	return game, match, err
}
