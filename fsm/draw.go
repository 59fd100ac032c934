package fsm

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Detail is how much a diagram says of each row.
type Detail bool

// The levels of detail.
const (
	NamesOnly  Detail = false
	WithGuards Detail = true // with the parameters' values filled in
)

// arrow is an edge to one of its targets.
type arrow struct {
	from, to *state
	label    []string // lines
	off      bool
}

func (m *Machine) arrows(detail Detail) (arrows []arrow) {
	s := solver{logic: newLogic(m)}
	for _, r := range m.rows {
		off := s.switchedOff(r.guard, r.edges[0].source)
		label := []string{r.name}
		if off {
			label[0] += " (off)"
		} else if detail == WithGuards {
			label = append(label, wrap(m.trigger(r))...)
		}
		for _, e := range r.edges {
			for _, target := range r.targets {
				arrows = append(arrows, arrow{e.source, target, label, off})
			}
		}
	}
	return arrows
}

func (m *Machine) trigger(r *row) (parts []string) {
	if r.interrupt {
		parts = append(parts, "interrupt")
	}
	if len(r.events) > 0 {
		parts = append(parts, "on "+strings.Join(m.chart.Rows[r.id].Events, " or "))
	}
	if !r.guard.fixed || r.guard.never() {
		clauses := r.guard.withValues(true).joined(opAnd)
		for i, clause := range clauses {
			text := clause.String()
			if clause.op == opOr && len(clauses) > 1 {
				text = "(" + text + ")"
			}
			if i == 0 {
				parts = append(parts, "when "+text)
			} else {
				parts = append(parts, "and "+text)
			}
		}
	}
	if r.hold != nil {
		parts = append(parts, "for "+r.hold.withValues(true).String())
	}
	return parts
}

// wrap puts each part on a line, and breaks long ones before an "or" or an "and".
func wrap(parts []string) (lines []string) {
	const width = 40
	for _, part := range parts {
		line := ""
		for piece := range strings.SplitSeq(strings.NewReplacer(" or ", "\n or ", " and ", "\n and ").Replace(part), "\n") {
			if line != "" && utf8.RuneCountInString(line+piece) > width {
				lines, line, piece = append(lines, line), "", piece[1:]
			}
			line += piece
		}
		lines = append(lines, line)
	}
	return lines
}

func (s *state) label() string {
	switch s.history {
	case Shallow:
		return s.name + " (H)"
	case Deep:
		return s.name + " (H*)"
	}
	return s.name
}

// drawing is a diagram's text. States go by number in it, so their names are only ever labels.
type drawing struct{ strings.Builder }

func (d *drawing) line(depth int, format string, args ...any) {
	d.WriteString(strings.Repeat("  ", depth) + fmt.Sprintf(format, args...) + "\n")
}

// Mermaid draws the chart as a Mermaid state diagram.
func (m *Machine) Mermaid(detail Detail) string {
	var d drawing
	d.line(0, "stateDiagram-v2")
	d.mermaidInside(m.root, 1)
	for _, a := range m.arrows(detail) {
		lines := make([]string, len(a.label))
		for i, line := range a.label {
			lines[i] = mermaidText(line)
		}
		d.line(1, "s%d --> s%d: %s", a.from.id, a.to.id, strings.Join(lines, "<br>"))
	}
	return d.String()
}

func (d *drawing) mermaidInside(tier *state, depth int) {
	for _, marker := range tier.markers {
		d.line(depth, `state "%s" as s%d`, mermaidText(marker.label()), marker.id)
	}
	for i, s := range tier.children {
		if tier.parallel && i > 0 {
			d.line(depth, "--")
		}
		if s.leaf() {
			d.line(depth, `state "%s" as s%d`, mermaidText(s.name), s.id)
			continue
		}
		d.line(depth, `state "%s" as s%d {`, mermaidText(s.name), s.id)
		d.mermaidInside(s, depth+1)
		d.line(depth, "}")
	}
	for _, s := range tier.initial {
		if !tier.parallel {
			d.line(depth, "[*] --> s%d", s.id)
		}
	}
}

// mermaidText writes as an entity whatever Mermaid, Markdown or HTML could take for syntax.
func mermaidText(text string) string {
	var out strings.Builder
	for i, r := range text {
		// "a < b" cannot start a tag; "direction LR" is a command wherever it stands.
		comparison := (r == '<' || r == '>') && strings.HasSuffix(text[:i], " ") && strings.IndexAny(text[i+1:], " =") == 0
		command := r == ' ' && strings.HasSuffix(strings.ToLower(text[:i]), "direction")
		if !command && (comparison || unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" _.,()+-/=!", r)) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}

// DOT draws the chart for Graphviz.
func (m *Machine) DOT(detail Detail) string {
	var d drawing
	d.line(0, "digraph %s {", dotText(m.chart.Name))
	d.line(1, `graph [compound=true, newrank=true, fontname="Helvetica", fontsize=13, labeljust=l, nodesep=0.4, pad=0.2]`)
	d.line(1, `node [shape=box, style="rounded,filled", fillcolor="#dbeafe", color="#1e40af", fontname="Helvetica", fontsize=13]`)
	d.line(1, `edge [color="#475569", fontname="Helvetica", fontsize=9]`)
	d.dotInside(m.root, 1)
	for _, a := range m.arrows(detail) {
		attributes := "label=" + dotText(a.label...)
		if a.off {
			attributes += `, style=dashed, color="#94a3b8", fontcolor="#64748b"`
		}
		d.dotEdge(1, fmt.Sprint("s", a.from.id), a.from, a.to, attributes)
	}
	d.line(0, "}")
	return d.String()
}

// dotInside gives each tier a dot, which marks where it starts and stands for the tier in edges.
func (d *drawing) dotInside(tier *state, depth int) {
	start := fmt.Sprint("s", tier.id)
	if tier.parent == nil {
		start = "start"
	}
	if len(tier.initial) == 0 {
		d.line(depth, "%s [shape=point, style=invis]", start)
	} else {
		d.line(depth, `%s [shape=point, width=0.12, fillcolor="#1e40af"]`, start)
	}
	for _, marker := range tier.markers {
		d.line(depth, "s%d [label=%s, shape=ellipse]", marker.id, dotText(marker.label()))
	}
	for _, s := range tier.children {
		if s.leaf() {
			d.line(depth, "s%d [label=%s]", s.id, dotText(s.name))
			continue
		}
		d.line(depth, "subgraph cluster_%d {", s.id)
		style := "rounded"
		if tier.parallel {
			style += ",dashed"
		}
		d.line(depth+1, `graph [label=%s, style="%s", color="#64748b"]`, dotText(s.name), style)
		d.dotInside(s, depth+1)
		d.line(depth, "}")
	}
	for _, s := range tier.initial {
		d.dotEdge(depth, start, tier, s, "arrowsize=0.7")
	}
}

func (d *drawing) dotEdge(depth int, tail string, from, to *state, attributes string) {
	if !from.leaf() && !from.contains(to) {
		attributes += fmt.Sprint(", ltail=cluster_", from.id)
	}
	if !to.leaf() && !to.contains(from) {
		attributes += fmt.Sprint(", lhead=cluster_", to.id)
	}
	d.line(depth, "%s -> s%d [%s]", tail, to.id, attributes)
}

var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

func dotText(lines ...string) string {
	if len(lines) == 1 {
		return `"` + dotEscapes.Replace(lines[0]) + `"`
	}
	return `"` + strings.ReplaceAll(dotEscapes.Replace(strings.Join(lines, "\n")+"\n"), "\n", `\l`) + `"`
}
