package fsm

import "slices"

// row is a compiled line of the table.
type row struct {
	id        RowID
	name      string
	guard     *expr // fixed and true if the row has none
	delay     *expr // "for" as written; nil if there is none
	hold      *expr // delay, unless that is zero
	events    []EventID
	interrupt bool
	targets   []*state
	edges     []*edge
}

// edge is a row as seen from one of its sources.
type edge struct {
	domain *state // the innermost tier that is neither left nor entered
	lands  *state // the leaf that it leads to, if [Instance.hop] can take it
	*row
	source *state
	timer  int // with hold: its place among the instance's stamps
}

// visitParams names the parameters that a row depends on, leaving out what is in seen.
func (r *row) visitParams(seen map[*expr]bool, visit func(name string)) {
	r.guard.visitParams(seen, visit)
	if r.delay != nil {
		r.delay.visitParams(seen, visit)
	}
}

func (e *expr) visitParams(seen map[*expr]bool, visit func(name string)) {
	e.walk(func(part *expr) bool {
		fresh := !seen[part]
		if seen[part] = true; fresh && part.op == opParam {
			visit(part.name)
		}
		return fresh
	})
}

var always = constant(opLiteral, Bool, "", 1)

func (c *compiler) buildRows() {
	c.stampCount = len(c.states)
	for i := range c.chart.Rows {
		decl := &c.chart.Rows[i]
		c.problems.Include(decl.At.Pos, CheckLabel("row", decl.Name))
		if earlier, fresh := c.rowNames.add(decl.Name); !fresh {
			c.problems.Add(decl.At.Of(decl.Name), "there is already a row called %q%s", decl.Name, seeAlso(c.chart.Rows[earlier].At.Pos))
		}
		if len(decl.From) == 0 || len(decl.To) == 0 {
			c.problems.Add(decl.At.Pos, `a row needs "from" and "to"`)
		}
		r := &row{id: RowID(i), name: decl.Name, guard: always, interrupt: decl.Interrupt, targets: c.targets(decl.To, decl.At)}
		c.rows = append(c.rows, r)
		c.compileTrigger(r, decl)
		for _, name := range decl.From {
			c.addEdge(r, name, decl.At)
		}
	}
}

func (c *compiler) compileTrigger(r *row, decl *Row) {
	for _, name := range decl.Events {
		id, found := c.eventNames.find(name)
		if !found {
			c.problems.AddUnknown(decl.At.Of(name), "event", name, c.eventNames.all)
		}
		r.events = append(r.events, EventID(id))
	}
	if decl.When != "" {
		if guard := c.typed(decl.When, decl.At.Of(decl.When), `"when"`, Bool); guard != nil {
			r.guard = guard
		}
	}
	if decl.For == "" {
		return
	}
	at := decl.At.Of(decl.For)
	r.delay = c.typed(decl.For, at, `"for"`, Number)
	switch hold := r.delay; {
	case len(decl.Events) > 0:
		c.problems.Add(at, `"for" is not allowed with "event": an event does not last`)
	case hold == nil || hold.never():
	case hold.fixed && !(hold.value > 0):
		c.problems.Add(at, `"for" must be 0 or more, but %s is %s`, hold, FormatNumber(hold.value))
	default:
		r.hold = hold
	}
}

func (c *compiler) addEdge(r *row, from string, origin Origin) {
	source := c.state(from, origin)
	switch {
	case source == nil || len(r.targets) == 0:
		return
	case source.history != "":
		c.problems.Add(origin.Of(from), "%q is a history marker, which is never active", from)
		return
	case len(source.edges) > 0 && source.edges[len(source.edges)-1].row == r:
		c.problems.Add(origin.Of(from), `%q is in "from" twice`, from)
		return
	}
	e := &edge{row: r, source: source, domain: source.parent}
	for e.domain.parallel || slices.ContainsFunc(r.targets, func(t *state) bool { return t == e.domain || !e.domain.contains(t) }) {
		e.domain = e.domain.parent
	}
	if r.hold != nil && !r.guard.never() {
		e.timer = c.stampCount
		c.stampCount++
		source.timers = append(source.timers, e)
	}
	r.edges, source.edges = append(r.edges, e), append(source.edges, e)
}
