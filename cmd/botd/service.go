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
	"example.com/botd/internal/recording"
	"example.com/botd/internal/reload"
	"example.com/botd/internal/web"
)

// service is what run and serve have in common: a token, live reload, recording, and health and metrics over HTTP.
type service struct {
	address, tokenFile string // flags
	watch              watchFlags

	app     *app
	token   string
	log     hclog.Logger
	metrics *metrics.Set
}

// duty is the part of a service that is run's or serve's own.
type duty struct {
	watcher *reload.Watcher
	first   reload.Outcome
	record  func(*recording.Recording) // called before there is any bot, if a flag asks for it
	ready   func() error
	work    func(context.Context) error // leaves no bot running
}

func (s *service) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.address, "http", "", "serve /healthz, /readyz and /metrics on `ADDRESS`: a port of loopback, or HOST:PORT")
	cmd.Flags().StringVar(&s.tokenFile, "token-file", "", "ask every client for the token in `FILE` (default: $BOTD_TOKEN); needed off loopback")
	s.watch.register(cmd, true)
}

func (s *service) prepare(a *app) (err error) {
	// Losing the reader of the log is no reason to drop the bots.
	signal.Ignore(syscall.SIGPIPE)
	a.logJSON = a.logJSON || a.json // the log is all that a service prints
	s.app, s.log, s.metrics = a, a.logger(), metrics.New()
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

// run commits the first reading of the files, and keeps the service going until its work is done.
func (s *service) run(cmd *cobra.Command, d duty) (err error) {
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	var listener net.Listener
	if s.address != "" {
		if listener, err = s.listen(s.address); err != nil {
			return err
		}
		defer listener.Close()
	}
	// Last of what can fail, since it replaces an earlier recording.
	rec, finish, err := s.watch.start(s.app, cmd.CommandPath(), s.token)
	if err != nil {
		return err
	}
	if rec != nil {
		d.record(rec)
	}
	d.first.Commit()
	ctx, stop := context.WithCancel(cmd.Context())
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	if listener != nil {
		s.log.Info("serving health and metrics", "url", "http://"+listener.Addr().String())
		group.Go(func() error { return listen.ServeHTTP(ctx, listener, s.token, s.pages(d.ready, rec)) })
	}
	group.Go(func() error {
		d.watcher.Run(ctx, hangups)
		return nil
	})
	group.Go(func() error {
		defer stop()
		return d.work(ctx)
	})
	return errors.Join(group.Wait(), finish())
}

func (s *service) pages(ready func() error, rec *recording.Recording) http.Handler {
	pages := http.NewServeMux()
	pages.Handle("GET /metrics", s.metrics)
	pages.Handle("GET /healthz", probe(func() error { return nil }))
	pages.Handle("GET /readyz", probe(ready))
	if s.watch.shown() {
		pages.Handle("GET /", web.Page{Recording: rec, Follow: true, Characters: s.app.dirs}.Handler())
	}
	return pages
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
