package fsm_test

import (
	"html"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
)

func TestDiagramsFillInThresholds(t *testing.T) {
	m := machine(t, `
facts: {health: fraction}
params: {low: {type: fraction, default: 0.3}, careful: {type: bool, default: yes}, delay: {type: number, default: 2}}
conditions: {hurt: health < low}
states: {tier: {states: {a: , b: }}, c: }
transitions:
  - {name: flee, from: tier, to: c, when: careful and hurt, for: delay}
  - {name: charge, from: a, to: b, when: not careful}`)
	assert.Equal(t, `stateDiagram-v2
  state "tier" as s0 {
    state "a" as s1
    state "b" as s2
    [*] --> s1
  }
  state "c" as s3
  [*] --> s0
  s0 --> s3: flee<br>when health < 0.3<br>for 2
  s1 --> s2: charge (off)
`, m.Mermaid(fsm.WithGuards))
	assert.Contains(t, m.DOT(fsm.WithGuards), `s0 -> s3 [label="flee\lwhen health < 0.3\lfor 2\l", ltail=cluster_0]`)
	assert.Contains(t, m.DOT(fsm.NamesOnly), `s0 -> s3 [label="flee", ltail=cluster_0]`)
}

func TestNamesStayTextInDiagrams(t *testing.T) {
	const name = `"]; <b>&lt;\N %% direction LR`
	m := compile(t, fsm.Chart{Name: name, States: []fsm.State{{Name: name}}, Rows: []fsm.Row{{Name: name, From: []string{name}, To: []string{name}}}})
	assert.Contains(t, m.Mermaid(fsm.WithGuards), `state "#34;#93;#59; #60;b#62;#38;lt#59;#92;N #37;#37; direction#32;LR" as s0`)
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	dot := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	dot.Stdin = strings.NewReader(m.DOT(fsm.WithGuards))
	svg, err := dot.Output()
	require.NoError(t, err)
	assert.NotContains(t, string(svg), "<b>")
	assert.Equal(t, 2, strings.Count(html.UnescapeString(string(svg)), ">"+name+"</text>"), "the state and the row")
}
