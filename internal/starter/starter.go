// Package starter writes the commented files that "botd new" begins with. Each is
// valid as it stands, and stays so when a commented line is switched on.
package starter

import (
	_ "embed"
	"fmt"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
	"example.com/botd/personality"
)

//go:embed chart.yaml
var chart string

// Chart returns a small chart that shows each part of the format.
func Chart(name string) string {
	return strings.Replace(chart, "chart: sentry", "chart: "+report.Quoted(name), 1)
}

// Personality returns a file that lists all that can be changed about parent. Its
// key, "extends" or "chart", refers to the parent as ref.
func Personality(key, ref string, parent *personality.Personality) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# To change a value, remove the # before it. \"botd check\" finds mistakes.\n"+
		"description: A bot of my own.\n%s: %s\n", key, report.Quoted(ref))
	params, terms := report.Settings(parent.Machine.Chart())
	section := ""
	for _, setting := range append(params, terms...) {
		if head, _, _ := strings.Cut(setting.Name, "."); head != section {
			section = head
			out.WriteString("\n")
		}
		line := fmt.Sprintf("%-36s # %s", "# "+report.Quoted(setting.Name)+": "+setting.Text(), setting.Help())
		out.WriteString(strings.TrimRight(line, " #") + "\n")
	}
	return out.String()
}

// Test returns a table test of the character ref with one case, which says what it does with the default facts.
func Test(ref string, m *fsm.Machine) (string, error) {
	in, facts := m.New(), m.NewFacts()
	start := quotedList(in.LeafNames())
	if err := in.Step(0, facts); err != nil {
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, `# Run with "botd test". A case may also have:
#   set: {NAME: VALUE}             parameters for this case alone
#   events: [NAME]                 events of the step
#   by: [ROW]                      exactly the rows that must fire
#   expect_scores: {NAME: TOTAL}
#   steps: [...]                   several steps, each with its own wait, facts, events and expectations
character: %s
cases:
  - name: with the default facts
    state: %s
    facts: {}
    expect: %s

# States: %s
# Events: %s
# Facts, with their defaults:
`, report.Quoted(ref), start, quotedList(in.LeafNames()), strings.Join(m.StateNames(), ", "), strings.Join(m.Chart().Events, ", "))
	for id, fact := range m.Chart().Facts {
		line := fmt.Sprintf("#   %-32s %s", fmt.Sprint(fact.Name, ": ", m.Datum(facts, fsm.FactID(id))), report.Text(fact.Doc))
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return out.String(), nil
}

func quotedList(names []string) string {
	for i, name := range names {
		names[i] = report.Quoted(name)
	}
	if len(names) == 1 {
		return names[0]
	}
	return "[" + strings.Join(names, ", ") + "]"
}
