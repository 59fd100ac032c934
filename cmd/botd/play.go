package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
)

func (a *app) playCommand() *cobra.Command {
	var flags matchFlags
	var watching watchFlags
	var timeline report.Timeline
	cmd := &cobra.Command{
		Use:   "play GAME [CHARACTER...]",
		Short: "Play a match in a built-in arena",
		Long: "Play a match of " + strings.Join(catalog.Names(), ", ") + " and print why the bots did what they did.\n" +
			"In a built-in arena the same arguments always print the same bytes.",
		Example: `  botd play tremulous --watch
  botd play robocode my-bot.yaml --against rammer --rounds 35
  botd play colosseum --against synchronized_ring --rounds 1000`,
		Args: needs("a game: "+strings.Join(catalog.Names(), ", "), 1, -1),
	}
	flags.register(cmd)
	watching.register(cmd, false)
	a.setFlag(cmd)
	cmd.Flags().BoolVar(&timeline.All, "moves", false, "list every change of state, not just the first by each row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, match, err := a.arrange(&flags, args[0], args[1:])
		if err != nil {
			return err
		}
		rec, finish, err := watching.start(a, fmt.Sprintf("%s, seed %d", game.Info().Name, match.Seed), os.Getenv("BOTD_TOKEN"))
		if err != nil {
			return err
		}
		match.Watch = func(c *bot.Core) {
			if !a.json {
				timeline.Watch(c)
			}
			if rec != nil {
				rec.Watch("", catalog.Painter)(c)
			}
		}
		result, err := bot.Play(cmd.Context(), game, match)
		if err == nil {
			err = a.printMatch(&timeline, result)
		}
		if err == nil && rec != nil && rec.Close(result.Outcome) == nil && watching.shown() {
			<-cmd.Context().Done()
		}
		return errors.Join(err, finish())
	}
	return cmd
}

func (a *app) printMatch(timeline *report.Timeline, result bot.Result) error {
	if a.json {
		return a.printJSON(result)
	}
	table := a.table()
	timeline.Write(table)
	report.Match(table, result)
	return table.Flush()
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
