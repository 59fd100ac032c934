// Command botd plays, checks, tests, tunes and runs bots made of a chart and a personality.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
)

// version is set by the release script.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func (a *app) commands() map[string][]*cobra.Command {
	return map[string][]*cobra.Command{
		groupPlay: {
			a.playCommand(),
			a.viewCommand(),
		},
		groupAuthor: {
			a.listCommand(),
			a.newCommand(),
			a.showCommand(),
			a.checkCommand(),
			a.testCommand(),
			a.explainCommand(),
			a.graphCommand(),
			a.schemaCommand(),
		},
		groupServe: {
			a.runCommand(),
			a.serveCommand(),
			a.launcherCommand(),
		},
		groupMeasure: {
			a.compareCommand(),
			a.ladderCommand(),
			a.tuneCommand(),
			a.workerCommand(),
		},
	}
}

const (
	groupPlay    = "Watch bots:"
	groupAuthor  = "Write personalities and charts:"
	groupServe   = "Put bots in a game server:"
	groupMeasure = "Measure and improve them:"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "botd",
		Short:         "Game bots whose behaviour is a state machine and whose character is a YAML file",
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	a.commonFlags(root)
	commands := a.commands()
	for _, group := range []string{groupPlay, groupAuthor, groupServe, groupMeasure} {
		root.AddGroup(&cobra.Group{ID: group, Title: group})
		for _, command := range commands[group] {
			command.GroupID = group
			run := command.RunE
			command.RunE = func(cmd *cobra.Command, args []string) error {
				a.started = true
				return run(cmd, args)
			}
			root.AddCommand(command)
			a.addCompletion(command)
		}
	}
	return root
}

// execute runs a command line, and returns the exit status.
func execute(ctx context.Context, args []string, in io.Reader, out, messages io.Writer) int {
	a := &app{in: in, out: &checkedWriter{Writer: out}, messages: messages}
	root := a.rootCommand()
	root.SetArgs(args)
	root.SetOut(a.out)
	root.SetErr(messages)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		a.started, err = true, a.out.err
	}
	var located fsm.Errors
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
	case !a.started || errors.As(err, &usageError{}):
		fmt.Fprintf(messages, "botd: %v\nSee \"%s --help\".\n", err, command.CommandPath())
		return 2
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(messages, "botd: interrupted")
	case errors.As(err, &located) && located[0].At.Line > 0 && err.Error() == located.Error():
		fmt.Fprintln(messages, err) // each line starts with its place, for editors to jump to
	default:
		fmt.Fprintln(messages, "botd:", err)
	}
	return 1
}

// buildVersion tells builds apart, down to the commit where that is known.
func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
