package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/daemon"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
	"example.com/botd/transitions/tabletest"
)

func (a *app) checkCommand() *cobra.Command {
	var strict bool
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Validate files, and look for flaws in their transition tables",
		Long: "Validate personalities, charts, table tests and rosters, and analyse each personality and chart for\n" +
			"unreachable states, dead ends, rows that never fire or are shadowed, unused parameters, timers that\n" +
			"keep being reset and cycles that spin. A folder stands for the YAML files in and below it, and a\n" +
			"character's name serves too.",
		Example: "  botd check my-bot.yaml\n  botd check bots --strict",
		Args:    needs("a file, a folder or a character", 1, -1),
	}
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	a.setFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := expand(args)
		if err != nil {
			return err
		}
		if len(paths) == 0 {
			return fmt.Errorf("no YAML file in %s", strings.Join(args, ", "))
		}
		library, checks := a.library(""), report.Checks{OK: true}
		for _, path := range paths {
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			checks.Add(a.check(library, path), strict)
		}
		if a.json {
			err = a.printJSON(checks)
		} else {
			checks.Write(a.out, a.messages)
		}
		if !checks.OK {
			return cmp.Or(err, errReported)
		}
		return err
	}
	return cmd
}

func (a *app) check(library *personality.Library, path string) report.Check {
	check := report.Check{Path: path, Kind: yamlfile.Personality}
	var err error
	if _, notThere := os.Stat(path); notThere == nil || yamlfile.IsPath(path) {
		check.Kind, err = kindOfFile(path)
	}
	switch {
	case err != nil:
	case check.Kind == yamlfile.Test:
		_, err = tabletest.Load(path, library)
	case check.Kind == yamlfile.Roster:
		err = daemon.CheckRoster(path, catalog.Links(), a.dirs)
	default:
		check.Findings, err = a.analyse(library, path)
	}
	check.Errors.Include(fsm.Pos{}, err)
	return check
}

func kindOfFile(path string) (yamlfile.Kind, error) {
	if !yamlfile.IsPath(path) {
		return "", fmt.Errorf("%s: the name of a file must end in .yaml or .yml", path)
	}
	return yamlfile.KindOf(path)
}

func (a *app) analyse(library *personality.Library, ref string) ([]fsm.Finding, error) {
	p, err := library.Load(ref, a.sets...)
	if err != nil {
		return nil, err
	}
	var misfits fsm.Errors
	misfits.Include(fsm.Pos{File: ref}, catalog.Fit(p))
	return p.Analyse(), misfits.Err()
}
