// Package tabletest runs table tests: cases that put a bot in a state, give it facts
// and events, and say where it must go. "botd test" and [Run] share this runner, and
// [Start] writes the same cases in Go.
package tabletest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// Suite is one test file, with every name in it checked.
type Suite struct {
	Path  string
	cases []testCase
	base  *fsm.Machine // the file's character's
}

type testCase struct {
	name    string
	at      fsm.Pos
	machine *fsm.Machine
	state   []string
	steps   []step
}

// step is one step of the machine, and what must be so afterwards.
type step struct {
	wait   float64
	facts  map[fsm.FactID]float64
	events []fsm.EventID
	checks []check
}

// Load reads a test file. Its character is looked up in library, or beside the file
// if it is a path, and has sets applied. Mistakes in files are an [fsm.Errors].
func Load(path string, library *personality.Library, sets ...string) (*Suite, error) {
	file, err := yamlfile.Read(path)
	if err != nil {
		return nil, err
	}
	if kind := file.Kind(); kind != yamlfile.Test && file.Root.Get("character") == nil {
		return nil, fmt.Errorf(`%s is a %s, not a table test, which has "character" and "cases"`, path, kind)
	}
	r := &reader{path: path, library: library, sets: sets, variants: map[variant]*fsm.Machine{}}
	root := r.Open(file)
	r.Keys(root, "character", "cases", "version", "description")
	suite := &Suite{Path: path, base: r.character(r.Need(root, "character"))}
	cases := r.Need(root, "cases")
	if cases != nil && cases.Kind == yamlfile.List && len(cases.Items) == 0 {
		r.Fail(cases, "there are no cases")
	}
	for _, n := range r.List(cases) {
		if suite.base != nil {
			suite.cases = append(suite.cases, r.testCase(n, suite.base))
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	return suite, nil
}

type reader struct {
	yamlfile.Reader
	path     string
	library  *personality.Library
	sets     []string
	variants map[variant]*fsm.Machine // cases with the same "set" share a machine
}

type variant struct {
	of  *fsm.Machine
	set string
}

type node = yamlfile.Node

func (r *reader) character(n *node) *fsm.Machine {
	ref := r.Word(n)
	if ref == "" {
		return nil
	}
	p, err := r.library.LoadFrom(r.path, ref, r.sets...)
	if r.Problems.Include(n.At, err); err != nil {
		return nil
	}
	return p.Machine
}

var stepKeys = []string{"wait", "facts", "events", "expect", "expect_scores", "by"}

func (r *reader) testCase(n *node, m *fsm.Machine) testCase {
	mistakes := r.Mistakes()
	r.Keys(n, append([]string{"name", "doc", "character", "state", "set", "steps"}, stepKeys...)...)
	c := testCase{name: cmp.Or(r.Word(n.Get("name")), fmt.Sprint("line ", n.At.Line)), at: n.At}
	if n.Get("character") != nil {
		if m = r.character(n.Get("character")); m == nil {
			return c
		}
	}
	c.machine = r.withSettings(m, n.Get("set"))
	for _, word := range r.Words(n.Get("state")) {
		c.state = append(c.state, word.Text)
	}
	if len(c.state) > 0 {
		_, err := c.machine.NewIn(c.state...)
		r.Problems.Include(n.Get("state").At, err)
	}
	c.steps = r.steps(n, c.machine)
	if r.Mistakes() == mistakes && !slices.ContainsFunc(c.steps, func(s step) bool { return len(s.checks) > 0 }) {
		r.Fail(n, `this case expects nothing; give it "expect", "by" or "expect_scores"`)
	}
	return c
}

func (r *reader) withSettings(m *fsm.Machine, n *node) *fsm.Machine {
	pairs := r.Map(n)
	if len(pairs) == 0 {
		return m
	}
	key := variant{m, n.String()}
	if r.variants[key] == nil {
		changed, err := fsm.Compile(r.Settings(m.Chart(), pairs))
		r.Problems.Include(n.At, err)
		r.variants[key] = cmp.Or(changed, m)
	}
	return r.variants[key]
}

// steps reads a case as its one step or, with "steps", as facts to start with and checks to end with.
func (r *reader) steps(n *node, m *fsm.Machine) (steps []step) {
	own := r.step(n, m)
	if n.Get("steps") == nil {
		return []step{own}
	}
	for _, key := range []string{"wait", "events", "by"} {
		if misplaced := n.Get(key); misplaced != nil {
			r.Fail(misplaced, `%q belongs in one of this case's "steps"`, key)
		}
	}
	for _, item := range r.List(n.Get("steps")) {
		r.Keys(item, append([]string{"name", "doc"}, stepKeys...)...)
		steps = append(steps, r.step(item, m))
	}
	if len(steps) == 0 {
		return nil
	}
	maps.Copy(own.facts, steps[0].facts)
	steps[0].facts = own.facts
	last := &steps[len(steps)-1]
	last.checks = append(last.checks, own.checks...)
	return steps
}

func (r *reader) step(n *node, m *fsm.Machine) step {
	s := step{
		wait:  r.Number(n.Get("wait"), fsm.Decl{Name: "wait", Type: fsm.Number, Min: new(0.0), Max: new(1e15)}),
		facts: r.Facts(m, r.Map(n.Get("facts"))),
	}
	for _, word := range r.Words(n.Get("events")) {
		id, err := m.Event(word.Text)
		r.Problems.Include(word.At, err)
		s.events = append(s.events, id)
	}
	add := func(at fsm.Pos, verify verifier, err error) {
		r.Problems.Include(at, err)
		s.checks = append(s.checks, check{at, verify})
	}
	if expect := n.Get("expect"); expect != nil {
		if expect.Kind == yamlfile.List && len(expect.Items) == 0 {
			r.Fail(expect, `the list is empty; "by: []" says that no row fires`)
		}
		for _, word := range r.Words(expect) {
			verify, err := inState(m, word.Text)
			add(word.At, verify, err)
		}
	}
	if by := n.Get("by"); by != nil {
		var rows []string
		for _, word := range r.Words(by) {
			rows = append(rows, word.Text)
		}
		verify, err := byRows(m, rows)
		add(by.At, verify, err)
	}
	for _, pair := range r.Map(n.Get("expect_scores")) {
		verify, err := scored(m, pair.Key, r.Number(pair.Value, fsm.Decl{Name: pair.Key, Type: fsm.Number}))
		add(pair.At, verify, err)
	}
	return s
}
