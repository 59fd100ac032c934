package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/botd/bot"
	"example.com/botd/fsm"
)

// Match prints a score table as tab-separated lines, and the outcome.
func Match(w io.Writer, result bot.Result) {
	columns := bot.Figures{}
	for _, b := range result.Bots {
		maps.Copy(columns, b.Figures)
	}
	names := slices.Sorted(maps.Keys(columns))
	fmt.Fprint(w, "BOT\tCHARACTER\tSCORE\t")
	for _, name := range names {
		fmt.Fprint(w, strings.ToUpper(spaced(name)), "\t")
	}
	fmt.Fprintln(w, "TIME IN STATES")
	for _, b := range result.Bots {
		fmt.Fprintf(w, "%s\t%s\t%s\t", Text(b.Name), Text(b.Character), Number(b.Score))
		for _, name := range names {
			if x, has := b.Figures[name]; has {
				fmt.Fprint(w, Number(x))
			}
			fmt.Fprint(w, "\t")
		}
		fmt.Fprintln(w, shares(b.TicksInState))
	}
	facts := []string{fmt.Sprint("seed ", result.Seed), fmt.Sprint(result.Ticks, " ticks")}
	for _, name := range slices.Sorted(maps.Keys(result.Figures)) {
		facts = append(facts, spaced(name)+" "+Number(result.Figures[name]))
	}
	fmt.Fprintf(w, "\n%s (%s)\n", Text(cmp.Or(result.Outcome, result.Game)), strings.Join(facts, ", "))
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

func shares(ticks map[string]int) string {
	total := 0
	for _, n := range ticks {
		total += n
	}
	states := slices.SortedFunc(maps.Keys(ticks), func(a, b string) int { return cmp.Or(ticks[b]-ticks[a], cmp.Compare(a, b)) })
	for i, state := range states {
		if percent := 100 * float64(ticks[state]) / float64(total); percent < 1 {
			states[i] += " <1%"
		} else {
			states[i] += fmt.Sprintf(" %.0f%%", percent)
		}
	}
	return strings.Join(states, ", ")
}

// Number rounds to two decimals, or to three where that would lose a small number.
func Number(x float64) string {
	scale := 100.0
	if math.Abs(x) < 1 {
		scale = 1000
	}
	return fsm.FormatNumber(math.Round(x*scale) / scale)
}

// Text keeps users' text on one line, and from commanding the terminal.
func Text(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsControl(r) || unicode.IsSpace(r) }), " ")
}
