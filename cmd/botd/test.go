package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/transitions/tabletest"
)

type testFlags struct {
	least  percentage
	junit  string
	mutate bool
}

func (a *app) testCommand() *cobra.Command {
	var flags testFlags
	cmd := &cobra.Command{
		Use:     "test PATH...",
		Short:   "Run table tests, and report the rows that never fired",
		Long:    "Run table tests, and report the rows that never fired. A folder stands for the table tests in and below it.",
		Example: "  botd test my-bot_test.yaml\n  botd test bots --min-coverage 100 --junit report.xml\n  botd test bots --mutate",
		Args:    needs("a table test or a folder", 1, -1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.test(cmd, flags, args) },
	}
	cmd.Flags().Var(&flags.least, "min-coverage", "fail unless this share of each chart's rows fired")
	cmd.Flags().StringVar(&flags.junit, "junit", "", "also write the results to `FILE` as JUnit XML")
	cmd.Flags().BoolVar(&flags.mutate, "mutate", false, "change each comparison, threshold and row order in turn; fail if no case notices")
	a.setFlag(cmd)
	return cmd
}

func (a *app) test(cmd *cobra.Command, flags testFlags, paths []string) error {
	if yamlfile.IsPath(flags.junit) {
		return usagef("--junit takes the name of the report to write, not of a YAML file")
	}
	suites, broken := a.loadSuites(paths)
	if len(suites) == 0 && broken == nil {
		return fmt.Errorf("no table test in %s; \"botd new NAME_test.yaml\" starts one", strings.Join(paths, ", "))
	}
	outcome := struct {
		tabletest.Report
		Mutation *tabletest.Mutation `json:"mutation,omitempty"`
	}{Report: tabletest.Execute(suites...)}
	outcome.AddBroken(broken)
	if flags.mutate && outcome.Failed == 0 {
		mutation, err := tabletest.Mutate(cmd.Context(), suites...)
		if err != nil {
			return err
		}
		outcome.Mutation = &mutation
	}
	problems := []error{broken}
	if a.json {
		problems = append(problems, a.printJSON(outcome))
	} else if len(suites) > 0 {
		report.Tests(a.out, outcome.Report, outcome.Mutation)
	}
	if flags.junit != "" {
		data, err := outcome.JUnit()
		problems = append(problems, err, os.WriteFile(flags.junit, data, 0o666))
	}
	for _, coverage := range outcome.Coverage {
		if coverage.Percent < float64(flags.least) {
			problems = append(problems, fmt.Errorf("%s: coverage is %s%%, below --min-coverage %v", coverage.Chart, report.Number(coverage.Percent), &flags.least))
		}
	}
	if err := errors.Join(problems...); err != nil || outcome.Failed == 0 && (outcome.Mutation == nil || len(outcome.Mutation.Unnoticed) == 0) {
		return err
	}
	return errReported
}

// loadSuites returns those that can run, and the mistakes in the others.
func (a *app) loadSuites(paths []string) (suites []*tabletest.Suite, broken error) {
	var problems fsm.Errors
	library := a.library("")
	files, err := expand(paths)
	problems.Include(fsm.Pos{}, err)
	for _, path := range files {
		if !slices.Contains(paths, path) && !isTest(path) {
			continue
		}
		suite, err := tabletest.Load(path, library, a.sets...)
		if problems.Include(fsm.Pos{}, err); err == nil {
			suites = append(suites, suite)
		}
	}
	return suites, problems.Err()
}

func isTest(path string) bool {
	if yamlfile.NamedAsTest(path) {
		return true
	}
	kind, err := yamlfile.KindOf(path)
	return err == nil && kind == yamlfile.Test
}

// expand replaces each folder by the YAML files in and below it, and names no file twice.
func expand(paths []string) (files []string, err error) {
	for _, path := range paths {
		found := []string{path}
		if info, notThere := os.Stat(path); notThere == nil && info.IsDir() {
			if found, err = yamlfile.Find(path); err != nil {
				return nil, err
			}
		}
		files = append(files, found...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(path string) (again bool) {
		again, seen[path] = seen[path], true
		return again
	}), nil
}

// percentage is a flag for a share: 80, 80% or 0.8.
type percentage float64

func (p *percentage) String() string { return report.Number(float64(*p)) }

func (*percentage) Type() string { return "PERCENT" }

func (p *percentage) Set(text string) error {
	number, marked := strings.CutSuffix(text, "%")
	x, err := strconv.ParseFloat(number, 64)
	if err != nil || !(x >= 0 && x <= 100) {
		return errors.New("expected a percentage from 0 to 100")
	}
	if !marked && x <= 1 {
		x, _ = strconv.ParseFloat(fsm.FormatNumber(x)+"e2", 64) // exact, where multiplying is not
	}
	*p = percentage(x)
	return nil
}
