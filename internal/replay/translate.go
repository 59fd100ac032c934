package replay

import (
	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
)

// translation carries a tick's facts and events over to another machine, by name.
// Facts that were not recorded keep their defaults.
type translation struct {
	from, to *fsm.Machine
	sources  []source // for each fact of to
	facts    fsm.Facts
	events   []fsm.EventID
}

type source struct {
	id      fsm.FactID // -1 for none
	choices []int      // for each recorded choice, its place in the other declaration; -1 for none
}

func translate(from, to *fsm.Machine) translation {
	t := translation{from: from, to: to, facts: to.NewFacts()}
	for _, decl := range to.Chart().Facts {
		next := source{id: -1}
		if id, err := from.Fact(decl.Name); err == nil && (from.Chart().Facts[id].Type == fsm.Choice) == (decl.Type == fsm.Choice) {
			next.id = id
			for _, choice := range from.Chart().Facts[id].Of {
				next.choices = append(next.choices, fsm.IndexOf(decl.Of, choice))
			}
		}
		t.sources = append(t.sources, next)
	}
	return t
}

func (t *translation) apply(tick *recording.Tick) {
	for i, source := range t.sources {
		if source.id < 0 {
			continue
		}
		switch x := tick.Facts[source.id]; {
		case source.choices == nil:
			t.facts[i] = x
		case x >= 0 && x < float64(len(source.choices)):
			t.facts[i] = float64(max(0, source.choices[int(x)]))
		}
	}
	t.events = t.events[:0]
	for _, event := range tick.Events {
		if id, err := t.to.Event(t.from.Chart().Events[event]); err == nil {
			t.events = append(t.events, id)
		}
	}
}
