package main

import (
	"context"

	"github.com/spf13/cobra"

	"example.com/botd/internal/recording"
	"example.com/botd/internal/reload"
	"example.com/botd/internal/sidecar"
)

func (a *app) serveCommand() *cobra.Command {
	var service service
	var address string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Step bots for a game server in any language, over JSON lines",
		Long: "Answer one JSON object per line, on standard input and output or on a socket.\n" +
			"The ops are spawn, step, explain, params, snapshot, restore and despawn; see docs/sidecar.md.\n" +
			"Your own charts and personalities come from --characters, and take effect when they are saved.",
		Example: `  echo '{"op":"spawn","bot":"b1","character":"tremulous/soldier"}' | botd serve
  botd serve --characters ./bots --listen unix:/tmp/botd.sock
  botd serve --characters ./bots --listen 7700 --http 9090`,
		Args: needs("", 0, 0),
	}
	cmd.Flags().StringVar(&address, "listen", "", "answer on `ADDRESS`: a port of loopback, HOST:PORT or unix:PATH")
	service.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := service.prepare(a); err != nil {
			return err
		}
		return a.serve(cmd, &service, address)
	}
	return cmd
}

func (a *app) serve(cmd *cobra.Command, s *service, address string) error {
	server := sidecar.New(sidecar.Config{Dirs: a.dirs, Token: s.token, Log: s.log, Metrics: s.metrics})
	watcher := reload.New(server.Load, a.dirs, s.log, s.metrics)
	first := watcher.First()
	if first.Commit == nil {
		return first.Err
	}
	reload.LogMistakes(s.log, "cannot be spawned", first.Err)
	work := func(ctx context.Context) error { return server.ServeStream(ctx, a.in, a.out) }
	if address != "" {
		listener, err := s.listen(address)
		if err != nil {
			return err
		}
		defer listener.Close()
		work = func(ctx context.Context) error {
			s.log.Info("listening", "address", listener.Addr().String())
			server.Serve(ctx, listener)
			return nil
		}
	}
	return s.run(cmd, duty{
		watcher: watcher, first: first, work: work, ready: func() error { return nil },
		record: func(rec *recording.Recording) {
			server.Follow = func(connection, bot string) sidecar.Track { return rec.Add(connection, bot) }
		},
	})
}
