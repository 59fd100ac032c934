package main

import (
	"github.com/spf13/cobra"

	"example.com/botd/internal/report"
)

func (a *app) showCommand() *cobra.Command {
	var onlyChanged bool
	cmd := &cobra.Command{
		Use:     "show CHARACTER",
		Short:   "Print a personality's values, marking what differs from its parent",
		Example: "  botd show tremulous/berserker\n  botd show my-bot.yaml --changed",
		Args:    needs("a character or a personality file", 1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			p, err := a.loadOne(args[0])
			if err != nil {
				return err
			}
			shown := report.Show(p)
			if a.json {
				return a.printJSON(shown)
			}
			table := a.table()
			shown.Write(table, onlyChanged)
			return table.Flush()
		},
	}
	cmd.Flags().BoolVar(&onlyChanged, "changed", false, "print only what differs from the parent")
	a.setFlag(cmd)
	return cmd
}
