package yamlfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/botd/fsm"
)

// Version is the format of every kind of file that this build reads.
const Version = 1

// Reader gives nodes their meaning, and collects every mistake on the way. Each
// method returns a zero value for a mistake, and also for a nil node, which is what
// [Node.Get] gives for a key that was left out.
type Reader struct {
	Problems fsm.Errors
	invalid  int
}

// Mistakes is a count that grows whenever something cannot be read.
func (r *Reader) Mistakes() int { return len(r.Problems) + r.invalid }

// Open takes up a file's own mistakes, checks its version, and returns its root.
func (r *Reader) Open(file *File) *Node {
	r.Problems.Include(fsm.Pos{}, file.Problems.Err())
	if n := file.Root.Get("version"); n != nil {
		if version, ok := r.number(n, fsm.Decl{Type: fsm.Integer}); ok && version != Version {
			r.Fail(n, "format version %v is not known; this build of botd reads version %d", version, Version)
		}
	}
	return file.Root
}

// Err returns the mistakes so far, or nil.
func (r *Reader) Err() error { return r.Problems.Err() }

// Fail records a mistake in a node.
func (r *Reader) Fail(n *Node, format string, args ...any) { r.Problems.Add(n.At, format, args...) }

// is reports whether n has a shape, and records a mistake if it is there but has another.
func (r *Reader) is(n *Node, shape Shape, expected string) bool {
	switch {
	case n == nil || r.Problems.Full():
	case n.Kind == Invalid:
		r.invalid++
	case n.Kind == shape:
		return true
	case n.Kind == Blank:
		r.Fail(n, "the value is blank; expected %s", expected)
	default:
		r.Fail(n, "expected %s, not %s", expected, n.describe())
	}
	return false
}

// Map returns the entries of a map.
func (r *Reader) Map(n *Node) []Pair {
	if !r.is(n, Map, "keys and values") {
		return nil
	}
	return n.Pairs
}

// Keys checks that n is a map with no keys but the given ones, which are in lower case.
func (r *Reader) Keys(n *Node, keys ...string) bool {
	for _, pair := range r.Map(n) {
		if !slices.Contains(keys, fsm.Fold(pair.Key)) {
			r.Problems.AddUnknown(pair.At, "key", pair.Key, func() []string { return keys })
		}
	}
	return n != nil && n.Kind == Map
}

// Need is [Node.Get] for a key that a map must have.
func (r *Reader) Need(n *Node, key string) *Node {
	value := n.Get(key)
	if value == nil && n != nil && n.Kind == Map {
		r.Fail(n, "%q is missing", key)
	}
	return value
}

// List returns the items of a list.
func (r *Reader) List(n *Node) []*Node {
	if !r.is(n, List, "a list") {
		return nil
	}
	return n.Items
}

// Several returns the items of a list, or a lone value as a list of one.
func (r *Reader) Several(n *Node) []*Node {
	if n != nil && n.Kind == Scalar {
		return []*Node{n}
	}
	if !r.is(n, List, "a value or a list") {
		return nil
	}
	return n.Items
}

// Text returns a scalar without the space around it. It may be empty.
func (r *Reader) Text(n *Node) string {
	if !r.is(n, Scalar, "text") {
		return ""
	}
	return strings.TrimSpace(n.Text)
}

// Word is [Reader.Text] for what must not be empty, such as a name.
func (r *Reader) Word(n *Node) string {
	text := r.Text(n)
	if text == "" && n != nil && n.Kind == Scalar {
		r.Fail(n, "the value is blank")
	}
	return text
}

// Words reads one word or a list of them.
func (r *Reader) Words(n *Node) (words []fsm.Word) {
	for _, item := range r.Several(n) {
		if word := r.Word(item); word != "" {
			words = append(words, fsm.Word{Text: word, At: item.At})
		}
	}
	return words
}

var truths = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// Bool reads true, yes or on, or false, no or off.
func (r *Reader) Bool(n *Node) bool {
	if !r.is(n, Scalar, "true or false") {
		return false
	}
	value, known := truths[fsm.Fold(n.Text)]
	if !known {
		r.Fail(n, "expected true or false (or yes, no, on, off), not %.80q", n.Text)
	}
	return value
}

// Number reads a number of the type and within the range that decl gives.
func (r *Reader) Number(n *Node, decl fsm.Decl) float64 {
	x, _ := r.number(n, decl)
	return x
}

func (r *Reader) number(n *Node, decl fsm.Decl) (float64, bool) {
	if !r.is(n, Scalar, "a number") {
		return 0, false
	}
	x, err := parseNumber(n.Text, decl.Type == fsm.Fraction)
	if err == nil {
		err = decl.CheckNumber(x)
	}
	if err != nil {
		r.failIn(n, decl, err)
		return 0, false
	}
	return x, true
}

func (r *Reader) failIn(n *Node, decl fsm.Decl, err error) {
	if decl.Name != "" {
		err = fmt.Errorf("%s: %w", decl.Name, err)
	}
	r.Fail(n, "%v", err)
}

var (
	decimal     = regexp.MustCompile(`^([+-]?(?:\d+\.?\d*|\.\d+))([eE][+-]?\d+)?[\s\p{Zs}]*(%)?$`)
	commaNumber = regexp.MustCompile(`^[+-]?[\d.]*,[\d.,]+\s*%?$`)
)

func parseNumber(text string, fraction bool) (float64, error) {
	text = strings.Replace(strings.TrimSpace(text), "\u2212", "-", 1)
	parts := decimal.FindStringSubmatch(text)
	switch {
	case commaNumber.MatchString(text):
		return 0, fmt.Errorf("%.80q is unclear; the decimal mark is a point, and thousands have no mark", text)
	case parts == nil || parts[2] != "" && parts[3] != "":
		return 0, fmt.Errorf("expected a number, not %.80q", text)
	case parts[3] != "" && !fraction:
		return 0, fmt.Errorf("%.80q: only a fraction can be a percentage", text)
	case parts[3] != "":
		parts[2] = "e-2" // dividing by 100 would round twice
	}
	x, err := strconv.ParseFloat(parts[1]+parts[2], 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%.80s is too large", text)
	}
	return x, err
}
