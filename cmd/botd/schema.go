package main

import (
	"slices"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/schema"
	"example.com/botd/transitions"
)

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema [personality|chart|test] [CHART]",
		Short: "Print a JSON Schema, for completion in editors",
		Long: "Print the JSON Schema of a kind of file; by default, of personalities. CHART is a built-in chart, a chart\n" +
			"file or a character. Editors with a YAML language server use it if a file's first line is\n\n" +
			"  # yaml-language-server: $schema=tremulous.schema.json",
		Example:   "  botd schema personality tremulous > tremulous.schema.json\n  botd schema chart\n  botd schema test sentry.yaml",
		Args:      needs("a kind of file or a chart", 1, 2),
		ValidArgs: slices.Concat(fileKinds, transitions.Builtin()),
		RunE: func(_ *cobra.Command, args []string) error {
			if fsm.IndexOf(fileKinds, args[0]) < 0 && len(args) == 1 {
				args = []string{"personality", args[0]}
			}
			described, err := a.schema(fsm.Fold(args[0]), args[1:])
			if err != nil {
				return err
			}
			return a.printJSON(described)
		},
	}
}

func (a *app) schema(kind string, chart []string) (*schema.Schema, error) {
	switch {
	case !slices.Contains(fileKinds, kind):
		return nil, usageError{fsm.Unknown("kind", kind, fileKinds)}
	case kind == "chart":
		return schema.Chart(), nil
	case len(chart) == 0 && kind == "test":
		return schema.Test(nil), nil
	case len(chart) == 0:
		return nil, usagef("a personality's schema depends on its chart: botd schema personality CHART")
	}
	library := a.library("")
	p, err := library.Load(chart[0])
	if err != nil {
		return nil, err
	}
	if kind == "test" {
		return schema.Test(p.Machine), nil
	}
	all, _ := library.All() // a broken file is only not offered
	var characters []string
	for _, other := range all {
		if other.Machine.Chart().Base == p.Machine.Chart().Base {
			characters = append(characters, other.ID)
		}
	}
	return schema.Personality(p.Machine.Chart(), characters), nil
}
