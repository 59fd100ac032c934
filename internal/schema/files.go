package schema

import (
	"maps"

	"example.com/botd/fsm"
)

// Chart describes chart files.
func Chart() *Schema {
	names := func(description string) *Schema { return oneOrMore(text("")).about(description) }
	declarations := func(description string) *Schema {
		return mapOf(&Schema{Ref: "#/definitions/declaration"}).about(description)
	}
	states := mapOf(&Schema{Ref: "#/definitions/state"})
	s := object(properties{
		"chart":      text("The chart's name"),
		"doc":        text(""),
		"extends":    text("A built-in chart, or a path from this file"),
		"clock":      text("The unit of the game's time"),
		"facts":      declarations("What the game reports"),
		"events":     names("What happens at an instant"),
		"params":     declarations("What a personality may set"),
		"scores":     mapOf(mapOf(either(term(), number(fsm.Decl{})))).about("Sums of per x points"),
		"conditions": mapOf(expression("")).about("Named expressions"),
		"assume":     mapOf(expression("")).about("What the game guarantees of its facts; only the analysis reads it"),
		"initial":    names("Default: the first state"),
		"states":     states,
		"remove":     names("Inherited rows to drop"),
		"transitions": listOf(object(properties{
			"name": text("Default: FROM_to_TO"), "doc": text(""),
			"from": names("Any of these states"), "to": names("Several: one per parallel region"),
			"event": names("Any of these events"), "when": expression("The guard"),
			"for": expression("How long the guard must have held"), "before": text("The row that this one goes before"),
			"interrupt": boolean().about("Tried before all other rows"),
		}, "from", "to")),
	}, "chart")
	s.Definitions = properties{
		"declaration": either(among(fsm.Types()...), object(properties{
			"type": among(fsm.Types()...), "default": {}, "doc": text(""), "min": number(fsm.Decl{}), "max": number(fsm.Decl{}),
			"of": listOf(expression("")).about("The choices"), "fields": declarations("What each entry of a group has"),
			"game": boolean().about("The game reads this parameter, so it is in use even if no guard does"),
		})),
		"state": either(&Schema{Type: "null"}, object(properties{
			"doc": text(""), "states": states, "initial": names("Default: the first state inside"),
			"parallel": boolean().about("All the states inside are active at once"),
			"history":  among(string(fsm.Shallow), string(fsm.Deep)), "default": names("Where a history marker leads at first"),
		})),
	}
	return document("botd chart", s)
}

// Test describes table tests of a machine's chart or, for nil, of any.
func Test(m *fsm.Machine) *Schema {
	state, event, row := text(""), text(""), text("")
	facts, set, scores := &Schema{Type: "object"}, &Schema{Type: "object"}, mapOf(number(fsm.Decl{}))
	if m != nil {
		chart := m.Chart()
		state, event, row = among(m.StateNames()...), among(chart.Events...), among(m.RowNames()...)
		facts, set, scores = object(properties{}), settings(chart), object(properties{})
		for _, fact := range chart.Facts {
			facts.Properties[fact.Name] = value(fact)
		}
		for _, score := range chart.Scores {
			scores.Properties[score.Name] = number(fsm.Decl{})
		}
	}
	step := properties{
		"name": text(""), "doc": text(""),
		"wait":          number(fsm.Decl{Min: new(0.0)}).about("Time since the last step"),
		"facts":         facts.about("Facts that change; the others keep their values"),
		"events":        oneOrMore(event),
		"expect":        oneOrMore(state).about("States that must be active afterwards"),
		"by":            oneOrMore(row).about("Exactly the rows that fire, in order"),
		"expect_scores": scores,
	}
	character := text("A character, or a path from this file")
	whole := properties{
		"character": character, "state": oneOrMore(state).about("Where to start; default: the initial states"),
		"set": set.about("Parameters for this case alone"), "steps": listOf(object(step)),
	}
	maps.Copy(whole, step)
	return document("botd table test", object(properties{"character": character, "cases": listOf(object(whole))}, "character", "cases"))
}
