// Package yamlfile is the one strict reader of the YAML that people type: charts,
// personalities, table tests and rosters. Whatever is clear is accepted however it
// is spelled, and whatever is unclear is an error with its line and column.
package yamlfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"gopkg.in/yaml.v3"

	"example.com/botd/fsm"
)

// Limits on a file.
const (
	MaxSize  = 8 << 20 // bytes, also with its aliases written out
	MaxDepth = 160     // lists and maps within each other
)

// File is a parsed file. It is immutable.
type File struct {
	Name     string
	Root     *Node      // a map
	Problems fsm.Errors // mistakes that did not stop the reading
}

// IsPath reports whether a reference names a file rather than something built in.
func IsPath(ref string) bool {
	extension := strings.ToLower(filepath.Ext(ref))
	return extension == ".yaml" || extension == ".yml"
}

// Beside resolves a path that was written in the file from. Either kind of slash separates folders.
func Beside(from, path string) string {
	if path = filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")); filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(from), path)
}

// Relative is the reverse of [Beside]: how the file from would refer to the file at path.
func Relative(from, path string) (string, error) {
	dir, err := filepath.Abs(filepath.Dir(from))
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	relative, _ := filepath.Rel(dir, path) // there is none from one drive to another
	return filepath.ToSlash(cmp.Or(relative, path)), nil
}

// Find lists the YAML files in and below a folder, in order, leaving out what is hidden.
func Find(dir string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch hidden := path != "." && strings.HasPrefix(filepath.Base(path), "."); {
		case err != nil:
			return openError(filepath.Join(dir, path), err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && IsPath(path):
			paths = append(paths, filepath.Join(dir, path))
		}
		return nil
	})
	return paths, err
}

// Read parses the file at path.
func Read(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, openError(path, err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, openError(path, err)
	}
	return Parse(path, data)
}

func openError(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w", path, cmp.Or(errors.Unwrap(err), err))
}

// Parse parses a file's contents. The error, an [fsm.Errors], means that nothing could be made of it.
func Parse(name string, data []byte) (*File, error) {
	root, problems := parse(name, data)
	switch {
	case root == nil:
	case root.Kind == Blank:
		problems.Add(fsm.Pos{File: name, Line: 1, Column: 1}, "the file is empty")
	case root.Kind == Map:
		return &File{Name: name, Root: root, Problems: problems}, nil
	case root.Kind != Invalid:
		problems.Add(root.At, `expected lines of "key: value", not %s`, root.describe())
	}
	return nil, problems.Err()
}

// parse returns no root after a mistake that leaves nothing to read.
func parse(name string, data []byte) (*Node, fsm.Errors) {
	b := &builder{name: name, anchored: map[*yaml.Node]*Node{}}
	if len(data) > MaxSize {
		b.problems.Add(b.at(1, 1), "the file is larger than the limit of %d MiB", MaxSize>>20)
		return nil, b.problems
	}
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // neither transformer fails
	b.text = string(data)
	if at, found := b.find(1, unreadable); found {
		b.problems.Add(at, "this is not UTF-8 text; save the file as UTF-8")
		return nil, b.problems
	}
	root := &Node{At: b.at(1, 1)}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); !b.stopped; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, b.problems
		case err != nil:
			b.syntaxError(err)
		case isBlank(document.Content[0]):
		case root.Kind != Blank:
			b.problems.Add(b.at(document.Line, document.Column), "a second document; a file holds only one")
			return root, b.problems
		default:
			root = b.build(document.Content[0], 1)
		}
	}
	return nil, b.problems
}

// unreadable finds the first byte that is not part of any text.
func unreadable(line string) int {
	for i, r := range line {
		if r < ' ' && r != '\t' || r == 0x7f || r == utf8.RuneError && !strings.HasPrefix(line[i:], "\uFFFD") {
			return i
		}
	}
	return -1
}

func indentingTab(line string) int {
	return strings.IndexByte(line[:len(line)-len(strings.TrimLeft(line, " \t"))], '\t')
}

var (
	syntaxMessage = regexp.MustCompile(`(?s)^yaml: (?:line (\d+): )?(.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
)

// culprits are what usually lies behind a message of yaml.v3's that would not help.
var culprits = []struct {
	index   func(line string) int
	message string
}{
	{indentingTab, "a tab in the indentation; indent with spaces"},
	{after(": ", "!"), tagMistake},
	{after("", "\u00a0"), "a non-breaking space, as pasted from a web page; type a plain one"},
}

func after(lead, text string) func(string) int {
	return func(line string) int {
		if i := strings.Index(line, lead+text); i >= 0 {
			return i + len(lead)
		}
		return -1
	}
}

func (b *builder) syntaxError(err error) {
	b.stopped = true
	line, message := 1, err.Error()
	if parts := syntaxMessage.FindStringSubmatch(message); parts != nil {
		line, _ = strconv.Atoi(cmp.Or(parts[1], "1"))
		message = parts[2]
	}
	if alias := unknownAnchor.FindStringSubmatch(message); alias != nil { // this one comes with no line
		at, _ := b.find(1, after("", "*"+alias[1]))
		b.problems.Add(cmp.Or(at, b.at(1, 1)), "%s", message)
		return
	}
	for _, culprit := range culprits {
		// yaml.v3 can be out by a line either way.
		if at, found := b.find(line-1, culprit.index); found && at.Line <= line+1 {
			b.problems.Add(at, "%s", culprit.message)
			return
		}
	}
	if strings.HasPrefix(message, "mapping values are not allowed") {
		message += `; check the indentation, and put a value with ": " in it in quotes`
	}
	b.problems.Add(b.at(line, 1), "%s", message)
}

// Kind is what a file is for.
type Kind string

// The kinds of file.
const (
	Personality Kind = "personality"
	Chart       Kind = "chart"
	Test        Kind = "table test"
	Roster      Kind = "roster"
)

var chartSections = strings.Fields("states transitions facts events params scores conditions assume initial remove clock")

// Kind tells the kinds of file apart by their keys.
func (f *File) Kind() Kind {
	switch has := func(key string) bool { return f.Root.Get(key) != nil }; {
	case has("cases"):
		return Test
	case has("servers"):
		return Roster
	case slices.ContainsFunc(chartSections, has):
		return Chart
	case has("character") && NamedAsTest(f.Name):
		return Test
	}
	return Personality
}

// KindOf reads a file to tell its kind, which is empty if the file cannot be read.
func KindOf(path string) (Kind, error) {
	file, err := Read(path)
	if err != nil {
		return "", err
	}
	return file.Kind(), nil
}

// NamedAsTest reports whether a file is called NAME_test.yaml.
func NamedAsTest(path string) bool { return strings.HasSuffix(strings.ToLower(Stem(path)), "_test") }

// Stem is a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// CheckChain refuses to add a file to a chain of files that extend each other, if
// that would close a circle or make the chain longer than limit.
func CheckChain(chain []string, next string, limit int) error {
	if i := slices.Index(chain, next); i >= 0 {
		return fmt.Errorf(`"extends" goes round in a cycle: %s -> %s`, strings.Join(chain[i:], " -> "), next)
	}
	if len(chain) >= limit {
		return fmt.Errorf("more than %d files extend each other", limit)
	}
	return nil
}
