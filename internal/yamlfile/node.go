package yamlfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"example.com/botd/fsm"
)

// Shape is what a node holds.
type Shape uint8

// The shapes.
const (
	Blank Shape = iota
	Scalar
	List
	Map
	Invalid // its mistake has been reported
)

// Node is a value with its aliases and merge keys resolved. A scalar is kept as it
// was typed: what it means depends on what is expected there.
type Node struct {
	Kind  Shape
	Text  string
	Items []*Node
	Pairs []Pair
	At    fsm.Pos

	size, depth int // with aliases written out
}

// Pair is an entry of a map.
type Pair struct {
	Key   string
	At    fsm.Pos
	Value *Node
}

// Get returns a key's value, or nil if there is none or n is nil. Keys compare as [fsm.Fold] does.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	for _, pair := range n.Pairs {
		if fsm.Fold(pair.Key) == key {
			return pair.Value
		}
	}
	return nil
}

// String is the same for nodes that say the same, wherever they stand.
func (n *Node) String() string {
	text := fmt.Appendf(nil, "(%d%q%v", n.Kind, n.Text, n.Items)
	for _, pair := range n.Pairs {
		text = fmt.Appendf(text, "%q%v", pair.Key, pair.Value)
	}
	return string(text) + ")"
}

func (n *Node) describe() string {
	switch n.Kind {
	case List:
		return "a list"
	case Map:
		return "keys and values"
	}
	if key, value, found := strings.Cut(n.Text, ":"); found && value != "" && !strings.ContainsAny(key, ` "`) {
		return fmt.Sprintf("%.80q (a colon needs a space after it)", n.Text)
	}
	return fmt.Sprintf("%.80q", n.Text)
}

// builder turns yaml.v3's tree into ours.
type builder struct {
	name     string
	text     string
	lines    []string
	runes    []rune // of line runesOf
	runesOf  int
	anchored map[*yaml.Node]*Node // nil while it is being built
	problems fsm.Errors
	stopped  bool
}

func (b *builder) at(line, column int) fsm.Pos {
	return fsm.Pos{File: b.name, Line: line, Column: column}
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// find returns the first place from a line on at which index finds something.
func (b *builder) find(from int, index func(line string) int) (fsm.Pos, bool) {
	if b.lines == nil {
		b.lines = strings.Split(lineEnds.Replace(b.text), "\n")
	}
	for i := max(from, 1) - 1; i < len(b.lines); i++ {
		if found := index(b.lines[i]); found >= 0 {
			return b.at(i+1, utf8.RuneCountInString(b.lines[i][:found])+1), true
		}
	}
	return fsm.Pos{}, false
}

var plainTags = []string{"!!str", "!!int", "!!float", "!!bool", "!!null", "!!map", "!!seq"}

// tagged reports a value that starts with "!". Of a lone "!" the tree shows nothing.
func (b *builder) tagged(from *yaml.Node) bool {
	if from.Style&yaml.TaggedStyle != 0 {
		return !slices.Contains(plainTags, from.Tag)
	}
	if from.Kind != yaml.ScalarNode {
		return false
	}
	_, rest := b.around(from)
	if from.Anchor != "" {
		rest = rest[min(len(from.Anchor)+1, len(rest)):]
		for len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
	}
	return len(rest) > 0 && rest[0] == '!'
}

// around returns the source line of a node, cut where the node starts.
func (b *builder) around(n *yaml.Node) (before, rest []rune) {
	if n.Line < 1 || n.Line > len(b.lines) {
		return nil, nil
	}
	if b.runesOf != n.Line {
		b.runes, b.runesOf = append(b.runes[:0], []rune(b.lines[n.Line-1])...), n.Line
	}
	cut := min(max(n.Column-1, 0), len(b.runes))
	return b.runes[:cut], b.runes[cut:]
}

const tagMistake = `YAML reads a leading "!" as a tag; in a guard write "not", and put other text in quotes`

func isBlank(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null" }

func (b *builder) stop(at fsm.Pos, format string, args ...any) {
	if !b.stopped {
		b.problems.Add(at, format, args...)
	}
	b.stopped = true
}

func (b *builder) build(from *yaml.Node, depth int) *Node {
	n := &Node{Kind: Invalid, At: b.at(from.Line, from.Column), size: 2 + len(from.Value)}
	if from.Kind == yaml.AliasNode {
		target, known := b.anchored[from.Alias]
		switch {
		case !known: // the anchor is on a key
			return b.build(from.Alias, depth)
		case target == nil:
			b.stop(n.At, "the alias *%s is inside its own anchor", from.Value)
			return n
		}
		return target
	}
	if from.Anchor != "" {
		b.anchored[from] = nil
		defer func() { b.anchored[from] = n }()
	}
	switch {
	case b.stopped || depth > MaxDepth:
		n.depth = 1
	case b.tagged(from):
		b.problems.Add(n.At, tagMistake)
	case isBlank(from):
		n.Kind = Blank
	case from.Kind == yaml.ScalarNode:
		n.Kind, n.Text = Scalar, from.Value
	case from.Kind == yaml.SequenceNode:
		n.Kind = List
		for _, item := range from.Content {
			n.Items = append(n.Items, b.inside(n, item, depth))
		}
	default:
		b.buildMap(n, from, depth)
	}
	if depth+n.depth > MaxDepth {
		b.stop(n.At, "nested more than %d deep", MaxDepth)
	}
	return n
}

// inside builds a part of parent, and counts it towards the limits.
func (b *builder) inside(parent *Node, from *yaml.Node, depth int) *Node {
	n := b.build(from, depth+1)
	parent.depth = max(parent.depth, n.depth+1)
	if parent.size = min(parent.size+n.size, MaxSize+1); parent.size > MaxSize {
		b.stop(b.at(from.Line, from.Column), "with its aliases written out, the file is larger than the limit of %d MiB", MaxSize>>20)
	}
	return n
}

func (b *builder) buildMap(n *Node, from *yaml.Node, depth int) {
	n.Kind, n.Pairs = Map, make([]Pair, 0, len(from.Content)/2)
	seen := map[string]fsm.Pos{}
	var merged []*Node
	for i := 0; i+1 < len(from.Content) && !b.stopped; i += 2 {
		key, value := from.Content[i], b.inside(n, from.Content[i+1], depth)
		at := b.at(key.Line, key.Column)
		if key.Alias != nil {
			key = key.Alias
		}
		n.size += len(key.Value)
		folded := fsm.Fold(key.Value)
		switch earlier, repeated := seen[folded]; {
		case key.Kind != yaml.ScalarNode || folded == "" || key.Style&yaml.TaggedStyle != 0 && !slices.Contains(plainTags, key.Tag):
			b.problems.Add(at, "a key must be a plain name")
		case key.Tag == "!!merge" && value.Kind == List:
			merged = append(merged, value.Items...)
		case key.Tag == "!!merge":
			merged = append(merged, value)
		case b.splitAtComma(from, i) && len(n.Pairs) > 0:
			b.problems.Add(at, "%.80q has no value; if the comma before it is part of a value, put that value in quotes (a decimal mark is a point)", key.Value)
			n.Pairs[len(n.Pairs)-1].Value = &Node{Kind: Invalid, At: at}
		case repeated:
			b.problems.Add(at, "the key %.80q is repeated; it is also on line %d", key.Value, earlier.Line)
		default:
			seen[folded] = at
			n.Pairs = append(n.Pairs, Pair{strings.TrimSpace(key.Value), at, value})
		}
	}
	b.merge(n, merged, seen)
}

// merge adds the keys that a map does not have itself.
func (b *builder) merge(n *Node, sources []*Node, seen map[string]fsm.Pos) {
	for _, source := range sources {
		if source.Kind != Map && source.Kind != Invalid {
			b.problems.Add(source.At, `"<<" merges keys and values, not %s`, source.describe())
		}
		for _, pair := range source.Pairs {
			if _, taken := seen[fsm.Fold(pair.Key)]; !taken && !b.stopped {
				seen[fsm.Fold(pair.Key)] = pair.At
				n.Pairs = append(n.Pairs, pair)
			}
		}
	}
}

// splitAtComma reports whether key number i of a map in braces looks like the rest of the value before it.
func (b *builder) splitAtComma(m *yaml.Node, i int) bool {
	if m.Style&yaml.FlowStyle == 0 || i == 0 {
		return false
	}
	before, value := m.Content[i-1], m.Content[i+1]
	if !isBlank(value) || value.Value != "" || before.Kind != yaml.ScalarNode || before.Style != 0 || isBlank(before) {
		return false
	}
	key, _ := b.around(value)
	for len(key) > 0 && key[len(key)-1] == ' ' {
		key = key[:len(key)-1]
	}
	return len(key) == 0 || key[len(key)-1] != ':'
}
