package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
)

type listed struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Game        string `json:"game"`
	Chart       string `json:"chart"`
	Description string `json:"description"`
	Default     bool   `json:"default"`
	Path        string `json:"path,omitempty"`
}

func (a *app) listCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "list [GAME]",
		Short:     "List the characters",
		Example:   "  botd list tremulous\n  botd list --characters bots",
		Args:      needs("", 0, 1),
		ValidArgs: catalog.Names(),
		RunE: func(_ *cobra.Command, args []string) error {
			rows, broken := a.listCharacters()
			if len(args) > 0 {
				games := make([]string, len(rows))
				for i, row := range rows {
					games[i] = row.Game
				}
				if fsm.IndexOf(games, args[0]) < 0 && broken == nil {
					return usageError{fsm.Unknown("game", args[0], slices.Compact(games))}
				}
				rows = slices.DeleteFunc(rows, func(row listed) bool { return fsm.Fold(row.Game) != fsm.Fold(args[0]) })
			}
			if a.json {
				return errors.Join(a.printJSON(rows), broken)
			}
			table := a.table()
			for _, row := range rows {
				if row.Default {
					row.Description += " (default)"
				}
				fmt.Fprintf(table, "%s\t%s\n", row.ID, report.Text(row.Description))
			}
			return errors.Join(table.Flush(), broken)
		},
	}
}

func (a *app) listCharacters() ([]listed, error) {
	all, err := a.library("").All()
	rows := make([]listed, len(all))
	for i, p := range all {
		rows[i] = listed{ID: p.ID, Name: p.Name, Game: p.Game(), Chart: p.Machine.Chart().Name, Description: p.Description, Path: p.Path}
		if game, err := catalog.Game(p.Game()); err == nil {
			rows[i].Default = slices.Contains([]string{p.ID, p.Name}, game.Info().Character)
		}
	}
	return rows, err
}
