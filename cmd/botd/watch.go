package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/cli/browser"
	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/botd/internal/listen"
	"example.com/botd/internal/recording"
	"example.com/botd/internal/web"
)

const defaultRecordLimit = 500 * humanize.MByte

// watchFlags are the flags that record bots, and that show them live.
type watchFlags struct {
	path    string
	limit   byteSize
	watch   bool
	address string
	endless bool // the bots play in real time, for as long as the command runs
}

func (w *watchFlags) register(cmd *cobra.Command, endless bool) {
	flags := cmd.Flags()
	flags.StringVar(&w.path, "record", "", "record every tick in `FILE`, for botd view and botd explain")
	flags.BoolVar(&w.watch, "watch", false, "show the bots on a page in the browser")
	flags.StringVar(&w.address, "watch-address", "", "serve that page on `ADDRESS`: a port of loopback, or HOST:PORT (default: a free port)")
	if w.endless = endless; endless {
		w.limit = defaultRecordLimit
		flags.Var(&w.limit, "record-limit", "the most that FILE and its earlier half, FILE.1, take together")
	}
}

func (w *watchFlags) shown() bool { return w.watch || w.address != "" }

// start returns a nil recording if no flag asks for one. finish completes the file and stops the page.
func (w *watchFlags) start(a *app, title, token string) (rec *recording.Recording, finish func() error, err error) {
	if w.path == "" && !w.shown() {
		return nil, func() error { return nil }, nil
	}
	if strings.HasPrefix(w.path, "-") {
		return nil, nil, usagef("--record needs the name of a file, not %q", w.path)
	}
	options := recording.Options{Title: title, Path: w.path, Limit: int64(w.limit)}
	if w.endless {
		options.Log = a.logger()
	}
	if w.shown() {
		options.Memory = recording.LiveMemory
	}
	if rec, err = recording.Start(options); err != nil {
		return nil, nil, err
	}
	stopPage := func() error { return nil }
	if w.shown() {
		if stopPage, err = a.showPage(web.Page{Recording: rec, Follow: w.endless}, w.address, token); err != nil {
			return nil, nil, errors.Join(err, rec.Close(""))
		}
	}
	return rec, func() error { return errors.Join(rec.Close(""), stopPage()) }, nil
}

// showPage serves a page until stop is called. With no address given, a person at a terminal has it opened for them.
func (a *app) showPage(page web.Page, address, token string) (stop func() error, err error) {
	listener, err := listen.Open(cmp.Or(address, "0"), token)
	if errors.Is(err, listen.ErrNeedsToken) {
		return nil, usagef("%w; set BOTD_TOKEN", err)
	} else if err != nil {
		return nil, err
	}
	url, hint := "http://"+listener.Addr().String()+"/", ""
	if token != "" {
		hint = " (add ?token= and the token)"
	}
	if page.Follow {
		a.logger().Info("serving the live page"+hint, "url", url)
	} else {
		fmt.Fprintf(a.messages, "Watch at %s%s until Ctrl-C.\n", url, hint)
	}
	if file, ok := a.messages.(*os.File); ok && term.IsTerminal(int(file.Fd())) && address == "" && token == "" {
		browser.Stdout, browser.Stderr = nil, nil
		go func() { _ = browser.OpenURL(url) }() // without a browser, the address above serves
	}
	page.Characters = a.dirs
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- listen.ServeHTTP(ctx, listener, token, page.Handler()) }()
	return func() error {
		cancel()
		return <-served
	}, nil
}

// byteSize is a flag such as 200MB.
type byteSize int64

func (s *byteSize) String() string { return humanize.Bytes(uint64(*s)) }

func (*byteSize) Type() string { return "SIZE" }

func (s *byteSize) Set(text string) error {
	size, err := humanize.ParseBytes(text)
	// The library drops a comma, which some write for a decimal point.
	if err != nil || strings.Contains(text, ",") || size < recording.MinLimit || size > math.MaxInt64 {
		return errors.New("expected a size of 1MB or more, such as 200MB or 2GB")
	}
	*s = byteSize(size)
	return nil
}
