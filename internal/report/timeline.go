// Package report prints matches, explanations and personalities for people to read.
package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/botd/bot"
	"example.com/botd/fsm"
)

// Timeline follows the bots of a match, and keeps the first move of each kind.
type Timeline struct {
	All  bool // keep every move
	bots []*trail
}

// trail is one bot's part of a timeline. Bots may tick on goroutines of their own, so they share nothing.
type trail struct {
	moves []move
	count int
}

type move struct {
	time                  float64
	clock, bot, kind, why string
	from, to, row         string
}

// Watch is for [bot.Match].
func (t *Timeline) Watch(c *bot.Core) {
	own := &trail{}
	t.bots = append(t.bots, own)
	seen := map[fsm.RowID]bool{}
	c.Observe(bot.Observer{Moving: func(id fsm.RowID) {
		if own.count++; seen[id] && !t.All {
			return
		}
		seen[id] = true
		chart := c.Instance().Machine().Chart()
		now, _ := c.Instance().Now()
		own.moves = append(own.moves, move{
			time: now, clock: chart.Clock, bot: c.Name(), kind: chart.Name + " " + chart.Rows[id].Name, why: c.Reason(id),
			from: strings.Join(leaving(c.Instance(), chart.Rows[id]), "+"), to: strings.Join(chart.Rows[id].To, "+"), row: chart.Rows[id].Name,
		})
	}})
}

// leaving returns the active leaves under a row's sources.
func leaving(in *fsm.Instance, row fsm.Row) (names []string) {
	m := in.Machine()
	for leaf := range in.Leaves() {
		for id, more := leaf, true; more; id, more = m.Parent(id) {
			if fsm.IndexOf(row.From, m.StateNames()[id]) >= 0 {
				names = append(names, m.StateNames()[leaf])
				break
			}
		}
	}
	return names
}

// Write prints the moves in order of time, as tab-separated lines.
func (t *Timeline) Write(w io.Writer) {
	const longestReason = 110
	var moves []move
	total := 0
	for _, own := range t.bots {
		moves, total = append(moves, own.moves...), total+own.count
	}
	if total == 0 {
		return
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.time, b.time) })
	fmt.Fprintf(w, "%s\tBOT\tMOVE\tWHY\n", strings.ToUpper(Text(cmp.Or(moves[0].clock, "time"))))
	shown, seen := 0, map[string]bool{}
	for _, m := range moves {
		if !t.All && seen[m.kind] {
			continue
		}
		shown, seen[m.kind] = shown+1, true
		why := []rune(m.row + ": " + m.why)
		if !t.All && len(why) > longestReason {
			why = append(why[:longestReason-1], '…')
		}
		fmt.Fprintf(w, "%s\t%s\t%s -> %s\t%s\n", Number(m.time), Text(m.bot), m.from, m.to, string(why))
	}
	if shown < total {
		fmt.Fprintf(w, "(the first move by each row, of %d in all; --moves shows every one)\n", total)
	}
	fmt.Fprintln(w)
}
