package league

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
)

// page aligns tab-separated lines, and returns the first error of writing them.
func page(w io.Writer, write func(io.Writer)) error {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	write(table)
	_ = table.Flush() // into memory
	_, err := io.WriteString(w, text.String())
	return err
}

// line writes cells as one line of a table. They may hold users' text.
func line(w io.Writer, cells ...string) {
	for i, cell := range cells {
		cells[i] = report.Text(cell)
	}
	fmt.Fprintln(w, strings.Join(cells, "\t"))
}

// number keeps two decimals or three significant digits, whichever is more.
func number(x float64) string {
	if math.Abs(x) >= 1 {
		return report.Number(x)
	}
	return fsm.FormatNumber(significant(x, 3))
}

func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}

func signed(x float64) string {
	if x > 0 {
		return "+" + number(x)
	}
	return number(x)
}

func percent(share float64) string {
	if share > 0 && share < 0.0005 {
		return "<0.1%"
	}
	return fsm.FormatNumber(math.Round(1000*share)/10) + "%"
}

func (d Difference) interval() string { return signed(d.Low) + " to " + signed(d.High) }

func (d Difference) describe(confidence float64) string {
	return fmt.Sprintf("%s (%s interval %s)", signed(d.Mean), percent(confidence), d.interval())
}

func (t Terms) describe() string {
	text := fmt.Sprintf("%s: %d matches", t.Game, t.Matches)
	if t.Rounds > 1 {
		text += fmt.Sprintf(" of %d rounds", t.Rounds)
	}
	switch {
	case t.HeadToHead:
		return text + " from each side, head to head"
	case len(t.Against) > 0:
		return text + " each against " + strings.Join(t.Against, ", ")
	}
	return text + " each"
}

// Write prints the comparison for people to read.
func (c *Comparison) Write(w io.Writer) error {
	return page(w, func(w io.Writer) {
		line(w, c.Terms.describe()+", on paired seeds")
		line(w)
		line(w, "MEAN", c.A.Name, c.B.Name, "CHANGE")
		line(w, "merit", number(c.A.Merit), number(c.B.Merit), c.Difference.describe(c.Confidence))
		for _, name := range keysOf(c.A.Figures, c.B.Figures) {
			a, b := c.A.Figures[name], c.B.Figures[name]
			line(w, name, number(a), number(b), signed(b-a))
		}
		if len(c.Opponents) > 0 {
			line(w)
			line(w, "AGAINST", c.A.Name, c.B.Name, "CHANGE")
		}
		for _, o := range c.Opponents {
			line(w, o.Opponent, number(o.A), number(o.B), o.describe(c.Confidence))
		}
		c.writeStates(w)
		c.writeRows(w)
		line(w)
		line(w, c.verdict())
	})
}

func keysOf(a, b map[string]float64) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)))))
}

func (c *Comparison) verdict() string {
	switch {
	case c.Verdict != NoDifference:
		return fmt.Sprintf("Verdict: %s is %s than %s: %s.", c.B.Name, c.Verdict, c.A.Name, c.Difference.describe(c.Confidence))
	case c.Identical:
		return "Verdict: no difference shown. The two had the same merit on every seed."
	case c.Low > 0 || c.High < 0:
		return "Verdict: no difference shown. The interval leaves out 0, but too few seeds bear that out; play more matches."
	}
	return fmt.Sprintf("Verdict: no difference shown: %s. Four times the matches would halve the interval.", c.Difference.describe(c.Confidence))
}

func (c *Comparison) writeStates(w io.Writer) {
	a, b := c.A.States, c.B.States
	states := keysOf(a, b)
	if len(states) == 0 {
		return
	}
	slices.SortStableFunc(states, func(x, y string) int { return cmp.Compare(a[y]+b[y], a[x]+b[x]) })
	line(w)
	line(w, "TIME IN STATE", c.A.Name, c.B.Name, "CHANGE")
	for _, state := range states {
		line(w, state, percent(a[state]), percent(b[state]), signed(math.Round(1000*(b[state]-a[state]))/10))
	}
}

func (c *Comparison) writeRows(w io.Writer) {
	var rows, idle []string
	uses := map[string]*[2]RowUse{}
	for side, b := range []Behaviour{c.A, c.B} {
		for _, use := range b.Rows {
			if uses[use.Row] == nil {
				rows, uses[use.Row] = append(rows, use.Row), new([2]RowUse)
			}
			uses[use.Row][side] = use
		}
	}
	if len(rows) == 0 {
		return
	}
	line(w)
	line(w, "ROW", "IN", "FIRED/MATCH", strings.ToUpper(cmp.Or(c.A.Clock, "time"))+"/STAY", "STAY ENDED BY")
	for _, row := range rows {
		a, b := uses[row][0], uses[row][1]
		if a.Fired+b.Fired == 0 {
			idle = append(idle, row)
			continue
		}
		line(w, append([]string{row, c.A.Name}, a.cells()...)...)
		line(w, append([]string{"", c.B.Name}, b.cells()...)...)
	}
	if len(idle) > 0 {
		line(w, "Never fired: "+strings.Join(idle, ", "))
	}
}

// cells lists every ending, since the rare one may be the one that pays.
func (u RowUse) cells() []string {
	if u.Fired == 0 {
		return []string{"0", "-", "-"}
	}
	endings := make([]string, len(u.EndedBy))
	for i, e := range u.EndedBy {
		endings[i] = cmp.Or(e.Row, "(end of match)") + " " + percent(float64(e.Count)/float64(u.Fired))
	}
	return []string{number(u.PerMatch), number(u.MeanStay), strings.Join(endings, ", ")}
}
