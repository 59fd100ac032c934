package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/botd/internal/recording"
	"example.com/botd/internal/replay"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// mostListedMoves is how many of a bot's moves are printed when no tick is given.
const mostListedMoves = 40

// hindsight is explain's questions about a recording.
type hindsight struct {
	path, bot, save string
	at, most        int
}

func (h *hindsight) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&h.path, "recording", "", "explain a bot in `FILE`, made with --record; with a CHARACTER or --set, say where that would have decided otherwise")
	flags.StringVar(&h.bot, "bot", "", "the recorded bot's `NAME` (default: the first)")
	flags.IntVar(&h.at, "at", 0, "the recorded `TICK`, from 0 (default: list the bot's moves)")
	flags.IntVar(&h.most, "first", 5, "stop after `N` differences")
	flags.StringVar(&h.save, "save", "", "add that tick as a case to the table test `FILE`; - prints it")
	for _, invented := range []string{"state", "fact", "event", "wait"} {
		cmd.MarkFlagsMutuallyExclusive("recording", invented)
	}
}

// check is explain's rule for its arguments.
func (h *hindsight) check(cmd *cobra.Command, args []string) error {
	given := cmd.Flags().Changed
	switch {
	case !given("recording") && (given("bot") || given("at") || given("first") || given("save")):
		return usagef("--bot, --at, --first and --save need --recording")
	case !given("recording"):
		return needs("a character or a personality file, or --recording", 1, 1)(cmd, args)
	case h.most < 1:
		return usagef("--first must be 1 or more")
	case given("save") && (!given("at") || given("set") || len(args) > 0):
		return usagef("--save needs --at, and saves the bot as it was recorded: it takes no other character and no --set")
	case given("save") && h.save != "-" && !yamlfile.IsPath(h.save):
		return usagef("--save needs a file whose name ends in .yaml, such as moments_test.yaml")
	}
	return needs("", 0, 1)(cmd, args)
}

func (h *hindsight) run(a *app, cmd *cobra.Command, args []string) error {
	track, err := h.track(a)
	if err != nil {
		return err
	}
	reel, at := track.Reel(), cmd.Flags().Changed("at")
	if err := reel.Has(h.at); at && err != nil {
		return usagef("--at: %w", err)
	}
	switch {
	case h.save != "":
		return h.saveCase(cmd.Context(), a, track)
	case len(args) > 0 || len(a.sets) > 0:
		return h.whatIf(cmd.Context(), a, track, args, at)
	case !at:
		return listMoves(a, track)
	}
	cursor := reel.Cursor()
	if err := cursor.Seek(h.at); err != nil {
		return err
	}
	moment, err := replay.Explain(cursor)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(moment)
	}
	table := a.table()
	moment.Write(table, track.Name)
	return table.Flush()
}

func (h *hindsight) track(a *app) (*recording.Track, error) {
	rec, err := a.openRecording(h.path)
	switch {
	case err != nil:
		return nil, err
	case len(rec.Tracks()) == 0:
		return nil, fmt.Errorf("%s: no bot played a tick", h.path)
	case h.bot == "":
		return rec.Tracks()[0], nil
	}
	track, err := rec.Find(h.bot)
	if err != nil {
		return nil, usagef("--bot: %w", err)
	}
	return track, nil
}

func listMoves(a *app, track *recording.Track) error {
	reel := track.Reel()
	first, end := reel.Span()
	moves := slices.AppendSeq([]recording.Move{}, reel.MovesAfter(first-1))
	if a.json {
		return a.printJSON(struct {
			Bot   string           `json:"bot"`
			First int              `json:"first"`
			Last  int              `json:"last"`
			Moves []recording.Move `json:"moves"`
		}{track.Name, first, end - 1, moves})
	}
	table := a.table()
	fmt.Fprintf(table, "%s makes %s in ticks %d to %d; --at TICK explains any tick.\n", report.Text(track.Name), report.Count(len(moves), "move"), first, end-1)
	for i, move := range moves[:min(len(moves), mostListedMoves)] {
		if i == 0 {
			fmt.Fprintln(table, "\nTICK\tTIME\tTO\tBY")
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", move.Tick, report.Number(move.Time), strings.Join(move.State, "+"), strings.Join(move.Rows, ", "))
	}
	if len(moves) > mostListedMoves {
		fmt.Fprintln(table, "(--json lists them all)")
	}
	return table.Flush()
}

func (h *hindsight) whatIf(ctx context.Context, a *app, track *recording.Track, args []string, at bool) error {
	reel := track.Reel()
	first, _ := reel.Span()
	library := a.library(reel.Personality(first).Game())
	alternative := func(p *personality.Personality) (_ *personality.Personality, err error) {
		if len(args) > 0 {
			if p, err = library.Load(args[0]); err != nil {
				return nil, err
			}
		}
		if p, err = p.With(a.sets...); err != nil {
			return nil, usagef("--set: %w", err)
		}
		return p, nil
	}
	var result struct {
		*replay.Moment
		Differences []replay.Difference `json:"differences"`
	}
	var err error
	if result.Differences, err = replay.Compare(ctx, reel, alternative, h.most); err != nil {
		return err
	}
	if at {
		result.Moment = new(replay.Moment)
		if *result.Moment, err = replay.ExplainOther(ctx, reel, alternative, h.at); err != nil {
			return err
		}
	}
	if a.json {
		return a.printJSON(result)
	}
	table := a.table()
	other := strings.Join(slices.Concat(args, a.sets), " ")
	if at {
		result.Write(table, track.Name+" with "+other)
		fmt.Fprintln(table)
	}
	replay.WriteDifferences(table, track.Name, other, result.Differences)
	return table.Flush()
}

func (h *hindsight) saveCase(ctx context.Context, a *app, track *recording.Track) error {
	saved, err := replay.MakeCase(ctx, a.library(""), track, h.at)
	if err != nil {
		return err
	}
	if h.save == "-" {
		_, err = io.WriteString(a.out, saved.File())
		return err
	}
	if err := saved.Save(h.save); err != nil {
		return err
	}
	if a.json {
		return a.printJSON(map[string]string{"file": h.save, "case": saved.Name})
	}
	fmt.Fprintf(a.out, "Added %q to %s.\n", saved.Name, h.save)
	return nil
}
