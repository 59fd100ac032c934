package fsm

import (
	"cmp"
	"slices"
)

// state is a node of the compiled tree. Ids follow document order, so a state's
// descendants are exactly the ids from id+1 to last.
type state struct {
	id, last StateID
	parent   *state
	children []*state // without history markers
	initial  []*state // where entering leads by default; of a marker, its default
	markers  []*state
	timers   []*edge // the edges from here that have "for"
	parallel bool

	// What a selection tries when this state is the innermost: its own rows without
	// an event, then its ancestors'.
	interrupts, rules *test
	// shortcut is rules, if trying them is all that a step without events needs to do.
	shortcut *test

	name    string
	history History
	memory  int     // of a marker, its place among the instance's memories
	width   int     // the most leaves active at once within it
	edges   []*edge // from here, in the chart's order
	decl    *State
}

func (s *state) contains(other *state) bool { return s.id <= other.id && other.id <= s.last }

func (s *state) leaf() bool { return len(s.children) == 0 }

// childTowards returns the child of s that is or contains a descendant.
func (s *state) childTowards(descendant *state) *state {
	for descendant.parent != s {
		descendant = descendant.parent
	}
	return descendant
}

// region is the part of the tree that a target decides: a marker speaks for its parent.
func (s *state) region() *state {
	if s.history != "" {
		return s.parent
	}
	return s
}

func byDocumentOrder(a, b *state) int { return cmp.Compare(a.id, b.id) }

func (c *compiler) buildStates() {
	c.root = &state{id: -1, decl: &State{States: c.chart.States, Initial: c.chart.Initial, At: c.chart.At}}
	if len(c.chart.States) == 0 {
		c.problems.Add(c.chart.At.Pos, `a chart needs "states"`)
	}
	c.addChildren(c.root, 1)
	if c.root.width > MaxRegions {
		c.problems.Add(c.chart.At.Pos, "more than %d parallel regions can be active at once", MaxRegions)
	}
	c.findInitial(c.root)
	for _, s := range c.states {
		c.findInitial(s)
	}
}

func (c *compiler) addChildren(parent *state, depth int) {
	for i := range parent.decl.States {
		decl := &parent.decl.States[i]
		if depth > MaxDepth {
			c.problems.Add(decl.At.Pos, "states are nested more than %d deep", MaxDepth)
			break
		}
		c.checkState(decl, parent)
		id, fresh := c.stateNames.add(decl.Name)
		if !fresh {
			c.problems.Add(decl.At.Pos, "there is already a state called %q%s", decl.Name, seeAlso(c.states[id].decl.At.Pos))
			continue
		}
		s := &state{id: StateID(id), parent: parent, name: decl.Name, parallel: decl.Parallel, history: decl.History, decl: decl}
		c.states = append(c.states, s)
		c.addChildren(s, depth+1)
		if s.history != "" {
			s.memory = len(c.markers)
			c.markers, parent.markers = append(c.markers, s), append(parent.markers, s)
			continue
		}
		parent.children = append(parent.children, s)
		if parent.parallel {
			parent.width += s.width
		}
		parent.width = max(parent.width, s.width)
	}
	parent.width = max(parent.width, 1)
	parent.last = StateID(len(c.states) - 1)
	if parent.leaf() && len(parent.markers) > 0 {
		c.problems.Add(parent.markers[0].decl.At.Pos, "a history marker needs ordinary states beside it")
	}
}

func (c *compiler) checkState(decl *State, parent *state) {
	at := decl.At.Pos
	c.problems.Include(at, CheckLabel("state", decl.Name))
	switch marker := decl.History != ""; {
	case marker && decl.History != Shallow && decl.History != Deep:
		c.problems.Include(at, Unknown("kind of history", string(decl.History), []string{string(Shallow), string(Deep)}))
	case marker && (len(decl.States) > 0 || len(decl.Initial) > 0 || decl.Parallel):
		c.problems.Add(at, `a history marker has no "states", "initial" or "parallel"`)
	case marker && parent == c.root:
		c.problems.Add(at, "a history marker belongs inside the tier that it remembers")
	case !marker && len(decl.Default) > 0:
		c.problems.Add(at, `only a history marker has a "default"; a tier has "initial"`)
	case decl.Parallel && len(decl.States) == 0:
		c.problems.Add(at, `a parallel state needs "states"`)
	}
}

// findInitial needs the parent's to be found first.
func (c *compiler) findInitial(s *state) {
	within, names := s, s.decl.Initial
	if s.history != "" {
		within, names = s.parent, s.decl.Default
	}
	s.initial = c.targets(names, s.decl.At)
	for _, target := range s.initial {
		switch {
		case target == within || !within.contains(target):
			c.problems.Add(s.decl.At.Of(target.name), "%q is not inside %q", target.name, within.name)
		case s.history != "" && target.region() == within:
			c.problems.Add(s.decl.At.Of(target.name), "a marker's default cannot be a marker of the same tier")
		}
	}
	switch {
	case len(s.initial) > 0 || within.leaf():
	case s.history != "" && len(within.initial) > 0 && within.initial[0].region() != within:
		s.initial = within.initial
	case !within.parallel:
		s.initial = within.children[:1]
	}
}

func (c *compiler) state(name string, origin Origin) *state {
	id, found := c.stateNames.find(name)
	if found {
		return c.states[id]
	}
	if !c.problems.Full() {
		c.problems.AddUnknown(origin.Of(name), "state", name, c.stateNames.all)
	}
	return nil
}

// targets finds states that are to be entered together, in document order.
func (c *compiler) targets(names []string, origin Origin) []*state {
	var found []*state
	for _, name := range names {
		if s := c.state(name, origin); s != nil {
			found = append(found, s)
		}
	}
	if a, b := arrange(found); a != nil {
		c.problems.Add(origin.Of(b.name), "%q and %q are not in different regions of a parallel state", a.name, b.name)
	}
	return found
}

// arrange sorts targets into document order, and returns two that exclude each other, if any do.
func arrange(targets []*state) (a, b *state) {
	slices.SortFunc(targets, byDocumentOrder)
	for i := 1; i < len(targets); i++ {
		if !concurrent(targets[i-1].region(), targets[i].region()) {
			return targets[i-1], targets[i]
		}
	}
	return nil, nil
}

// concurrent reports whether two states lie in different regions of a parallel state.
func concurrent(a, b *state) bool {
	common := a
	for !common.contains(b) {
		common = common.parent
	}
	return common.parallel && common != a && common != b
}
