package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"example.com/botd/internal/listen"
	"example.com/botd/internal/metrics"
	"example.com/botd/internal/reload"
)

// service is what run and serve have in common: a token, live reload, and health and metrics over HTTP.
type service struct {
	address, tokenFile string // flags

	token   string
	log     hclog.Logger
	metrics *metrics.Set
	pages   *http.ServeMux
}

func (s *service) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.address, "http", "", "serve /healthz, /readyz and /metrics on `ADDRESS`: a port of loopback, or HOST:PORT")
	cmd.Flags().StringVar(&s.tokenFile, "token-file", "", "ask every client for the token in `FILE` (default: $BOTD_TOKEN); needed off loopback")
}

func (s *service) prepare(log hclog.Logger) (err error) {
	// Losing the reader of the log is no reason to drop the bots.
	signal.Ignore(syscall.SIGPIPE)
	s.log, s.metrics, s.pages = log, metrics.New(), http.NewServeMux()
	s.token, err = secretFrom(s.tokenFile, "BOTD_TOKEN")
	return err
}

// secretFrom reads a file if one is named, and else an environment variable.
func secretFrom(file, variable string) (string, error) {
	if file != "" {
		return listen.ReadSecret(file)
	}
	return os.Getenv(variable), nil
}

func (s *service) listen(address string) (net.Listener, error) {
	listener, err := listen.Open(address, s.token)
	if errors.Is(err, listen.ErrNeedsToken) {
		return nil, usagef("%w; set BOTD_TOKEN or give --token-file", err)
	}
	return listener, err
}

// run commits the first reading of the files, and keeps the service going until work returns.
func (s *service) run(ctx context.Context, watcher *reload.Watcher, first reload.Outcome, ready func() error, work func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	if s.address != "" {
		listener, err := s.listen(s.address)
		if err != nil {
			return err
		}
		s.pages.Handle("GET /metrics", s.metrics)
		s.pages.Handle("GET /healthz", probe(func() error { return nil }))
		s.pages.Handle("GET /readyz", probe(ready))
		s.log.Info("serving health and metrics", "url", "http://"+listener.Addr().String())
		group.Go(func() error { return listen.ServeHTTP(ctx, listener, s.token, s.pages) })
	}
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	first.Commit()
	group.Go(func() error { return watcher.Run(ctx, hangups) })
	group.Go(func() error {
		defer stop()
		return work(ctx)
	})
	return group.Wait()
}

func probe(check func() error) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := check(); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	}
}
