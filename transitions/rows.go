package transitions

import (
	"cmp"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

func (r *reader) row(n *node) fsm.Row {
	defer r.mind(n.At)()
	row := fsm.Row{At: fsm.Origin{Pos: n.At}}
	r.Keys(n, "name", "doc", "from", "to", "event", "when", "for", "interrupt", "before")
	row.Name = r.word(n.Get("name"), &row.At)
	row.Doc = r.Text(n.Get("doc"))
	row.From = r.words(r.Need(n, "from"), &row.At)
	row.To = r.words(r.Need(n, "to"), &row.At)
	row.Events = r.words(n.Get("event"), &row.At)
	if event := n.Get("event"); event != nil && event.Kind == yamlfile.List && len(event.Items) == 0 {
		r.Fail(event, `the list is empty; a row that needs no event has no "event"`)
	}
	row.When = r.word(n.Get("when"), &row.At)
	row.For = r.word(n.Get("for"), &row.At)
	row.Interrupt = r.Bool(n.Get("interrupt"))
	return row
}

// slot is a place in the table, with the rows that asked to come before it.
type slot struct {
	row    *fsm.Row // nil once it is removed or moved
	before []*slot
}

func (s *slot) appendRows(rows []fsm.Row) []fsm.Row {
	for _, earlier := range s.before {
		rows = earlier.appendRows(rows)
	}
	if s.row != nil {
		rows = append(rows, *s.row)
	}
	return rows
}

// rows applies a file's "remove" and "transitions" to the inherited rows.
func (r *reader) rows(root *node, inherited []fsm.Row) []fsm.Row {
	var end slot
	slots, replaceable := map[string]*slot{}, map[string]bool{}
	add := func(row *fsm.Row, before *slot) {
		slots[fsm.Fold(row.Name)] = &slot{row: row}
		before.before = append(before.before, slots[fsm.Fold(row.Name)])
	}
	find := func(name string, at fsm.Pos) *slot {
		found := slots[fsm.Fold(name)]
		if found == nil {
			r.Problems.AddUnknown(at, "row", name, func() []string { return rowNames(end.appendRows(nil)) })
		}
		return found
	}
	for _, row := range inherited {
		add(&row, &end)
		replaceable[fsm.Fold(row.Name)] = true
	}
	for _, word := range r.Words(root.Get("remove")) {
		if removed := find(word.Text, word.At); removed != nil {
			removed.row = nil
			delete(replaceable, fsm.Fold(word.Text))
		}
	}
	nodes := r.List(root.Get("transitions"))
	own := make([]fsm.Row, len(nodes))
	for i, n := range nodes {
		own[i] = r.row(n)
	}
	for i, row := range fsm.NameRows(own) {
		key := fsm.Fold(row.Name)
		var before *slot
		if name := r.Word(nodes[i].Get("before")); name != "" {
			before = find(name, nodes[i].Get("before").At)
		}
		switch replaces := replaceable[key]; {
		case replaces && before == nil:
			slots[key].row = &row
		case replaces:
			slots[key].row = nil
			add(&row, before)
		default:
			add(&row, cmp.Or(before, &end))
		}
		delete(replaceable, key) // a second row of that name is a mistake, which the compiler reports
	}
	return slices.Clip(end.appendRows(nil))
}

func rowNames(rows []fsm.Row) []string {
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.Name
	}
	return names
}
