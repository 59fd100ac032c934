package fsm

import (
	"math"
	"slices"
)

// take moves along edges that do not conflict.
func (in *Instance) take(edges []*edge) {
	if len(edges) > 1 {
		slices.SortFunc(edges, func(a, b *edge) int { return byDocumentOrder(a.domain, b.domain) })
	}
	if in.listener != nil {
		for _, e := range edges {
			in.listener.Fired(e.id)
		}
	}
	for i := len(edges) - 1; i >= 0; i-- {
		in.leave(edges[i].domain)
	}
	for _, e := range edges {
		in.descend(e.domain, e.targets)
	}
	if len(in.leaves) > 1 && len(edges) > 0 {
		slices.SortFunc(in.leaves, byDocumentOrder)
	}
	in.shortcut = in.leaves[0].shortcut
}

// hop is take for an edge that always lands in one leaf, with nothing to do on the way but note the time.
func (in *Instance) hop(e *edge) {
	for _, end := range [...]*state{in.one[0], e.lands} {
		for s := end; s != e.domain; s = s.parent {
			in.stamps[s.id] = in.now
		}
	}
	in.one[0], in.shortcut = e.lands, e.lands.shortcut
}

// leave exits everything active inside domain, in reverse document order.
func (in *Instance) leave(domain *state) {
	from, to := in.leavesWithin(domain)
	for i := to - 1; i >= from; i-- {
		for s := in.leaves[i]; s != domain && in.firstWithin(s, i); s = s.parent {
			for _, marker := range s.markers {
				in.remember(marker)
			}
			in.stamps[s.id] = in.now
			if in.listener != nil {
				in.listener.Exited(s.id)
			}
		}
	}
	if to < len(in.leaves) {
		from += copy(in.leaves[from:], in.leaves[to:])
	}
	in.leaves = in.leaves[:from]
}

// leavesWithin returns the stretch of the active leaves that lies in s, which is active.
func (in *Instance) leavesWithin(s *state) (from, to int) {
	for in.leaves[from].id < s.id {
		from++
	}
	for to = from + 1; to < len(in.leaves) && in.leaves[to].id <= s.last; {
		to++
	}
	return from, to
}

func (in *Instance) remember(marker *state) {
	from, to := in.leavesWithin(marker.parent)
	memory := in.wide.memories[marker.memory]
	memory = append(memory[:0], in.leaves[from:to]...)
	if marker.history == Shallow {
		for i, leaf := range memory {
			memory[i] = marker.parent.childTowards(leaf)
		}
	}
	in.wide.memories[marker.memory] = slices.Compact(memory)
}

// descend enters what lies inside s, in document order: the way to the targets,
// which are sorted and strictly inside s, and the initial states elsewhere.
func (in *Instance) descend(s *state, targets []*state) {
	if s.leaf() {
		in.leaves = append(in.leaves, s)
		return
	}
	if len(targets) == 0 {
		targets = s.initial
	}
	if len(s.markers) > 0 && len(targets) == 1 && targets[0].region() == s {
		marker := targets[0]
		if targets = in.wide.memories[marker.memory]; len(targets) == 0 {
			targets = marker.initial
		}
	}
	if !s.parallel {
		in.enter(s.childTowards(targets[0]), targets)
		return
	}
	for _, child := range s.children {
		n := 0
		for n < len(targets) && targets[n].id <= child.last {
			n++
		}
		in.enter(child, targets[:n])
		targets = targets[n:]
	}
}

// landing uses a spare instance to find the leaves on the way to targets, with nothing remembered.
func (in *Instance) landing(within *state, targets []*state) []*state {
	in.leaves = in.leaves[:0]
	in.descend(within, targets)
	return in.leaves
}

func (in *Instance) enter(s *state, targets []*state) {
	in.stamps[s.id] = in.now
	for _, e := range s.timers {
		in.stamps[e.timer] = math.NaN()
	}
	if in.listener != nil {
		in.listener.Entered(s.id)
	}
	if len(targets) > 0 && targets[0] == s {
		targets = nil
	}
	in.descend(s, targets)
}
