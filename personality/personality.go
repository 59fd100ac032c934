// Package personality reads personality files, merges each with those it extends,
// checks the result against its chart, and yields a machine that is ready to step.
package personality

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/transitions"
)

// Personality is a chart with a value for every parameter. It is immutable, and any
// number of bots may share it.
type Personality struct {
	Name        string
	ID          string // GAME/NAME
	Description string
	Path        string // of its file; empty for a shipped character
	Machine     *fsm.Machine

	parent    string
	inherited fsm.Chart
	bare      bool
}

// Load reads a personality by path (it ends in .yaml or .yml), or a shipped
// character as GAME/NAME or NAME. Each of sets is KEY=VALUE, as for [Personality.With].
func Load(ref string, sets ...string) (*Personality, error) { return new(Library).Load(ref, sets...) }

// Of makes a personality of a chart's own values.
func Of(chart fsm.Chart) (*Personality, error) {
	machine, err := fsm.Compile(chart)
	if err != nil {
		return nil, err
	}
	return ofMachine(machine), nil
}

func ofMachine(machine *fsm.Machine) *Personality {
	chart := machine.Chart()
	return &Personality{
		Name: chart.Name, ID: gameOf(chart) + "/" + chart.Name, Description: chart.Doc,
		Machine: machine, inherited: chart, bare: true,
	}
}

// Game returns the built-in game that the personality plays or, for a chart of a user's own, that chart's name.
func (p *Personality) Game() string { return gameOf(p.Machine.Chart()) }

// gameOf relies on a game's further charts being called GAME-ROLE.
func gameOf(chart fsm.Chart) string {
	base := cmp.Or(chart.Base, chart.Name)
	if slices.Contains(transitions.Builtin(), base) {
		base, _, _ = strings.Cut(base, "-")
	}
	return base
}

// IsChart reports whether this is a chart with its defaults, rather than a personality file.
func (p *Personality) IsChart() bool { return p.bare }

// Inherited returns what the personality extends, if anything, and its chart as it is without the personality's own values.
func (p *Personality) Inherited() (parent string, chart fsm.Chart) { return p.parent, p.inherited }

// Analyse is [fsm.Machine.Analyse], knowing that a built-in game's states read its chart's parameters.
func (p *Personality) Analyse() []fsm.Finding {
	findings := p.Machine.Analyse()
	name := p.Machine.Chart().Base
	if !slices.Contains(transitions.Builtin(), name) {
		return findings
	}
	base, _ := transitions.Load(name) // the tests load every built-in chart
	read := base.Params.Names()
	return slices.DeleteFunc(findings, func(f fsm.Finding) bool {
		return f.Kind == fsm.UnusedParam && slices.Contains(read, f.Subject)
	})
}

// With returns a copy with some values changed. Each of sets is KEY=VALUE, with a
// dotted key as in a file, such as rush.threshold=2, rush.targets=[egg] or
// rushability.tyrants=-1. The value is YAML, and so may be JSON. A later one wins.
func (p *Personality) With(sets ...string) (*Personality, error) {
	if len(sets) == 0 {
		return p, nil
	}
	var r yamlfile.Reader
	chart := p.Machine.Chart()
	for _, set := range sets {
		pair, err := yamlfile.Assignment(set)
		if r.Problems.Include(fsm.Pos{}, err); err == nil {
			chart = r.Settings(chart, []yamlfile.Pair{pair})
		}
	}
	changed := *p
	if changed.Machine = compile(&r, chart); changed.Machine == nil {
		return nil, r.Err()
	}
	return &changed, nil
}

// compile returns nil if the reader or the compiler found a mistake.
func compile(r *yamlfile.Reader, chart fsm.Chart) *fsm.Machine {
	machine, err := fsm.Compile(chart)
	if r.Problems.Include(fsm.Pos{}, err); len(r.Problems) > 0 {
		return nil
	}
	return machine
}

const bundleVersion = 1

// bundle is a personality that needs no file and no built-in chart, so it means the same in every later release.
type bundle struct {
	Version     int       `json:"version"`
	Name        string    `json:"name"`
	ID          string    `json:"id"`
	Description string    `json:"description,omitempty"`
	Chart       fsm.Chart `json:"chart"`
}

// MarshalJSON writes the personality with its whole chart.
func (p *Personality) MarshalJSON() ([]byte, error) {
	return json.Marshal(bundle{bundleVersion, p.Name, p.ID, p.Description, p.Machine.Chart()})
}

// UnmarshalJSON reads what MarshalJSON wrote, and checks it. It opens no file.
func (p *Personality) UnmarshalJSON(data []byte) error {
	var b bundle
	if err := json.Unmarshal(data, &b); err != nil {
		return err
	}
	if b.Version != bundleVersion {
		return fmt.Errorf("personality format version %d is not known; this build reads version %d", b.Version, bundleVersion)
	}
	read, err := Of(b.Chart)
	if err != nil {
		return fmt.Errorf("personality %.80q: %w", b.ID, err)
	}
	*p = *read
	p.Name, p.ID, p.Description, p.bare = b.Name, b.ID, b.Description, false
	return nil
}
