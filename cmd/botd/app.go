package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/hashicorp/go-hclog"
	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// app is what the commands share: their streams and the flags that mean the same everywhere.
type app struct {
	in       io.Reader
	out      *checkedWriter // results
	messages io.Writer      // logs and progress

	json     bool
	dirs     []string
	sets     []string
	logLevel logLevel
	logJSON  bool

	started bool // the command line was understood
}

// errReported is a failure whose details the command has printed.
var errReported = errors.New("failed")

// usageError is a wrong command line, which exits with status 2.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// checkedWriter keeps the first error, so that a full disk fails the command whoever was writing.
type checkedWriter struct {
	io.Writer
	once sync.Once
	err  error
}

func (w *checkedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if err != nil {
		w.once.Do(func() { w.err = err })
	}
	return n, err
}

func (a *app) commonFlags(root *cobra.Command) {
	a.logLevel = logLevel(hclog.Info)
	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print the result as JSON")
	flags.StringArrayVar(&a.dirs, "characters", nil, "know the personalities in `DIR` by name")
	flags.Var(&a.logLevel, "log-level", "trace, debug, info, warn, error or off")
	flags.BoolVar(&a.logJSON, "log-json", false, "log as JSON lines")
	_ = root.MarkPersistentFlagDirname("characters") // the flag exists
}

// setFlag gives a command --set, which [app.load] applies.
func (a *app) setFlag(cmd *cobra.Command) {
	cmd.Flags().Var((*assignments)(&a.sets), "set", "override a parameter for this run; repeatable")
}

// assignments is a repeatable KEY=VALUE flag.
type assignments []string

func (s *assignments) String() string { return strings.Join(*s, " ") }

func (*assignments) Type() string { return "KEY=VALUE" }

func (s *assignments) Set(text string) error {
	if key, _, found := strings.Cut(text, "="); !found || key == "" {
		return errors.New("expected KEY=VALUE")
	}
	*s = append(*s, text)
	return nil
}

type logLevel hclog.Level

func (l *logLevel) String() string { return hclog.Level(*l).String() }

func (*logLevel) Type() string { return "LEVEL" }

func (l *logLevel) Set(text string) error {
	if *l = logLevel(hclog.LevelFromString(text)); hclog.Level(*l) == hclog.NoLevel {
		return fsm.Unknown("level", text, strings.Fields("trace debug info warn error off"))
	}
	return nil
}

func (a *app) logger() hclog.Logger {
	return hclog.New(&hclog.LoggerOptions{Level: hclog.Level(a.logLevel), Output: a.messages, JSONFormat: a.logJSON})
}

// library looks a bare name up in game first, which may be empty.
func (a *app) library(game string) *personality.Library {
	return &personality.Library{Dirs: a.dirs, Game: game}
}

// load reads the named personalities, with --set applied to each.
func (a *app) load(library *personality.Library, refs ...string) ([]*personality.Personality, error) {
	loaded := make([]*personality.Personality, len(refs))
	for i, ref := range refs {
		p, err := library.Load(ref)
		if err != nil {
			return nil, err
		}
		if loaded[i], err = p.With(a.sets...); err != nil {
			return nil, usagef("--set: %w", err)
		}
	}
	return loaded, nil
}

// loadOne is load for a command that takes one character of any game.
func (a *app) loadOne(ref string) (*personality.Personality, error) {
	loaded, err := a.load(a.library(""), ref)
	if err != nil {
		return nil, err
	}
	return loaded[0], nil
}

func (a *app) printJSON(result any) error {
	encoder := json.NewEncoder(a.out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// table aligns the tab-separated lines written to it, once flushed.
func (a *app) table() *tabwriter.Writer { return tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0) }

// needs accepts from least to most arguments (-1 for any number), and says what is missing.
func needs(what string, least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		case most >= 0 && len(args) > most:
			return fmt.Errorf("unexpected argument %q; usage: botd %s", args[most], cmd.Use)
		}
		return nil
	}
}
