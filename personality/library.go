package personality

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"example.com/botd/characters"
	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/transitions"
)

// Library finds personalities by name or path. It reads each file once, so a new
// Library is the way to see changes. Its zero value knows the shipped characters.
// It is safe for concurrent use.
type Library struct {
	Dirs []string // folders whose personalities are known by name, ahead of the shipped ones
	Game string   // the game at hand, in which a bare name is looked up first

	mu      sync.Mutex
	charts  transitions.Library
	files   map[source]parsed
	built   map[source]built
	entries map[string][]entry // by folded name
}

// source is a file on disk or a shipped character's.
type source struct {
	path    string
	shipped bool
}

type parsed struct {
	file *yamlfile.File
	err  error
}

type built struct {
	personality *Personality
	err         error
}

// Load returns a personality by path (it ends in .yaml or .yml), as GAME/NAME or as
// NAME, with sets applied as by [Personality.With]. A chart serves too, with its
// defaults. Mistakes in files are an [fsm.Errors].
func (l *Library) Load(ref string, sets ...string) (*Personality, error) {
	return l.LoadFrom("", ref, sets...)
}

// LoadFrom is Load for a reference that was written in the file from, where a path starts.
func (l *Library) LoadFrom(from, ref string, sets ...string) (*Personality, error) {
	return l.load(source{path: from}, ref, sets)
}

// Named is Load for names only, for callers that must not be able to choose a file.
func (l *Library) Named(name string, sets ...string) (*Personality, error) {
	if yamlfile.IsPath(name) {
		return nil, fmt.Errorf("%.80q is a path; give a character's name", name)
	}
	return l.Load(name, sets...)
}

func (l *Library) load(from source, ref string, sets []string) (*Personality, error) {
	p, err := func() (*Personality, error) {
		l.mu.Lock()
		defer l.mu.Unlock()
		found, err := l.resolve(ref, from, l.Game, nil)
		if err == nil {
			return l.build(found, nil)
		}
		if machine, noChart := l.charts.Load(ref); noChart == nil {
			return ofMachine(machine), nil
		}
		return nil, err
	}()
	if err != nil {
		return nil, err
	}
	return p.With(sets...)
}

// Files returns the paths of the personalities and charts that were read or looked for.
func (l *Library) Files() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	paths := l.charts.Files()
	for file := range maps.Keys(l.files) {
		if !file.shipped {
			paths = append(paths, file.path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (l *Library) parse(s source) (*yamlfile.File, error) {
	known, found := l.files[s]
	if !found {
		known.file, known.err = s.read()
		if l.files == nil {
			l.files, l.built = map[source]parsed{}, map[source]built{}
		}
		l.files[s] = known
	}
	return known.file, known.err
}

func (s source) read() (*yamlfile.File, error) {
	if !s.shipped {
		return yamlfile.Read(s.path)
	}
	data, err := fs.ReadFile(characters.Files, s.path)
	if err != nil {
		return nil, err
	}
	return yamlfile.Parse("characters/"+s.path, data)
}

// build makes a personality of a file, which those in chain extend.
func (l *Library) build(s source, chain []string) (*Personality, error) {
	if known, found := l.built[s]; found {
		return known.personality, known.err
	}
	file, err := l.parse(s)
	if err != nil {
		return nil, err
	}
	var p *Personality
	if file.Kind() == yamlfile.Chart {
		p, err = l.ofChartFile(s.path)
	} else {
		p, err = l.merge(s, chain)
	}
	if len(chain) == 0 { // within a chain, a failure may be the chain's
		l.built[s] = built{p, err}
	}
	return p, err
}

func (l *Library) ofChartFile(path string) (*Personality, error) {
	machine, err := l.charts.Load(path)
	if err != nil {
		return nil, err
	}
	p := ofMachine(machine)
	p.Path = path
	return p, nil
}

var reserved = []string{"name", "description", "chart", "extends", "version"}

// lineage is a personality's chart, and the settings of each file from its first ancestor to itself.
type lineage struct {
	chart  *fsm.Chart
	layers [][]yamlfile.Pair
}

func (l *Library) merge(s source, chain []string) (*Personality, error) {
	var r yamlfile.Reader
	line, err := l.trace(&r, s, chain)
	if err != nil {
		return nil, err
	}
	root := l.files[s].file.Root
	p := &Personality{
		Name:        cmp.Or(r.Word(root.Get("name")), yamlfile.Stem(s.path)),
		Description: r.Text(root.Get("description")),
		parent:      r.Word(root.Get("extends")),
	}
	r.Problems.Include(cmp.Or(root.Get("name"), root).At, fsm.CheckLabel("personality", p.Name))
	if line.chart == nil {
		if len(r.Problems) == 0 || root.Get("chart") == nil && root.Get("extends") == nil {
			r.Fail(root, `a personality needs "chart" or "extends"`)
		}
		return nil, r.Err()
	}
	chart := *line.chart
	for _, layer := range line.layers {
		p.inherited, chart = chart, r.Settings(chart, layer)
	}
	if p.Machine = compile(&r, chart); p.Machine == nil {
		return nil, r.Err()
	}
	if p.ID = p.Game() + "/" + p.Name; !s.shipped {
		p.Path = s.path
	}
	return p, nil
}

// trace follows "extends". The error is for a file that cannot be used at all; other mistakes go to r.
func (l *Library) trace(r *yamlfile.Reader, s source, chain []string) (line lineage, err error) {
	if err := yamlfile.CheckChain(chain, s.path, transitions.MaxExtends); err != nil {
		return line, err
	}
	file, err := l.parse(s)
	if err != nil {
		return line, err
	}
	if kind := file.Kind(); kind != yamlfile.Personality {
		return line, fmt.Errorf("%s is a %s, not a personality", s.path, kind)
	}
	root := r.Open(file)
	chart := l.chartOf(r, file)
	if ref := r.Word(root.Get("extends")); ref != "" {
		chain = append(chain, s.path)
		parent, err := l.resolve(ref, s, l.gameAt(s, chart), chain)
		if err == nil {
			line, err = l.trace(r, parent, chain)
		}
		if r.Problems.Include(root.Get("extends").At, err); err != nil {
			line = lineage{}
		}
		if chart != nil && line.chart != nil && gameOf(*chart) != gameOf(*line.chart) {
			r.Fail(root.Get("extends"), "%s is for the chart %s, which %s does not extend", ref, line.chart.Name, chart.Name)
			line.layers = nil
		}
	}
	if root.Get("chart") != nil {
		line.chart = chart
	}
	line.layers = append(line.layers, slices.DeleteFunc(slices.Clone(root.Pairs), func(pair yamlfile.Pair) bool {
		return slices.Contains(reserved, fsm.Fold(pair.Key))
	}))
	return line, nil
}

// chartOf returns the chart that a file itself names, or nil.
func (l *Library) chartOf(r *yamlfile.Reader, file *yamlfile.File) *fsm.Chart {
	n := file.Root.Get("chart")
	ref := r.Word(n)
	if ref == "" {
		return nil
	}
	if yamlfile.IsPath(ref) {
		ref = yamlfile.Beside(file.Name, ref)
	}
	machine, err := l.charts.Load(ref)
	if r.Problems.Include(n.At, err); err != nil {
		return nil
	}
	return new(machine.Chart())
}

// gameAt is the game at hand within a file: that of its chart, else of its folder's name, else the library's.
func (l *Library) gameAt(s source, chart *fsm.Chart) string {
	if chart != nil {
		return gameOf(*chart)
	}
	if folder := filepath.Base(filepath.Dir(s.path)); slices.Contains(transitions.Builtin(), folder) {
		return folder
	}
	return l.Game
}
