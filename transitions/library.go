// Package transitions reads chart files, and holds the built-in charts.
package transitions

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

// MaxExtends is the longest chain of files that extend each other.
const MaxExtends = 32

//go:embed *.yaml
var embedded embed.FS

// Builtin returns the names of the built-in charts.
func Builtin() (names []string) {
	files, _ := fs.Glob(embedded, "*.yaml") // the pattern is valid
	for _, file := range files {
		if name := yamlfile.Stem(file); !strings.HasSuffix(name, "_test") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Load reads and checks a built-in chart or, if ref ends in .yaml or .yml, a file.
func Load(ref string) (fsm.Chart, error) { return chartOf(new(Library).Load(ref)) }

func chartOf(m *fsm.Machine, err error) (fsm.Chart, error) {
	if err != nil {
		return fsm.Chart{}, err
	}
	return m.Chart(), nil
}

// Parse reads and checks a chart file's contents. Paths in it start from the folder of name.
func Parse(name string, data []byte) (fsm.Chart, error) {
	file, err := yamlfile.Parse(name, data)
	if err != nil {
		return fsm.Chart{}, err
	}
	return chartOf(new(Library).interpret(file, nil))
}

// Library reads each chart once, and remembers which files it needed. Its zero value
// is ready to use. It is not safe for concurrent use.
type Library struct{ read map[string]outcome }

type outcome struct {
	machine *fsm.Machine
	err     error
}

// builtins holds the built-in charts that have been read, for every library.
var builtins sync.Map

// Load compiles a built-in chart or, if ref ends in .yaml or .yml, a file, with its
// defaults. Mistakes in files are an [fsm.Errors].
func (l *Library) Load(ref string) (*fsm.Machine, error) { return l.load(ref, nil) }

// Files returns the paths of the files that were read or looked for.
func (l *Library) Files() []string { return slices.Sorted(maps.Keys(l.read)) }

// load is Load for a chart that the files in chain extend.
func (l *Library) load(ref string, chain []string) (*fsm.Machine, error) {
	if !yamlfile.IsPath(ref) {
		return l.builtin(ref)
	}
	path := filepath.Clean(ref)
	if known, found := l.read[path]; found {
		return known.machine, known.err
	}
	if err := yamlfile.CheckChain(chain, path, MaxExtends); err != nil {
		return nil, err
	}
	var result outcome
	file, err := yamlfile.Read(path)
	if result.err = err; err == nil {
		result.machine, result.err = l.interpret(file, chain)
	}
	if l.read == nil {
		l.read = map[string]outcome{}
	}
	l.read[path] = result
	return result.machine, result.err
}

func (l *Library) builtin(name string) (*fsm.Machine, error) {
	names := Builtin()
	i := fsm.IndexOf(names, name)
	if i < 0 {
		return nil, errors.New(fsm.Unknown("built-in chart", name, names).Error() + " (a file's name ends in .yaml)")
	}
	if known, found := builtins.Load(names[i]); found {
		return known.(*fsm.Machine), nil
	}
	data, err := embedded.ReadFile(names[i] + ".yaml")
	if err != nil {
		return nil, err
	}
	file, err := yamlfile.Parse("transitions/"+names[i]+".yaml", data)
	if err != nil {
		return nil, err
	}
	machine, err := l.interpret(file, nil)
	if err == nil {
		builtins.Store(names[i], machine)
	}
	return machine, err
}

// interpret reports the mistakes of reading and those of compiling together.
func (l *Library) interpret(file *yamlfile.File, chain []string) (*fsm.Machine, error) {
	r := &reader{}
	root := r.Open(file)
	var parent fsm.Chart
	if extends := root.Get("extends"); extends != nil {
		ref := r.Word(extends)
		if ref == "" {
			return nil, r.Err()
		}
		if yamlfile.IsPath(ref) {
			ref = yamlfile.Beside(file.Name, ref)
		}
		var err error
		if parent, err = chartOf(l.load(ref, append(chain, file.Name))); err != nil {
			r.Problems.Include(extends.At, err)
			return nil, r.Err()
		}
	}
	chart := r.chart(root, parent)
	machine, err := fsm.Compile(chart)
	if r.includeNew(err); len(r.Problems) > 0 {
		return nil, r.Err()
	}
	return machine, nil
}
