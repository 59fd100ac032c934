package yamlfile

import (
	"slices"
	"strings"

	"example.com/botd/fsm"
)

// Value reads a value for a declaration. After a mistake it is the one that decl had.
// A group's entries are merged into those that decl has.
func (r *Reader) Value(n *Node, decl fsm.Decl) fsm.Value {
	if n == nil || n.Kind == Invalid {
		return decl.Value
	}
	if n.Kind == Blank {
		r.Fail(n, "%s is blank; give it a value or leave it out", decl.Name)
		return decl.Value
	}
	mistakes, value := r.Mistakes(), fsm.Value{At: n.At}
	switch decl.Type {
	case fsm.Bool:
		if r.Bool(n) {
			value.Number = 1
		}
	case fsm.Number, fsm.Integer, fsm.Fraction:
		value.Number = r.Number(n, decl)
	case fsm.Choice:
		value.Text = r.choice(n, decl)
	case fsm.Text:
		value.Text = r.Text(n)
	case fsm.Numbers:
		for _, item := range r.Several(n) {
			value.Numbers = append(value.Numbers, r.Number(item, decl))
		}
	case fsm.Ranking:
		value.Ranking = r.ranking(n, decl)
	case fsm.Group:
		value.Entries = r.entries(n, decl)
	}
	if r.Mistakes() > mistakes {
		return decl.Value
	}
	return value
}

func (r *Reader) choice(n *Node, decl fsm.Decl) string {
	name := r.Word(n)
	if i := fsm.IndexOf(decl.Of, name); i >= 0 {
		return decl.Of[i]
	}
	if name != "" {
		r.failIn(n, decl, fsm.Unknown("choice", name, decl.Of))
	}
	return ""
}

func (r *Reader) ranking(n *Node, decl fsm.Decl) (ranking []string) {
	items := r.Several(n)
	if n.Kind == Scalar && fsm.IndexOf(decl.Of, n.Text) < 0 { // a list without its brackets
		items = nil
		for name := range strings.SplitSeq(n.Text, ",") {
			items = append(items, &Node{Kind: Scalar, Text: name, At: n.At})
		}
	}
	for _, item := range items {
		switch choice := r.choice(item, decl); {
		case slices.Contains(ranking, choice):
			r.Fail(item, "%s: %q is ranked twice", decl.Name, choice)
		case choice != "":
			ranking = append(ranking, choice)
		}
	}
	whole, _ := decl.Settle(fsm.Value{Ranking: ranking}) // only valid choices were kept
	return whole.Ranking
}

// isOff reports whether a group or an entry is written as off, to drop what was inherited.
func isOff(n *Node) bool {
	on, known := truths[fsm.Fold(n.Text)]
	return known && !on
}

func (r *Reader) entries(n *Node, decl fsm.Decl) []fsm.Entry {
	if isOff(n) {
		return nil
	}
	entries := slices.Clone(decl.Value.Entries)
	places := make(map[string]int, len(entries))
	for i, entry := range entries {
		places[fsm.Fold(entry.Name)] = i
	}
	for _, pair := range r.nested(r.Map(n)) {
		i, inherited := places[fsm.Fold(pair.Key)]
		switch off := isOff(pair.Value); {
		case len(decl.Of) > 0 && fsm.IndexOf(decl.Of, pair.Key) < 0:
			r.Problems.Add(pair.At, "%s: %v", decl.Name, fsm.Unknown("entry", pair.Key, decl.Of))
		case off && inherited:
			entries[i].Name = ""
		case off && len(decl.Of) == 0:
			r.Problems.Add(pair.At, "%s has no entry %.80q to switch off", decl.Name, pair.Key)
		case off:
		case inherited:
			entries[i] = r.entry(pair.Value, decl, entries[i])
		default:
			fresh := fsm.Entry{Name: pair.Key}
			for _, field := range decl.Fields {
				fresh.Values = append(fresh.Values, field.Value)
			}
			entries = append(entries, r.entry(pair.Value, decl, fresh))
		}
	}
	return slices.DeleteFunc(entries, func(entry fsm.Entry) bool { return entry.Name == "" })
}

func (r *Reader) entry(n *Node, group fsm.Decl, entry fsm.Entry) fsm.Entry {
	if truths[fsm.Fold(n.Text)] { // "on": the entry as it is, or with its defaults
		return entry
	}
	entry.Values = slices.Clone(entry.Values)
	fields := group.Fields.Names()
	for _, pair := range r.nested(r.Map(n)) {
		i := fsm.IndexOf(fields, pair.Key)
		if i < 0 {
			r.Problems.Add(pair.At, "%s.%s: %v", group.Name, entry.Name, fsm.Unknown("field", pair.Key, fields))
			continue
		}
		field := group.Fields[i]
		field.Name, field.Value = group.Name+"."+entry.Name+"."+field.Name, entry.Values[i]
		entry.Values[i] = r.Value(pair.Value, field)
	}
	return entry
}

// nested undoes the first dot of each key, so that "a.b: 1" is "a: {b: 1}", and
// joins the maps that then have one key.
func (r *Reader) nested(pairs []Pair) []Pair {
	var out []Pair
	places := map[string]int{}
	for _, pair := range pairs {
		if head, rest, dotted := strings.Cut(pair.Key, "."); dotted {
			pair = Pair{head, pair.At, &Node{Kind: Map, At: pair.At, Pairs: []Pair{{rest, pair.At, pair.Value}}}}
		} else if pair.Value.Kind == Map {
			own := *pair.Value // it may grow, and the file's own must not
			own.Pairs = slices.Clip(own.Pairs)
			pair.Value = &own
		}
		switch i, repeated := places[fsm.Fold(pair.Key)]; {
		case !repeated:
			places[fsm.Fold(pair.Key)] = len(out)
			out = append(out, pair)
		case out[i].Value.Kind == Map && pair.Value.Kind == Map:
			out[i].Value.Pairs = append(out[i].Value.Pairs, pair.Value.Pairs...)
		default:
			r.Problems.Add(pair.At, "the key %.80q is repeated; it is also on line %d", pair.Key, out[i].At.Line)
		}
	}
	return out
}
