package main

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/league"
)

func (a *app) tuneCommand() *cobra.Command {
	var flags leagueFlags
	var tuning league.Tuning
	cmd := &cobra.Command{
		Use:   "tune CHARACTER [-- COMMAND...]",
		Short: "Search for better values of a personality's parameters",
		Long: `Search by CMA-ES within each parameter's range, confirm the winner on fresh seeds,
and write a personality that extends the original.

The same command resumes a run that was stopped or killed. With more --generations it
carries a finished one further.`,
		Example: `  botd tune tremulous/soldier --param 'rush.*'
  botd tune my-bot.yaml --param 'ram.*' --engine classic --against sample.Walls
  botd tune my-bot.yaml --param chase.courage=0:10 -- python3 game.py`,
		Args: beforeCommand(needs("a character", 1, 1)),
	}
	flags.register(a, cmd, "for each opponent, to confirm the winner")
	f := cmd.Flags()
	f.StringSliceVar(&tuning.Params, "param", nil, "a `PATTERN` such as 'rush.*', or NAME=LOW:HIGH; repeatable (default: every number and switch)")
	f.IntVar(&tuning.Generations, "generations", league.DefaultGenerations, "of the search")
	f.IntVar(&tuning.Population, "population", 0, "candidates in a generation (default: 8 or more, by the number of parameters)")
	f.IntVar(&tuning.Trials, "trials", league.DefaultTrials, "matches for each candidate and opponent")
	f.Float64Var(&tuning.Step, "step", league.DefaultStep, "how far the first candidates stray, as a share of each range")
	f.StringVarP(&tuning.Out, "out", "o", "", "the `FILE` to write (default: NAME-tuned.yaml)")
	f.StringVar(&tuning.Checkpoint, "checkpoint", "", "the `FILE` that keeps the run (default: that of --out, with .checkpoint added)")
	f.BoolVar(&tuning.Force, "force", false, "start again: discard the checkpoint, and replace what an earlier run wrote")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := cmp.Or(refuseZero(cmd, "generations", "population", "trials", "step"), tuning.Validate()); err != nil {
			return usageError{err}
		}
		tuning.Character, tuning.Sets, tuning.Library = args[0], a.sets, flags.library(a, args[:1])
		loaded, err := a.load(tuning.Library, args[0])
		if err != nil {
			return err
		}
		for i, pattern := range tuning.Params {
			tuning.Params[i] = strings.Trim(pattern, " '") // cmd.exe leaves single quotes in
		}
		err = flags.measure(a, cmd, tuning.Library, loaded[0], func(setup league.Setup) (leagueResult, error) {
			return league.Tune(cmd.Context(), setup, tuning)
		})
		if errors.Is(err, context.Canceled) {
			a.logger().Info("to resume, give the same command again, without --force")
		}
		return err
	}
	return cmd
}
