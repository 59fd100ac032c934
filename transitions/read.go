package transitions

import (
	"cmp"
	"errors"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

// reader lays a chart file over the chart that it extends, which may be empty.
type reader struct {
	yamlfile.Reader
	flawed []fsm.Pos // what could not be read whole, and so need not be blamed again
}

type node = yamlfile.Node

// includeNew adds the compiler's mistakes, except those that follow from one of ours.
func (r *reader) includeNew(err error) {
	var found fsm.Errors
	errors.As(err, &found)
	for _, problem := range found {
		if !slices.Contains(r.flawed, problem.At) {
			r.Problems.Add(problem.At, "%s", problem.Message)
		}
	}
}

// mind notes at as flawed if the function that it returns is called after a new mistake.
func (r *reader) mind(at fsm.Pos) func() {
	before := r.Mistakes()
	return func() {
		if r.Mistakes() > before {
			r.flawed = append(r.flawed, at)
		}
	}
}

func (r *reader) chart(root *node, chart fsm.Chart) fsm.Chart {
	defer r.mind(root.At)()
	r.Keys(root, "chart", "version", "doc", "description", "extends", "clock", "facts", "events", "params",
		"scores", "conditions", "assume", "initial", "states", "transitions", "remove")
	chart.At = fsm.Origin{Pos: root.At}
	chart.Name = r.Word(r.Need(root, "chart"))
	chart.Base = cmp.Or(chart.Base, chart.Name)
	chart.Doc = r.Text(cmp.Or(root.Get("doc"), root.Get("description")))
	chart.Clock = cmp.Or(r.Word(root.Get("clock")), chart.Clock)
	chart.Facts = r.decls(root.Get("facts"), chart.Facts, false)
	chart.Params = r.decls(root.Get("params"), chart.Params, true)
	chart.Events = r.events(root.Get("events"), chart.Events, &chart.At)
	chart.Scores = overlay(r.Map(root.Get("scores")), chart.Scores, func(s fsm.Score) string { return s.Name }, r.score)
	chart.Conditions = r.conditions(root.Get("conditions"), chart.Conditions)
	chart.Assume = r.conditions(root.Get("assume"), chart.Assume)
	if initial := root.Get("initial"); initial != nil {
		chart.Initial = r.words(initial, &chart.At)
	}
	if len(chart.States) == 0 {
		r.Need(root, "states")
	}
	chart.States = r.states(root.Get("states"), chart.States)
	chart.Rows = r.rows(root, chart.Rows)
	return chart
}

// overlay reads each pair over the inherited item of its name, or else over a new one.
func overlay[T any](pairs []yamlfile.Pair, inherited []T, name func(T) string, read func(yamlfile.Pair, T) T) []T {
	items := slices.Clone(inherited)
	places := make(map[string]int, len(items))
	for i, item := range items {
		places[fsm.Fold(name(item))] = i
	}
	for _, pair := range pairs {
		if i, known := places[fsm.Fold(pair.Key)]; known {
			pair.Key = name(items[i])
			items[i] = read(pair, items[i])
		} else {
			var fresh T
			items = append(items, read(pair, fresh))
		}
	}
	return items
}

// words reads a name or a list of names, and notes in origin where each was.
func (r *reader) words(n *node, origin *fsm.Origin) (texts []string) {
	for _, word := range r.Words(n) {
		texts, origin.Words = append(texts, word.Text), append(origin.Words, word)
	}
	return texts
}

// word is words for exactly one.
func (r *reader) word(n *node, origin *fsm.Origin) string {
	text := r.Word(n)
	if text != "" {
		origin.Words = append(origin.Words, fsm.Word{Text: text, At: n.At})
	}
	return text
}

func (r *reader) events(n *node, inherited []string, origin *fsm.Origin) []string {
	known := make(map[string]bool, len(inherited))
	for _, name := range inherited {
		known[fsm.Fold(name)] = true
	}
	return slices.Concat(inherited, slices.DeleteFunc(r.words(n, origin), func(name string) bool { return known[fsm.Fold(name)] }))
}

func (r *reader) score(pair yamlfile.Pair, score fsm.Score) fsm.Score {
	score.Name, score.At = pair.Key, pair.At
	score.Terms = r.Terms(pair.Value, score)
	return score
}

func (r *reader) conditions(n *node, inherited []fsm.Condition) []fsm.Condition {
	return overlay(r.Map(n), inherited, func(c fsm.Condition) string { return c.Name }, r.condition)
}

func (r *reader) condition(pair yamlfile.Pair, _ fsm.Condition) fsm.Condition {
	condition := fsm.Condition{Name: pair.Key, At: fsm.Origin{Pos: pair.At}}
	if condition.Is = r.word(pair.Value, &condition.At); condition.Is == "" {
		r.flawed = append(r.flawed, pair.At)
	}
	return condition
}

func (r *reader) states(n *node, inherited []fsm.State) []fsm.State {
	return overlay(r.Map(n), inherited, func(s fsm.State) string { return s.Name }, r.state)
}

func (r *reader) state(pair yamlfile.Pair, state fsm.State) fsm.State {
	state.Name, state.At = pair.Key, fsm.Origin{Pos: pair.At}
	n := pair.Value
	if n.Kind == yamlfile.Blank || !r.Keys(n, "doc", "states", "initial", "parallel", "history", "default") {
		return state
	}
	state.Doc = cmp.Or(r.Text(n.Get("doc")), state.Doc)
	state.States = r.states(n.Get("states"), state.States)
	state.History = cmp.Or(fsm.History(fsm.Fold(r.Word(n.Get("history")))), state.History)
	if initial := n.Get("initial"); initial != nil {
		state.Initial = r.words(initial, &state.At)
	}
	if fallback := n.Get("default"); fallback != nil {
		state.Default = r.words(fallback, &state.At)
	}
	if parallel := n.Get("parallel"); parallel != nil {
		state.Parallel = r.Bool(parallel)
	}
	return state
}

func (r *reader) decls(n *node, inherited []fsm.Decl, param bool) []fsm.Decl {
	return overlay(r.Map(n), inherited, func(d fsm.Decl) string { return d.Name }, func(pair yamlfile.Pair, decl fsm.Decl) fsm.Decl {
		return r.decl(pair, decl, param)
	})
}

// decl keeps what it does not restate of an inherited declaration of the same type.
func (r *reader) decl(pair yamlfile.Pair, decl fsm.Decl, param bool) fsm.Decl {
	defer r.mind(pair.At)()
	n, typeNode := pair.Value, pair.Value
	if n.Kind == yamlfile.Map {
		r.Keys(n, "type", "default", "min", "max", "of", "fields", "doc", "game")
		if typeNode = n.Get("type"); decl.Type == "" {
			r.Need(n, "type")
		}
	}
	declared := fsm.Type(fsm.Fold(r.Word(typeNode)))
	fresh := declared != "" && declared != decl.Type
	if fresh {
		decl = fsm.Decl{Type: declared}
	}
	decl.Name, decl.At = pair.Key, pair.At
	if fresh && !slices.Contains(fsm.Types(), string(declared)) {
		r.Problems.AddUnknown(typeNode.At, "type", string(declared), fsm.Types)
		return decl
	}
	decl.Doc = cmp.Or(r.Text(n.Get("doc")), decl.Doc)
	decl.Min, decl.Max = r.bound(n.Get("min"), decl, decl.Min), r.bound(n.Get("max"), decl, decl.Max)
	if game := n.Get("game"); game != nil {
		decl.Game = r.Bool(game)
	}
	if of := n.Get("of"); of != nil {
		decl.Of = r.words(of, &fsm.Origin{})
	}
	if fields := n.Get("fields"); fields != nil && len(decl.Value.Entries) > 0 {
		r.Fail(fields, "the fields of an inherited group that has entries cannot be changed")
	} else {
		decl.Fields = r.decls(fields, decl.Fields, true)
	}
	if param && fresh && declared.Scalar() && n.Get("default") == nil {
		r.Problems.Add(pair.At, `%s needs a "default"`, decl.Name)
	}
	decl.Value = r.Value(n.Get("default"), decl)
	return decl
}

func (r *reader) bound(n *node, decl fsm.Decl, inherited *float64) *float64 {
	if n == nil {
		return inherited
	}
	if !decl.Type.Numeric() {
		decl.Type = fsm.Number
	}
	return new(r.Number(n, fsm.Decl{Name: decl.Name, Type: decl.Type}))
}
