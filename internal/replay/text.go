package replay

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/botd/internal/report"
)

// Write prints the moment as "botd explain" prints a situation, in tab-separated lines.
func (m Moment) Write(w io.Writer, bot string) {
	fmt.Fprintf(w, "%s at tick %d, time %s", report.Text(bot), m.Tick, report.Number(m.Time))
	if len(m.Events) > 0 {
		fmt.Fprintf(w, ", on %s", strings.Join(m.Events, ", "))
	}
	fmt.Fprintln(w, ":")
	m.Explained.Write(w)
}

// WriteDifferences prints what [Compare] found, in tab-separated lines.
func WriteDifferences(w io.Writer, bot, other string, differences []Difference) {
	bot, other = report.Text(bot), report.Text(other)
	if len(differences) == 0 {
		fmt.Fprintf(w, "With %s, %s would have decided the same at every tick. Values that only the states read, and no row, do not show here.\n", other, bot)
		return
	}
	fmt.Fprintf(w, "With %s, %s would have decided otherwise:\n\nTICK\tTIME\tIN\tRECORDED\tINSTEAD\tWHY\n", other, bot)
	for _, d := range differences {
		ticks := fmt.Sprint(d.Tick)
		if d.Through > d.Tick {
			ticks += fmt.Sprint("-", d.Through)
		}
		outcome := func(state []string) string {
			if slices.Equal(state, d.From) {
				return "stays"
			}
			return "-> " + strings.Join(state, "+")
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\t%s\n", ticks, report.Number(d.Time), strings.Join(d.From, "+"), outcome(d.Recorded), outcome(d.Other), d.Why)
	}
}
