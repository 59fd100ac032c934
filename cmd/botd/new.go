package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/fsm"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/starter"
	"example.com/botd/internal/yamlfile"
)

var fileKinds = []string{"personality", "chart", "test"}

func (a *app) newCommand() *cobra.Command {
	var from, kind string
	cmd := &cobra.Command{
		Use:   "new FILE",
		Short: "Write a commented starter file",
		Long: "Write a commented personality, chart or table test. NAME_test.yaml is a test, by default of NAME.yaml.\n" +
			"A file that exists is never replaced.",
		Example: `  botd new my-bot.yaml --from tremulous/soldier
  botd new my-bot_test.yaml
  botd new sentry.yaml --kind chart`,
		Args: needs("the name of the file to write, such as my-bot.yaml", 1, 1),
	}
	cmd.Flags().StringVar(&from, "from", "", "the `CHARACTER`, game or chart to extend or test (default tremulous)")
	cmd.Flags().StringVar(&kind, "kind", "", "personality, chart or test (default: by the file's name)")
	_ = cmd.RegisterFlagCompletionFunc("kind", cobra.FixedCompletions(fileKinds, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := args[0]
		if !yamlfile.IsPath(path) {
			path += ".yaml"
		}
		if kind == "" && yamlfile.NamedAsTest(path) {
			kind = "test"
		}
		text, err := a.starter(fsm.Fold(cmp.Or(kind, "personality")), path, from)
		if err == nil {
			err = create(path, text)
		}
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(map[string]string{"path": path})
		}
		fmt.Fprintln(a.out, "Wrote", path)
		return nil
	}
	return cmd
}

func (a *app) starter(kind, path, from string) (string, error) {
	switch {
	case fsm.IndexOf(fileKinds, kind) < 0:
		return "", usageError{fsm.Unknown("kind", kind, fileKinds)}
	case kind == "chart" && from != "":
		return "", usagef(`a new chart has no --from; to extend one, write "extends: %s" in it`, from)
	case kind == "chart":
		return starter.Chart(yamlfile.Stem(path)), nil
	case kind == "test" && from == "":
		from = strings.TrimSuffix(strings.TrimSuffix(path, filepath.Ext(path)), "_test") + filepath.Ext(path)
		if _, err := os.Stat(from); err != nil || from == path {
			return "", usagef("say which character to test, with --from")
		}
	}
	if game, err := catalog.Game(cmp.Or(from, "tremulous")); err == nil {
		from = game.Info().Name + "/" + filepath.Base(game.Info().Character)
	}
	p, err := a.library("").Load(from)
	if err != nil {
		return "", err
	}
	ref := p.ID
	if p.Path != "" {
		if ref, err = yamlfile.Relative(path, p.Path); err != nil {
			return "", err
		}
	} else if p.IsChart() {
		ref = p.Name
	}
	switch {
	case kind == "test":
		return starter.Test(ref, p.Machine)
	case p.IsChart():
		return starter.Personality("chart", ref, p), nil
	}
	return starter.Personality("extends", ref, p), nil
}

// create writes a file that must not exist, and leaves none behind if it fails.
func create(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already; choose another name", path)
	} else if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
