package personality

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/botd/characters"
	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

// entry is a file that is known by a name.
type entry struct {
	source
	name  string
	spare bool // a chart, or a file's name where it declares another; it serves if nothing else does
}

// All returns the folders' personalities and the shipped characters, by ID. The
// error lists those that could not be read; the others are still returned.
func (l *Library) All() ([]*Personality, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.index(); err != nil {
		return nil, err
	}
	var all []*Personality
	var problems fsm.Errors
	for _, name := range slices.Sorted(maps.Keys(l.entries)) {
		for _, e := range l.entries[name] {
			if e.spare {
				continue
			}
			p, err := l.build(e.source, nil)
			if problems.Include(fsm.Pos{File: e.path}, err); err == nil {
				all = append(all, p)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *Personality) int { return strings.Compare(a.ID, b.ID) })
	// A folder's personality comes first, and hides the shipped one of its name.
	return slices.CompactFunc(all, func(a, b *Personality) bool { return a.ID == b.ID && (a.Path == "") != (b.Path == "") }), problems.Err()
}

func (l *Library) index() error {
	if l.entries != nil {
		return nil
	}
	entries, seen := map[string][]entry{}, map[string]bool{}
	for _, dir := range l.Dirs {
		paths, err := yamlfile.Find(dir)
		if err != nil {
			return err
		}
		for _, path := range paths {
			if !seen[path] {
				for _, e := range l.namesOf(source{path: path}) {
					entries[fsm.Fold(e.name)] = append(entries[fsm.Fold(e.name)], e)
				}
			}
			seen[path] = true
		}
	}
	shipped, err := fs.Glob(characters.Files, "*/*.yaml")
	for _, path := range shipped {
		name := yamlfile.Stem(path)
		entries[fsm.Fold(name)] = append(entries[fsm.Fold(name)], entry{source: source{path, true}, name: name})
	}
	l.entries = entries
	return err
}

// namesOf knows a broken file by its own name, so that asking for it shows what is wrong.
func (l *Library) namesOf(s source) []entry {
	stem := yamlfile.Stem(s.path)
	file, err := l.parse(s)
	if err != nil {
		return []entry{{s, stem, false}}
	}
	switch name := file.Root.Get("name"); {
	case file.Kind() == yamlfile.Chart:
		return []entry{{s, stem, true}}
	case file.Kind() != yamlfile.Personality:
		return nil
	case name != nil && name.Text != "" && fsm.Fold(name.Text) != fsm.Fold(stem):
		return []entry{{s, name.Text, false}, {s, stem, true}}
	}
	return []entry{{s, stem, false}}
}

// resolve finds the file that ref, written in from, stands for.
func (l *Library) resolve(ref string, from source, atHand string, chain []string) (source, error) {
	switch {
	case yamlfile.IsPath(ref) && from.path == "":
		return source{path: filepath.Clean(ref)}, nil
	case yamlfile.IsPath(ref):
		return source{path: yamlfile.Beside(from.path, ref)}, nil
	}
	if err := l.index(); err != nil {
		return source{}, err
	}
	game, name := path.Split(strings.TrimSpace(ref))
	found := slices.DeleteFunc(slices.Clone(l.entries[fsm.Fold(name)]), func(e entry) bool {
		// A file may extend the character whose name it takes, and a shipped one means a shipped one.
		return e.source == from || from.shipped && !e.shipped || game != "" && !l.plays(e, strings.TrimSuffix(game, "/"), chain)
	})
	found = prefer(found, func(e entry) bool { return atHand != "" && l.plays(e, atHand, chain) })
	found = prefer(found, func(e entry) bool { return !e.spare })
	found = prefer(found, func(e entry) bool { return !e.shipped })
	if len(found) == 1 {
		return found[0].source, nil
	}
	if sibling := yamlfile.Beside(from.path, ref+".yaml"); from.path != "" && !from.shipped && sibling != from.path {
		if _, err := os.Stat(sibling); err == nil {
			return source{path: sibling}, nil
		}
	}
	if len(found) == 0 {
		return source{}, l.unknown(ref, atHand)
	}
	options := make([]string, len(found))
	for i, e := range found {
		options[i] = e.label()
	}
	return source{}, fmt.Errorf("%q is ambiguous; say which: %s", ref, strings.Join(options, ", "))
}

// prefer narrows several entries to those that pass, if any do.
func prefer(entries []entry, pass func(entry) bool) []entry {
	if len(entries) > 1 && slices.ContainsFunc(entries, pass) {
		return slices.DeleteFunc(entries, func(e entry) bool { return !pass(e) })
	}
	return entries
}

// plays gives a broken file the benefit of the doubt, so that its mistakes are what is reported.
func (l *Library) plays(e entry, game string, chain []string) bool {
	if e.shipped {
		return fsm.Fold(path.Dir(e.path)) == fsm.Fold(game)
	}
	p, err := l.build(e.source, chain)
	return err != nil || fsm.Fold(p.Game()) == fsm.Fold(game) || fsm.Fold(p.Machine.Chart().Name) == fsm.Fold(game)
}

func (e entry) label() string {
	if e.shipped {
		return strings.TrimSuffix(e.path, ".yaml")
	}
	return e.path
}

// ErrUnknown is what the error for a name that no character has wraps.
var ErrUnknown = errors.New("unknown character")

type unknownError struct{ error }

func (unknownError) Unwrap() error { return ErrUnknown }

func (l *Library) unknown(ref, atHand string) error {
	var names []string
	for _, entries := range l.entries {
		for _, e := range entries {
			switch {
			case e.spare:
			case e.shipped && (strings.Contains(ref, "/") || atHand != "" && path.Dir(e.path) != atHand):
				names = append(names, e.label())
			default:
				names = append(names, e.name)
			}
		}
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
	return unknownError{fsm.Unknown("character", ref, slices.Compact(names))}
}
