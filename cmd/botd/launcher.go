package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/internal/link/tankroyale"
	"example.com/botd/internal/yamlfile"
)

func (a *app) launcherCommand() *cobra.Command {
	var name string
	var profile tankroyale.Profile
	cmd := &cobra.Command{
		Use:   "launcher CHARACTER BOTS_DIR",
		Short: "Write a bot folder for Tank Royale's own launcher",
		Long: "Write a folder into BOTS_DIR from which Tank Royale's GUI or booter can start a character.\n" +
			"It points to this program and to the personality where they are now, so later edits to that count.",
		Example: "  botd launcher my-bot.yaml ~/robocode/bots",
		Args:    needs("a character, and one of Tank Royale's bot root folders", 2, 2),
	}
	cmd.Flags().StringVar(&name, "name", "", "the bot's `NAME` in the game (default: the character's)")
	cmd.Flags().StringArrayVar(&profile.Authors, "author", nil, "an author's `NAME`; repeatable")
	a.setFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		loaded, err := a.load(a.library("robocode"), args[0])
		if err != nil {
			return err
		}
		p := loaded[0]
		if err := bot.Fits(p, "robocode"); err != nil {
			return err
		}
		name, profile.Description = cmp.Or(name, p.Name), p.Description
		if err := fsm.CheckLabel("bot", name); err != nil {
			return usageError{err}
		}
		command, err := a.runCommandLine(args[0])
		if err != nil {
			return err
		}
		folder, err := tankroyale.WriteBotFolder(args[1], name, profile, command)
		if err != nil {
			return err
		}
		if a.json {
			return a.printJSON(map[string]string{"folder": folder})
		}
		_, err = fmt.Fprintln(a.out, folder)
		return err
	}
	return cmd
}

// runCommandLine is the command that runs a character from any working directory.
// It logs little, because the launcher shows every line as an error.
func (a *app) runCommandLine(character string) ([]string, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(here, path)
	}
	command := []string{program, "run", "--log-level=warn"}
	for _, dir := range a.dirs {
		command = append(command, "--characters="+absolute(dir))
	}
	for _, set := range a.sets {
		command = append(command, "--set="+set)
	}
	if yamlfile.IsPath(character) {
		character = absolute(character)
	}
	return append(command, "--", character), nil
}
