package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
)

// addCompletion teaches the shell a command's arguments, from its usage line, and its flags, from their names.
func (a *app) addCompletion(cmd *cobra.Command) {
	if cmd.ValidArgsFunction == nil && cmd.ValidArgs == nil && (strings.Contains(cmd.Use, "CHARACTER") || strings.HasSuffix(cmd.Use, " A B")) {
		cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if takesGame(cmd) && len(args) == 0 {
				return catalog.Names(), cobra.ShellCompDirectiveNoFileComp
			}
			return a.completeCharacter(cmd, args, typed)
		}
	}
	for flag, complete := range map[string]cobra.CompletionFunc{
		"against": a.completeCharacter,
		"from":    a.completeCharacter,
		"state":   a.completeFromChart(func(m *fsm.Machine, _ string) []string { return m.StateNames() }),
		"event":   a.completeFromChart(func(m *fsm.Machine, _ string) []string { return m.Chart().Events }),
		"param":   a.completeFromChart(func(m *fsm.Machine, _ string) []string { return m.Params().Flat().Names() }),
		"fact":    a.completeFromChart(func(m *fsm.Machine, typed string) []string { return assignable(m.Chart().Facts, typed) }),
		"set":     a.completeFromChart(settable),
	} {
		_ = cmd.RegisterFlagCompletionFunc(flag, complete) // most commands lack most of these flags
	}
}

func takesGame(cmd *cobra.Command) bool { return strings.HasPrefix(cmd.Use, cmd.Name()+" GAME") }

// completeCharacter leaves the shell to offer files where no name fits.
func (a *app) completeCharacter(cmd *cobra.Command, args []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
	game := ""
	if takesGame(cmd) && len(args) > 0 {
		game = args[0]
	}
	all, _ := a.library(game).All() // a broken file is only not offered
	for _, p := range all {
		name := p.ID
		if game != "" || !strings.HasPrefix(name, typed) {
			name = p.Name
		}
		if strings.HasPrefix(name, typed) && (game == "" || game == p.Game()) {
			offers = append(offers, cobra.CompletionWithDesc(name, report.Text(p.Description)))
		}
	}
	return offers, cobra.ShellCompDirectiveDefault
}

// completeFromChart offers what names finds in the first character on the command line.
func (a *app) completeFromChart(names func(m *fsm.Machine, typed string) []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		game, directive := "", cobra.ShellCompDirectiveNoFileComp
		if takesGame(cmd) && len(args) > 0 {
			game, args = args[0], slices.Concat(args[1:], args[:1]) // with no character, the game's chart serves
		}
		if len(args) == 0 {
			return nil, directive
		}
		p, err := a.library(game).Load(args[0])
		if err != nil {
			return nil, directive
		}
		offers := slices.DeleteFunc(slices.Clone(names(p.Machine, typed)), func(name string) bool { return !strings.HasPrefix(name, typed) })
		if len(offers) > 0 && strings.HasSuffix(offers[0], "=") {
			directive |= cobra.ShellCompDirectiveNoSpace
		}
		return offers, directive
	}
}

func settable(m *fsm.Machine, typed string) []string {
	offers := assignable(m.Params().Flat(), typed)
	_, terms := report.Settings(m.Chart())
	for _, term := range terms {
		offers = append(offers, term.Name+"=")
	}
	return offers
}

// assignable offers NAME= and, once that is typed, its choices.
func assignable(decls []fsm.Decl, typed string) (offers []string) {
	for _, decl := range decls {
		values := []string{""}
		if strings.HasPrefix(typed, decl.Name+"=") {
			if values = decl.Of; decl.Type == fsm.Bool {
				values = []string{"true", "false"}
			}
		}
		for _, value := range values {
			offers = append(offers, decl.Name+"="+value)
		}
	}
	return offers
}
