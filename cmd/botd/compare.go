package main

import (
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/league"
)

func (a *app) compareCommand() *cobra.Command {
	var flags leagueFlags
	cmd := &cobra.Command{
		Use:   "compare A [B] [-- COMMAND...]",
		Short: "Find out whether B is better than A, and what it does differently",
		Long: `Play two personalities on the same seeds. Print the difference with its confidence
interval, the time in each state, what came of each row, and a verdict.

Without --against, those of a duel meet each other. --set changes both; but with one
character, or the same one twice, it makes B.`,
		Example: `  botd compare colosseum/by-the-book warden
  botd compare tremulous/soldier --set rush.threshold=2
  botd compare old.yaml new.yaml --engine classic --against sample.Walls,sample.SpinBot
  botd compare old.yaml new.yaml -- python3 game.py`,
		Args: beforeCommand(needs("two characters, or one and --set", 1, 2)),
	}
	flags.register(a, cmd, "for each personality and opponent")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		refs, _ := splitCommand(cmd, args)
		if len(refs) == 1 && len(a.sets) == 0 {
			return usagef("compare needs two characters, or one and --set")
		}
		library := flags.library(a, refs)
		pair, err := a.load(library, refs[0], refs[len(refs)-1])
		if err != nil {
			return err
		}
		varied := refs[0] == refs[len(refs)-1] && len(a.sets) > 0
		if varied {
			pair[0], _ = library.Load(refs[0]) // it has just been read
		}
		if err := sameGame(pair); err != nil {
			return err
		}
		return flags.measure(a, cmd, library, pair[0], func(setup league.Setup) (leagueResult, error) {
			c, err := league.Compare(cmd.Context(), setup, pair[0], pair[1])
			if err == nil && varied {
				c.A.Name, c.B.Name = pair[0].Name, "changed"
				if sets := strings.Join(a.sets, " "); len(sets) <= 32 {
					c.B.Name = sets
				}
			}
			return c, err
		})
	}
	return cmd
}
