package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"example.com/botd/internal/recording"
	"example.com/botd/internal/web"
)

func (a *app) viewCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:     "view FILE",
		Short:   "Show a recording in the browser",
		Long:    "Show a file made with --record: the game, the chart, a timeline of states, and why each bot did what it did at any tick.",
		Example: "  botd play tremulous --record match.rec\n  botd view match.rec",
		Args:    needs("a recording", 1, 1),
	}
	cmd.Flags().StringVar(&address, "listen", "", "serve the page on `ADDRESS`: a port of loopback, or HOST:PORT (default: a free port)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rec, err := a.openRecording(args[0])
		if err != nil {
			return err
		}
		stop, err := a.showPage(web.Page{Recording: rec}, address, os.Getenv("BOTD_TOKEN"))
		if err != nil {
			return err
		}
		<-cmd.Context().Done()
		return stop()
	}
	return cmd
}

func (a *app) openRecording(path string) (*recording.Recording, error) {
	rec, err := recording.Open(path)
	if err == nil && rec.Flaw != nil {
		fmt.Fprintf(a.messages, "botd: %s: %v; it is read as far as it goes\n", path, rec.Flaw)
	}
	return rec, err
}
