package bot

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// Options describe one bot.
type Options struct {
	Name        string // default: the personality's
	Personality *personality.Personality
	Watch       func(*Core) // if not nil, called once with the new bot, to add observers
}

// Bot is a mind that a personality's machine drives.
type Bot[O, I, F any] struct {
	*Core
	mind    Mind[O, I, F]
	states  map[string]State[O, I]
	fields  F
	binding *fsm.Binding
	code    []code[O, I]  // by state
	active  []fsm.StateID // outermost first
	seen    *O            // this tick's observation
}

// code is a state's code, with its optional methods found once.
type code[O, I any] struct {
	State[O, I]
	enter  Enterer[O]
	exit   Exiter[O]
	finish Finisher[O, I]
	leaf   bool
}

// New makes a bot. It fails if the mind does not fit the personality's chart.
func New[O, I, F any](options Options, mind Mind[O, I, F]) (*Bot[O, I, F], error) {
	p := options.Personality
	if p == nil {
		return nil, errors.New("a bot needs a personality")
	}
	b := &Bot[O, I, F]{Core: &Core{name: cmp.Or(options.Name, p.Name), mind: mind}, mind: mind}
	binding, err := b.fit(p)
	if err != nil {
		return nil, err
	}
	b.states = mind.States()
	for name := range b.states {
		if _, err := p.Machine.State(name); err != nil {
			return nil, fmt.Errorf("%s does not fit this game: %w", p.ID, err)
		}
	}
	b.install(p, binding, p.Machine.New(), p.Machine.NewFacts())
	binding.Load(b.facts)
	if options.Watch != nil {
		options.Watch(b.Core)
	}
	return b, nil
}

func (b *Bot[O, I, F]) fit(p *personality.Personality) (*fsm.Binding, error) {
	binding, err := p.Machine.Bind(&b.fields)
	if err != nil {
		return nil, fmt.Errorf("%s does not fit this game: %w", p.ID, err)
	}
	if err := b.mind.Configure(p.Machine.Params()); err != nil {
		return nil, fmt.Errorf("%s: %w", p.ID, err)
	}
	return binding, nil
}

func (b *Bot[O, I, F]) install(p *personality.Personality, binding *fsm.Binding, instance *fsm.Instance, facts fsm.Facts) {
	b.personality, b.binding, b.instance, b.facts, b.events.machine = p, binding, instance, facts, p.Machine
	b.code = make([]code[O, I], len(p.Machine.StateNames()))
	b.ticksInState = make([]int, len(b.code))
	for name, state := range b.states {
		if id, err := p.Machine.State(name); err == nil { // a reloaded chart may have lost it
			c := &b.code[id]
			c.State = state
			c.enter, _ = state.(Enterer[O])
			c.exit, _ = state.(Exiter[O])
			c.finish, _ = state.(Finisher[O, I])
		}
	}
	for id := range b.code {
		b.code[id].leaf = p.Machine.IsLeaf(fsm.StateID(id))
	}
	b.active = instance.AppendActive(nil)
	instance.Listen(listener[O, I, F]{b})
}

// Act plays one tick: it has the active states add to the intent, which the caller has cleared.
func (b *Bot[O, I, F]) Act(observation *O, intent *I) {
	b.seen, b.observation, b.intent = observation, observation, intent
	if b.pending.Load() != nil {
		b.reload(b.pending.Swap(nil))
	}
	for i := range b.observers {
		if began := b.observers[i].Began; began != nil {
			began()
		}
	}
	b.step()
	for _, id := range b.active {
		c := &b.code[id]
		if c.leaf {
			b.ticksInState[id]++
		}
		if c.State != nil {
			c.Act(observation, intent)
		}
	}
	for _, id := range slices.Backward(b.active) {
		if finish := b.code[id].finish; finish != nil {
			finish.Finish(observation, intent)
		}
	}
	b.ticks++
	for i := range b.observers {
		if ticked := b.observers[i].Ticked; ticked != nil {
			ticked()
		}
	}
}

func (b *Bot[O, I, F]) step() {
	b.events.raised, b.fired = b.events.raised[:0], b.fired[:0]
	now := b.mind.Observe(b.seen, &b.fields, &b.events)
	b.note(b.events.err)
	b.note(b.binding.Store(b.facts))
	if last, started := b.instance.Now(); started {
		now = max(now, last) // a server's clock may slip; a bot's never runs backwards
	}
	if b.ticks == 0 {
		for _, id := range b.active {
			listener[O, I, F]{b}.Entered(id)
		}
	}
	b.note(b.instance.Step(now, b.facts, b.events.raised...))
	if len(b.fired) > 0 {
		b.active = b.instance.AppendActive(b.active[:0])
	}
}

func (b *Bot[O, I, F]) reload(p *personality.Personality) {
	binding, err := b.fit(p)
	if err == nil {
		b.adopt(p, binding)
	} else {
		// A refused personality may have been taken in part.
		b.note(b.mind.Configure(b.personality.Machine.Params()))
	}
	for _, observer := range b.observers {
		if observer.Reloaded != nil {
			observer.Reloaded(err)
		}
	}
}

// adopt tells the states that the change of chart leaves or enters.
func (b *Bot[O, I, F]) adopt(p *personality.Personality, binding *fsm.Binding) {
	old := b.instance
	instance, facts := p.Machine.Adopt(old, b.facts)
	alsoIn := func(other, own *fsm.Instance, id fsm.StateID) bool {
		same, err := other.Machine().State(own.Machine().StateNames()[id])
		return b.ticks == 0 || err == nil && other.In(same)
	}
	for _, id := range slices.Backward(b.active) {
		if !alsoIn(instance, old, id) {
			listener[O, I, F]{b}.Exited(id)
		}
	}
	b.earlierTicks = b.tally()
	b.events.raised, b.fired = b.events.raised[:0], b.fired[:0]
	b.install(p, binding, instance, facts)
	for _, id := range b.active {
		if !alsoIn(old, instance, id) {
			listener[O, I, F]{b}.Entered(id)
		}
	}
}

// listener keeps the methods of [fsm.Listener] out of the bot's own.
type listener[O, I, F any] struct{ *Bot[O, I, F] }

func (l listener[O, I, F]) Fired(row fsm.RowID) {
	l.fired = append(l.fired, row)
	for i := range l.observers {
		if moving := l.observers[i].Moving; moving != nil {
			moving(row)
		}
	}
}

func (l listener[O, I, F]) Exited(id fsm.StateID) {
	if exit := l.code[id].exit; exit != nil {
		exit.Exit(l.seen)
	}
}

func (l listener[O, I, F]) Entered(id fsm.StateID) {
	if enter := l.code[id].enter; enter != nil {
		enter.Enter(l.seen)
	}
}
