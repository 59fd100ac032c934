package yamlfile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/botd/fsm"
)

// Assignment reads KEY=VALUE from outside any file. The value is YAML, and so may be JSON.
func Assignment(text string) (Pair, error) {
	key, value, found := strings.Cut(text, "=")
	if key = strings.TrimSpace(key); !found || key == "" {
		return Pair{}, fmt.Errorf("expected KEY=VALUE, not %.80q", text)
	}
	n, problems := parse("", []byte(value))
	if len(problems) > 0 {
		return Pair{}, fmt.Errorf("%.80s: %s", key, problems[0].Message)
	}
	n.unplace()
	return Pair{Key: key, Value: n}, nil
}

func (n *Node) unplace() {
	n.At = fsm.Pos{}
	for _, item := range n.Items {
		item.unplace()
	}
	for i, pair := range n.Pairs {
		n.Pairs[i].At = fsm.Pos{}
		pair.Value.unplace()
	}
}

// Settings returns a copy of a chart with other values for parameters and other
// points or terms for scores, as a personality or a table test gives them.
func (r *Reader) Settings(chart fsm.Chart, pairs []Pair) fsm.Chart {
	if len(pairs) == 0 {
		return chart
	}
	chart.Params, chart.Scores = slices.Clone(chart.Params), slices.Clone(chart.Scores)
	s := settings{r, &chart, map[string]func(*Node){}}
	for i := range chart.Params {
		param := &chart.Params[i]
		s.offer(param.Name, func(n *Node) { param.Value = r.Value(n, *param) })
	}
	for i := range chart.Scores {
		score := &chart.Scores[i]
		s.offer(score.Name, func(n *Node) { score.Terms = r.Terms(n, *score) })
	}
	s.apply("", pairs)
	return chart
}

type settings struct {
	*Reader
	chart   *fsm.Chart
	setters map[string]func(*Node) // by folded name; nil for what leads to names
}

func (s settings) offer(name string, set func(*Node)) {
	name = fsm.Fold(name)
	for i, r := range name {
		if r == '.' {
			s.setters[name[:i]] = nil
		}
	}
	s.setters[name] = set
}

func (s settings) apply(prefix string, pairs []Pair) {
	for _, pair := range s.nested(pairs) {
		name := prefix + fsm.Fold(pair.Key)
		switch set, known := s.setters[name]; {
		case s.Problems.Full():
			return
		case set != nil:
			set(pair.Value)
		case known:
			s.apply(name+".", s.Map(pair.Value))
		default:
			s.unknown(prefix+pair.Key, pair)
		}
	}
}

func (s settings) unknown(name string, pair Pair) {
	for n := pair.Value; len(n.Pairs) > 0; n = n.Pairs[0].Value {
		name += "." + n.Pairs[0].Key
	}
	if slices.ContainsFunc(s.chart.Facts, func(fact fsm.Decl) bool { return fsm.Fold(fact.Name) == fsm.Fold(name) }) {
		s.Problems.Add(pair.At, "%q is a fact, which the game reports, not a parameter", name)
		return
	}
	s.Problems.AddUnknown(pair.At, "parameter", name, func() []string {
		names := append(s.chart.Params.Names(), s.chart.Params.Flat().Names()...)
		for _, score := range s.chart.Scores {
			for _, term := range score.Terms {
				names = append(names, score.Name+"."+term.Name)
			}
		}
		seen := map[string]bool{}
		return slices.DeleteFunc(append(names, "name", "description", "chart", "extends"), func(name string) (again bool) {
			again, seen[name] = seen[name], true
			return again
		})
	})
}

// Facts reads values for some of a machine's facts.
func (r *Reader) Facts(m *fsm.Machine, pairs []Pair) map[fsm.FactID]float64 {
	values := make(map[fsm.FactID]float64, len(pairs))
	for _, pair := range pairs {
		id, err := m.Fact(pair.Key)
		if err != nil && !r.Problems.Full() && fsm.IndexOf(m.Params().Names(), pair.Key) >= 0 {
			err = fmt.Errorf("%q is a parameter, not a fact", pair.Key)
		}
		if r.Problems.Include(pair.At, err); err != nil {
			continue
		}
		decl := m.Chart().Facts[id]
		value := r.Value(pair.Value, decl)
		if values[id] = value.Number; decl.Type == fsm.Choice {
			values[id] = float64(slices.Index(decl.Of, value.Text))
		}
	}
	return values
}

// AssignFacts applies assignments of the form NAME=VALUE to a machine's facts.
func AssignFacts(m *fsm.Machine, facts fsm.Facts, assignments ...string) error {
	var r Reader
	var pairs []Pair
	for _, text := range assignments {
		pair, err := Assignment(text)
		if r.Problems.Include(fsm.Pos{}, err); err == nil {
			pairs = append(pairs, pair)
		}
	}
	for id, x := range r.Facts(m, pairs) {
		facts[id] = x
	}
	return r.Err()
}

// Terms returns a score's terms with those of n merged in: other points for one that it has, or a new one.
func (r *Reader) Terms(n *Node, score fsm.Score) []fsm.Term {
	terms := slices.Clone(score.Terms)
	names, places := make([]string, len(terms)), make(map[string]int, len(terms))
	for i, term := range terms {
		names[i], places[fsm.Fold(term.Name)] = term.Name, i
	}
	for _, pair := range r.nested(r.Map(n)) {
		i, known := places[fsm.Fold(pair.Key)]
		points, per := pair.Value, pair.Value.Get("per")
		if pair.Value.Kind == Map {
			r.Keys(&Node{Kind: Map, Pairs: r.nested(pair.Value.Pairs)}, "per", "points", "doc")
			points = pair.Value.Get("points")
		}
		switch {
		case known:
		case per != nil && points != nil:
			i, terms = len(terms), append(terms, fsm.Term{Name: pair.Key, Per: "0"})
		case pair.Value.Kind == Map || len(names) == 0:
			r.Problems.Add(pair.At, `%s: the new term %.80q needs "per" and "points"`, score.Name, pair.Key)
			continue
		default:
			r.Problems.Add(pair.At, "%s: %v (a new term is {per: …, points: …})", score.Name, fsm.Unknown("term", pair.Key, names))
			continue
		}
		term := &terms[i]
		if text := r.Word(per); text != "" {
			term.Per, term.PerAt = text, per.At
		}
		if points != nil {
			term.Points = r.Value(points, fsm.Decl{Name: score.Name + "." + term.Name, Type: fsm.Number}).Number
			term.PointsAt = points.At
		}
		if doc := pair.Value.Get("doc"); doc != nil {
			term.Doc = r.Text(doc)
		}
	}
	return terms
}
