package main

import (
	"cmp"
	"context"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/daemon"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/reload"
	"example.com/botd/internal/yamlfile"
)

// serverFlags describe one server on the command line, in place of a roster.
type serverFlags struct {
	set                   *pflag.FlagSet
	url, name, secretFile string
	count                 int
	options               optionFlags
}

func (a *app) runCommand() *cobra.Command {
	var service service
	var server serverFlags
	cmd := &cobra.Command{
		Use:   "run {ROSTER.yaml | --server URL CHARACTER...}",
		Short: "Keep bots playing on real servers",
		Long: "Keep bots playing on real servers: ws://HOST:PORT for Tank Royale, tremulous://HOST:PORT for Tremulous.\n" +
			"They reconnect by themselves, and a saved personality, chart or roster takes effect between two ticks.",
		Example: `  botd run --server ws://127.0.0.1:7654 my-bot.yaml
  botd run --server tremulous://127.0.0.1:30720 --maps ./base --count 3 soldier engineer
  botd run roster.yaml --http 9090`,
		Args: needs("a roster, or --server and a character", 1, -1),
	}
	server.register(cmd)
	service.register(cmd)
	a.setFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := server.source(args)
		if err != nil {
			return err
		}
		source.Dirs, source.Sets = a.dirs, a.sets
		if err := service.prepare(a); err != nil {
			return err
		}
		return keepPlaying(cmd, &service, source)
	}
	return cmd
}

func keepPlaying(cmd *cobra.Command, s *service, source daemon.Source) error {
	// The heap is mostly what bots have learned, and ticks make little garbage, so Go's habit of leaving as much again is waste.
	if os.Getenv("GOGC") == "" {
		defer debug.SetGCPercent(debug.SetGCPercent(20))
	}
	d := daemon.New(daemon.Config{Log: s.log, Metrics: s.metrics})
	watcher := reload.New(d.Loader(source), source.Dirs, s.log, s.metrics)
	first := watcher.First()
	if first.Err != nil {
		return first.Err
	}
	hopeless := d.Hopeless()
	if source.Roster != "" { // which can be mended while it runs
		hopeless = nil
	}
	return s.run(cmd, duty{
		watcher: watcher, first: first, ready: d.Ready,
		record: func(rec *recording.Recording) {
			d.Watch, d.Left = func(server string) func(*bot.Core) { return rec.Watch(server, catalog.Painter) }, rec.Leave
		},
		work: func(ctx context.Context) error {
			defer d.Close()
			select {
			case <-ctx.Done():
				return nil
			case err := <-hopeless:
				return err
			}
		},
	})
}

func (f *serverFlags) register(cmd *cobra.Command) {
	f.set = pflag.NewFlagSet("server", pflag.ContinueOnError)
	f.set.StringVar(&f.url, "server", "", "join the server at `URL`, in place of a roster")
	f.set.StringVar(&f.name, "name", "", "the bots' `NAME` in the game (default: the character's)")
	f.set.IntVar(&f.count, "count", 1, "bots of each character")
	f.set.StringVar(&f.secretFile, "secret-file", "", "the server's password is in `FILE` (default: $BOTD_SECRET)")
	for _, link := range catalog.Links() {
		f.options.register(f.set, link.Game, link.Options)
	}
	cmd.Flags().AddFlagSet(f.set)
}

// source tells a roster from characters, which join --server or else the server that a game's launcher names.
func (f *serverFlags) source(args []string) (daemon.Source, error) {
	source := daemon.Source{Links: catalog.Links()}
	address := f.url
	for _, link := range source.Links {
		address = cmp.Or(address, os.Getenv(link.Launcher.URL))
	}
	kind := kindOf(args[0])
	switch {
	case kind == yamlfile.Roster || kind == "" && address == "":
		source.Roster = args[0]
		return source, f.refuseWithRoster(args)
	case address == "":
		return source, usagef("%s is not a roster; to run a character, give --server URL", args[0])
	}
	booking, err := f.booking(source.Links, address, args)
	source.Bookings = []daemon.Booking{booking}
	return source, err
}

// kindOf is empty for a file that cannot be read, and Personality for a name.
func kindOf(ref string) yamlfile.Kind {
	if !yamlfile.IsPath(ref) {
		return yamlfile.Personality
	}
	file, err := yamlfile.Read(ref)
	if err != nil || file.Kind() == yamlfile.Personality && file.Root.Get("chart") == nil && file.Root.Get("extends") == nil {
		return ""
	}
	return file.Kind()
}

func (f *serverFlags) refuseWithRoster(args []string) (err error) {
	if len(args) > 1 {
		return usagef("give one roster, or --server URL and characters")
	}
	f.set.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			err = usagef("--%s does not go with a roster, which says that for each server", flag.Name)
		}
	})
	return err
}

func (f *serverFlags) booking(links []daemon.Link, address string, characters []string) (b daemon.Booking, err error) {
	if b.Link, b.URL, err = daemon.Locate(links, address); err != nil {
		return b, usageError{err}
	}
	if f.count < 1 || f.count > daemon.MaxBots {
		return b, usagef("--count must be from 1 to %d", daemon.MaxBots)
	}
	if b.Options, err = f.options.settle(b.Link.Game, b.Link.Options); err != nil {
		return b, err
	}
	if b.Secret, err = secretFrom(f.secretFile, "BOTD_SECRET"); err != nil {
		return b, err
	}
	name, launcher := f.name, b.Link.Launcher
	// What a launcher says of one server is not sent to another.
	if launched := os.Getenv(launcher.URL); launched == "" || launched == address {
		b.Secret = cmp.Or(b.Secret, os.Getenv(launcher.Secret))
		if len(characters) == 1 {
			name = cmp.Or(name, os.Getenv(launcher.Name))
		}
	}
	if err := fsm.CheckLabel("bot", name); name != "" && err != nil {
		return b, usageError{err}
	}
	for _, character := range characters {
		b.Groups = append(b.Groups, daemon.Group{Character: character, Count: f.count, Name: name})
	}
	return b, nil
}
