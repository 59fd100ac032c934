package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/league"
	"example.com/botd/personality"
)

func (a *app) ladderCommand() *cobra.Command {
	var flags leagueFlags
	var csv bool
	cmd := &cobra.Command{
		Use:   "ladder DIR|GAME|CHARACTER... [-- COMMAND...]",
		Short: "Rank personalities in a round robin",
		Long: `Rate the personalities of a folder, a game's shipped characters, or those named.
The ratings are fitted to all results at once, so the order of matches cannot matter.

In a duel every pair meets from both sides. In other games, or with --against, all meet
the same opponents on the same seeds, and on each seed the better score wins.`,
		Example: `  botd ladder bots
  botd ladder colosseum --against synchronized_ring --csv
  botd ladder bots robocode/by-the-book --matches 20`,
		Args: beforeCommand(needs("a folder, a game or some characters", 1, -1)),
	}
	flags.register(a, cmd, "for each personality and opponent")
	cmd.Flags().BoolVar(&csv, "csv", false, "print the result as CSV")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if csv && a.json {
			return usagef("choose --csv or --json")
		}
		refs, _ := splitCommand(cmd, args)
		library, entrants, err := a.entrants(&flags, refs)
		if err != nil {
			return err
		}
		return flags.measure(a, cmd, library, entrants[0], func(setup league.Setup) (leagueResult, error) {
			ladder, err := league.Rank(cmd.Context(), setup, entrants...)
			if csv {
				return csvLadder{ladder}, err
			}
			return ladder, err
		})
	}
	return cmd
}

type csvLadder struct{ ladder *league.Ladder }

func (c csvLadder) Write(w io.Writer) error { return c.ladder.WriteCSV(w) }

// entrants reads the players in the named folders and games, and the named characters.
func (a *app) entrants(flags *leagueFlags, args []string) (*personality.Library, []*personality.Personality, error) {
	var found, named []string
	for _, arg := range args {
		if info, err := os.Stat(arg); err == nil && info.IsDir() {
			paths, err := personalitiesIn(arg)
			if err != nil {
				return nil, nil, err
			}
			a.dirs, found = append(a.dirs, arg), append(found, paths...)
		} else if game, err := catalog.Game(arg); err == nil {
			found = append(found, shippedFor(game)...)
		} else {
			named = append(named, arg)
		}
	}
	chosen := flags.game
	library := flags.library(a, slices.Concat(found, named))
	var entrants []*personality.Personality
	var problems []error
	for i, ref := range slices.Concat(found, named) {
		p, err := library.Load(ref)
		if err == nil && i < len(found) && !isPlayer(p, chosen) {
			continue
		}
		loaded, err := a.load(library, ref)
		if errors.Is(err, personality.ErrUnknown) {
			err = fmt.Errorf("no folder or game is called %.80q; %w", ref, err)
		}
		if err != nil {
			problems = append(problems, err)
		}
		entrants = append(entrants, loaded...)
	}
	if len(problems) == 0 && len(entrants) < 2 {
		return nil, nil, fmt.Errorf("a ladder needs two or more personalities; found %d", len(entrants))
	}
	if err := sameGame(entrants); err != nil {
		problems = append(problems, fmt.Errorf("%w; choose one with --game", err))
	}
	return library, entrants, errors.Join(problems...)
}

// personalitiesIn includes the files that cannot be read, so that loading them says why.
func personalitiesIn(dir string) ([]string, error) {
	paths, err := yamlfile.Find(dir)
	return slices.DeleteFunc(paths, func(path string) bool {
		file, err := yamlfile.Read(path)
		return err == nil && file.Kind() != yamlfile.Personality
	}), err
}

func shippedFor(game bot.Game) (ids []string) {
	all, _ := new(personality.Library).All() // the shipped characters are sound
	for _, p := range all {
		if p.Game() == game.Info().Name {
			ids = append(ids, p.ID)
		}
	}
	return ids
}

// isPlayer leaves out those of another game than the one chosen, if any, and those that can only be opponents.
func isPlayer(p *personality.Personality, chosen string) bool {
	if chosen != "" && fsm.Fold(p.Game()) != fsm.Fold(chosen) {
		return false
	}
	game, err := catalog.Game(p.Game())
	return err != nil || bot.Fits(p, game.Info().Charts[0]) == nil
}
