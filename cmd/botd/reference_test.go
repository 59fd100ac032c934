package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
	"example.com/botd/personality"
	"example.com/botd/transitions"
)

var update = flag.Bool("update", false, "rewrite docs/reference")

const regenerate = "go test ./cmd/botd -run TestChartPages -update"

func TestChartPagesAreCurrent(t *testing.T) {
	all, err := new(personality.Library).All()
	require.NoError(t, err)
	want := map[string]string{"README.md": "# The built-in charts\n\nEach page has the diagram, characters, states, facts, parameters and scores. " +
		"They are written from the charts by\n`" + regenerate + "`.\n\n"}
	for _, name := range transitions.Builtin() {
		p, err := personality.Load(name)
		require.NoError(t, err)
		want[name+".md"] = chartPage(p.Machine, all)
		want["README.md"] += fmt.Sprintf("- [%s](%[1]s.md)\n", name)
	}
	for name, text := range want {
		path := filepath.Join(root, "docs", "reference", name)
		if *update {
			require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		}
		assert.Equal(t, text, pages(t)["docs/reference/"+name], "run: %s", regenerate)
	}
}

type markdown struct{ strings.Builder }

func (m *markdown) table(title, columns string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	fmt.Fprintf(m, "\n## %s\n\n| %s |\n%s|\n", title, columns, strings.Repeat("|---", len(rows[0])))
	for _, row := range rows {
		row[0] = "`" + row[0] + "`"
		for _, cell := range row {
			fmt.Fprintf(m, "| %s ", strings.ReplaceAll(report.Text(cell), "|", `\|`))
		}
		m.WriteString("|\n")
	}
}

func chartPage(m *fsm.Machine, all []*personality.Personality) string {
	chart := m.Chart()
	var page markdown
	fmt.Fprintf(&page, "# The chart `%s`\n\nFrom [%s](../../%[2]s), with its default values. Time is in %s.\n\n```mermaid\n%s```\n",
		chart.Name, chart.At.File, chart.Clock, m.Mermaid(fsm.WithGuards))
	var characters, terms [][]string
	for _, p := range all {
		if p.Machine.Chart().Name == chart.Name {
			characters = append(characters, []string{p.ID, p.Description})
		}
	}
	for _, score := range chart.Scores {
		for _, term := range score.Terms {
			terms = append(terms, []string{score.Name + "." + term.Name, "`" + term.Per + "`", fsm.FormatNumber(term.Points)})
		}
	}
	const declared = "Name | Type | Default | Allowed | Meaning"
	page.table("Characters", "Name | Description", characters)
	page.table("States", "State | Inside | Does", stateRows("", chart.States))
	page.table("Facts", declared, declarationRows("", chart.Facts))
	page.table("Parameters", declared, declarationRows("", chart.Params))
	page.table("Scores", "Term | Per | Points", terms)
	return page.String()
}

func stateRows(tier string, states []fsm.State) (rows [][]string) {
	for _, state := range states {
		rows = append(append(rows, []string{state.Name, tier, state.Doc}), stateRows(state.Name, state.States)...)
	}
	return rows
}

func declarationRows(prefix string, decls []fsm.Decl) (rows [][]string) {
	for _, decl := range decls {
		rows = append(rows, []string{prefix + decl.Name, string(decl.Type), fmt.Sprint(decl.Plain()), decl.Allowed(), decl.Doc})
		rows = append(rows, declarationRows(prefix+decl.Name+".NAME.", decl.Fields)...)
	}
	return rows
}
