package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
	"example.com/botd/league"
	"example.com/botd/personality"
)

const ownGameHelp = `
For a game of your own, end the line with -- and a command. It is run once for each
match, reads the match as JSON on its standard input, and prints the score.`

// leagueFlags are the flags of compare, ladder and tune.
type leagueFlags struct {
	matchFlags
	queueFlags
	setup league.Setup
	duel  bool
}

func (l *leagueFlags) register(a *app, cmd *cobra.Command, matches string) {
	l.matchFlags.register(cmd)
	l.queueFlags.register(cmd, "the `GAME` in which to look up names (default: as the names themselves show)")
	a.setFlag(cmd)
	flags := cmd.Flags()
	flags.IntVar(&l.setup.Matches, "matches", league.DefaultMatches, matches)
	flags.Float64Var(&l.setup.Confidence, "confidence", league.DefaultConfidence, "of intervals and verdicts")
	flags.BoolVar(&l.setup.Together, "together", false, "meet all the opponents in one match, not one at a time")
	flags.BoolVar(&l.duel, "duel", false, "the command after -- can set two personalities against each other")
	cmd.Long += "\n" + ownGameHelp
}

// splitCommand parts a command's own arguments from a game's command.
func splitCommand(cmd *cobra.Command, args []string) (own, command []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// beforeCommand checks only the arguments that come before "--".
func beforeCommand(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		own, command := splitCommand(cmd, args)
		if command != nil && len(command) == 0 {
			return errors.New("-- must be followed by a command")
		}
		return check(cmd, own)
	}
}

// refuseZero is for flags whose zero would be taken for their default.
func refuseZero(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag.Changed && (flag.Value.String() == "0" || strings.HasPrefix(flag.Value.String(), "-")) {
			return usagef("--%s must be above 0", name)
		}
	}
	return nil
}

// library takes the game at hand from the first character or opponent whose name leaves no doubt.
func (l *leagueFlags) library(a *app, refs []string) *personality.Library {
	anyGame := a.library("")
	for _, ref := range slices.Concat(refs, l.against) {
		if l.game != "" {
			break
		}
		if p, err := anyGame.Load(ref); err == nil {
			l.game = p.Game()
		}
	}
	return a.library(l.game)
}

// gameOf finds what plays a personality's matches.
func (l *leagueFlags) gameOf(p *personality.Personality, command []string) (bot.Game, error) {
	game, err := catalog.Game(p.Game())
	switch {
	case fsm.Fold(l.game) != fsm.Fold(p.Game()):
		return nil, usagef("%s is not of the game %.80q", p.ID, l.game)
	case command != nil || err != nil && l.url != "":
		return &league.Command{Name: p.Game(), Args: command, Duel: l.duel}, nil
	case err != nil:
		return nil, usagef("%s is not a built-in game; end the line with -- and a command that plays it", p.Game())
	case l.duel:
		return nil, usagef("--duel is for a game's command, which follows --")
	}
	return game, nil
}

// leagueResult is printed as JSON, or for people.
type leagueResult interface{ Write(io.Writer) error }

// measure sets up the game of a personality, and prints what play makes of it.
func (l *leagueFlags) measure(a *app, cmd *cobra.Command, library *personality.Library, p *personality.Personality,
	play func(league.Setup) (leagueResult, error),
) error {
	if err := cmp.Or(refuseZero(cmd, "matches", "confidence", "workers"), l.setup.Validate()); err != nil {
		return usageError{err}
	}
	_, command := splitCommand(cmd, cmd.Flags().Args())
	game, err := l.gameOf(p, command)
	if err != nil {
		return err
	}
	match, err := l.match(a, game, library, nil)
	if err != nil {
		return err
	}
	setup := l.setup
	setup.Game, setup.Seed, setup.Rounds, setup.Options, setup.Log = game, match.Seed, match.Rounds, match.Options, match.Log
	if len(l.against) > 0 { // without any, a duel's personalities meet each other
		setup.Against = match.Against
	}
	setup.Runner = league.Local{Workers: l.workers, Log: setup.Log}
	if cmd.Flags().Changed("nats") {
		q, err := l.open(cmd.Context(), game, setup.Log)
		if err != nil {
			return err
		}
		defer q.Close()
		setup.Runner = q
	}
	defer collectLess()()
	progress := report.NewProgress(a.messages, cmd.Name())
	if setup.Log.IsInfo() && !a.logJSON {
		setup.Progress = progress.Set
	}
	result, err := play(setup)
	progress.Clear()
	switch {
	case err != nil:
		return err
	case a.json:
		return a.printJSON(result)
	}
	return result.Write(a.out)
}

func collectLess() (restore func()) {
	usual := debug.SetGCPercent(league.GCPercent)
	return func() { debug.SetGCPercent(usual) }
}

func sameGame(all []*personality.Personality) error {
	for _, p := range all {
		if p.Game() != all[0].Game() {
			return fmt.Errorf("%s and %s are of different games", all[0].ID, p.ID)
		}
	}
	return nil
}
