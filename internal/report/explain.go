package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/botd/fsm"
)

// Explained is an explanation with the parameters that its rows depend on.
type Explained struct {
	fsm.Explanation
	Params []Setting `json:"params"`
	scores []fsm.Score
}

// Explain adds to an explanation what its machine knows.
func Explain(m *fsm.Machine, explanation fsm.Explanation) Explained {
	used := map[string]bool{}
	for _, row := range explanation.Rows {
		for _, name := range row.Params {
			used[name] = true
		}
	}
	params := slices.DeleteFunc(settingsOf(m.Params()), func(s Setting) bool { return !used[s.Name] })
	return Explained{explanation, params, m.Chart().Scores}
}

// Write prints each row with its clauses, then the scores and parameters as tab-separated lines.
func (e Explained) Write(w io.Writer) {
	var moves []string
	for _, row := range e.Rows {
		if row.Verdict == fsm.Fires {
			moves = append(moves, "goes to "+strings.Join(row.To, ", ")+" by "+row.Name)
		}
	}
	fmt.Fprintf(w, "In %s, the bot %s.\n", strings.Join(e.State, ", "), cmp.Or(strings.Join(moves, " and "), "stays: no row fires"))
	for i, row := range e.Rows {
		fmt.Fprintf(w, "\n%d. %s: %s -> %s  (%v)\n", i+1, row.Name, row.From, strings.Join(row.To, ", "), row.At)
		writeClauses(w, row.Clauses, 0)
		fmt.Fprintf(w, "   %s: %s\n", strings.ToUpper(spaced(string(row.Verdict))), row.Why)
	}
	for _, score := range e.scores {
		account := e.Scores[score.Name]
		fmt.Fprintf(w, "\nScore %s = %v\n", score.Name, account.Total)
		for _, item := range account.Items {
			fmt.Fprintf(w, "   %s\t%v x %s\t= %v\t%s\n", item.Name, item.Per, fsm.FormatNumber(item.Points), item.Worth, source(item.At))
		}
	}
	if len(e.Params) > 0 {
		fmt.Fprintln(w, "\nParameters")
	}
	for _, param := range e.Params {
		fmt.Fprintf(w, "   %s\t%s\t%s\n", param.Name, param.Text(), param.Source)
	}
}

func writeClauses(w io.Writer, clauses []fsm.Clause, depth int) {
	const deepest = 4 // conditions may nest far further than anyone reads
	for _, clause := range clauses {
		mark := "no "
		if clause.Holds {
			mark = "yes"
		}
		fmt.Fprintf(w, "   %s%s  %s\n", strings.Repeat("     ", depth), mark, clause.Filled)
		if depth < deepest {
			writeClauses(w, clause.Parts, depth+1)
		}
	}
}
