package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"strings"

	"github.com/hashicorp/go-hclog"
	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/league"
	"example.com/botd/league/queue"
)

func (a *app) workerCommand() *cobra.Command {
	var flags queueFlags
	cmd := &cobra.Command{
		Use:   "worker --nats URL [--game CHART -- COMMAND...]",
		Short: "Play matches for compare, ladder and tune on other machines",
		Long: `Play the matches that compare, ladder and tune put in a NATS JetStream queue, until
stopped. A worker takes only the jobs of its own build of botd. It plays the built-in
games or, given --game and a command, a game of your own.

Credentials come from NATS_USER and NATS_PASSWORD, or the file that NATS_CREDS names.`,
		Example: `  botd worker --nats nats://127.0.0.1:4222
  botd worker --nats nats://127.0.0.1:4222 --game sentry -- python3 game.py`,
		Args: beforeCommand(needs("", 0, 0)),
	}
	flags.register(cmd, "the `CHART` whose personalities the command after -- plays")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		games := catalog.Games()
		switch _, command := splitCommand(cmd, args); {
		case (command == nil) != (flags.game == ""):
			return usagef("--game and a command after -- go together; without them a worker plays every built-in game")
		case command != nil:
			games = []bot.Game{&league.Command{Name: flags.game, Args: command}}
		}
		if err := refuseZero(cmd, "workers"); err != nil {
			return err
		}
		q, err := flags.open(cmd.Context(), games[0], a.logger())
		if err != nil {
			return err
		}
		defer q.Close()
		defer collectLess()()
		return q.Work(cmd.Context(), flags.workers, games...)
	}
	return cmd
}

// queueFlags say where matches are played.
type queueFlags struct {
	url, game string
	workers   int
}

func (f *queueFlags) register(cmd *cobra.Command, gameUsage string) {
	flags := cmd.Flags()
	flags.StringVar(&f.url, "nats", "", "the `URL` of the NATS server through which matches go to workers")
	flags.StringVar(&f.game, "game", "", gameUsage)
	flags.IntVar(&f.workers, "workers", 0, "matches that this process plays at a time (default: one for each core)")
}

// open joins the queue of a game: the built-in ones share one, and each command has its own.
func (f *queueFlags) open(ctx context.Context, game bot.Game, log hclog.Logger) (*queue.Queue, error) {
	if f.url == "" {
		return nil, usagef("--nats needs a URL, such as nats://127.0.0.1:4222")
	}
	build, err := exactBuild()
	if err != nil {
		return nil, err
	}
	config := queue.Config{URL: f.url, Build: build, Name: "the built-in games", Log: log}
	if command, ok := game.(*league.Command); ok {
		config.Name = "the command for " + fsm.Fold(command.Name)
	}
	if user := os.Getenv("NATS_USER"); user != "" {
		config.Options = append(config.Options, nats.UserInfo(user, os.Getenv("NATS_PASSWORD")))
	}
	if path := os.Getenv("NATS_CREDS"); path != "" {
		config.Options = append(config.Options, nats.UserCredentials(path))
	}
	return queue.Open(ctx, config)
}

// exactBuild adds the program's digest to a version that different code could share.
func exactBuild() (string, error) {
	build := buildVersion()
	if build != "" && build != "(devel)" && !strings.HasSuffix(build, "dirty") {
		return build, nil
	}
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	return fmt.Sprintf("%s.%.6x", build, sha256.Sum256(program)), err
}
