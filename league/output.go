package league

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"example.com/botd/fsm"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// signature begins every personality that Tune writes. It replaces no other file.
const signature = "# Written by botd tune."

// output is the personality file that a run ends with.
type output struct {
	*tuner
	parent string // its line that names the original
}

// prepareOutput finds out, before any match is played, whether the result can be written.
func (t *tuner) prepareOutput() (*output, error) {
	if !yamlfile.IsPath(t.Out) {
		return nil, fmt.Errorf("%s must end in .yaml or .yml", t.Out)
	}
	if yamlfile.IsPath(t.Checkpoint) {
		return nil, fmt.Errorf("the checkpoint %s must not be named like a personality", t.Checkpoint)
	}
	if target, err := os.Stat(t.Out); err == nil {
		for _, path := range t.inputs() {
			if input, err := os.Stat(path); err == nil && os.SameFile(input, target) {
				return nil, fmt.Errorf("%s is an input of this run; choose another --out", t.Out)
			}
		}
	}
	parent, err := t.parentLine()
	if err != nil {
		return nil, err
	}
	o := &output{t, parent}
	trial := &Tuned{Improved: true, Changes: t.space.changes(slices.Repeat([]float64{0.3}, len(t.space.start())))}
	rehearsed := errors.New("rehearsed")
	err = replaceFile(t.Out, o.text(trial), func(path string) error { return cmp.Or(o.verify(path, trial), rehearsed) })
	if !errors.Is(err, rehearsed) {
		return nil, fmt.Errorf("cannot write %s: %w", t.Out, err)
	}
	return o, nil
}

// inputs lists the files of the character, of the opponents and of all that they extend.
func (t *tuner) inputs() (paths []string) {
	all := []*personality.Personality{t.original}
	for _, opponent := range t.Against {
		all = append(all, opponent.Personality)
	}
	for _, p := range all {
		for p != nil && p.Path != "" && !slices.Contains(paths, p.Path) {
			paths = append(paths, p.Path)
			parent, _ := p.Inherited()
			p, _ = t.Library.LoadFrom(p.Path, parent) // the first of a line extends no file
		}
	}
	return paths
}

func (t *tuner) parentLine() (string, error) {
	p := t.original
	if p.Path == "" {
		if p.Name == p.Machine.Chart().Name {
			return "chart: " + report.Quoted(p.Name), nil
		}
		return "extends: " + report.Quoted(p.ID), nil
	}
	key := "extends: "
	if p.Path != "" && p.IsChart() {
		key = "chart: "
	}
	path, err := yamlfile.Relative(t.Out, p.Path)
	return key + report.Quoted(path), err
}

// checkReplaceable allows a file that this run wrote and, by force, one that another did.
func (o *output) checkReplaceable(force bool) error {
	data, err := os.ReadFile(o.Out)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && slices.Contains(o.store.Written, digest(data)):
		return nil
	case err != nil:
		return err
	case !bytes.HasPrefix(data, []byte(signature)):
		return fmt.Errorf("%s exists and was not written by tune; choose another --out", o.Out)
	case !force:
		return fmt.Errorf("%s is from another run, or has been edited; choose another --out, or start again with --force", o.Out)
	}
	o.store.Written = append(o.store.Written, digest(data)) // so that a forced run resumes without force
	return nil
}

func (o *output) write(result *Tuned) error {
	text := o.text(result)
	if !slices.Contains(o.store.Written, digest(text)) {
		o.store.Written = append(o.store.Written, digest(text))
	}
	if err := o.store.save(); err != nil {
		return err
	}
	err := replaceFile(o.Out, text, func(path string) error {
		return cmp.Or(o.checkReplaceable(false), o.verify(path, result))
	})
	if err != nil {
		return fmt.Errorf("cannot write %s: %w (the result is safe in %s)", o.Out, err, o.Checkpoint)
	}
	return nil
}

func (o *output) text(result *Tuned) []byte {
	var text bytes.Buffer
	fmt.Fprintln(&text, signature)
	for _, sentence := range result.summary() {
		fmt.Fprintln(&text, "#", report.Text(sentence))
	}
	mark, sets := "", slices.Concat(o.Sets, assignments(result.Changes))
	if !result.Improved {
		mark, sets = "# ", o.Sets
		fmt.Fprintln(&text, "# Nothing was gained, so the values that were found are left as comments.")
	}
	fmt.Fprintf(&text, "%s\n\n", o.parent)
	for i, set := range o.Sets {
		key, value, _ := strings.Cut(set, "=")
		if !slices.ContainsFunc(sets[i+1:], func(later string) bool { return sameKey(later, key) }) {
			fmt.Fprintf(&text, "%s: %s  # set for the run\n", report.Quoted(strings.TrimSpace(key)), value)
		}
	}
	for _, c := range result.Changes {
		note := "was " + c.From
		if c.Doc != "" {
			note += ". " + report.Text(c.Doc)
		}
		fmt.Fprintf(&text, "%s%s: %s  # %s\n", mark, report.Quoted(c.Param), c.To, note)
	}
	return text.Bytes()
}

func sameKey(set, key string) bool {
	own, _, _ := strings.Cut(set, "=")
	return fsm.Fold(own) == fsm.Fold(key)
}

// verify reads a file back, to be sure that it is the personality that was confirmed.
func (o *output) verify(path string, result *Tuned) (err error) {
	meant := o.original
	if result.Improved {
		if meant, err = apply(meant, result.Changes); err != nil {
			return err
		}
	}
	read, err := (&personality.Library{Dirs: o.Library.Dirs, Game: o.Library.Game}).Load(path)
	if err != nil {
		return err
	}
	want, got := map[string]string{}, map[string]string{}
	describe(want, "", meant)
	if describe(got, "", read); !maps.Equal(want, got) {
		return fmt.Errorf("%s has changed since the run began", o.Character)
	}
	return nil
}

// replaceFile writes a file whole or not at all. approve, if not nil, sees it first.
func replaceFile(path string, data []byte, approve func(draft string) error) error {
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".%d-%s", os.Getpid(), filepath.Base(path)))
	file, err := os.Create(draft)
	if err != nil {
		return errors.Unwrap(err) // the draft's name would only puzzle
	}
	defer os.Remove(draft)
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil && approve != nil {
		err = approve(draft)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// fileName keeps a personality's name from leading out of the folder.
func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, name)
}
