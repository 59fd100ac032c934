// Package schema builds the JSON Schemas with which editors complete and check botd's files.
// They know each key in its usual spelling; the reader accepts more.
package schema

import (
	"cmp"
	"maps"
	"math"
	"strings"

	"example.com/botd/fsm"
)

// Schema is the part of JSON Schema, draft 7, that botd's files need.
type Schema struct {
	Dialect     string     `json:"$schema,omitempty"`
	Ref         string     `json:"$ref,omitempty"`
	Title       string     `json:"title,omitempty"`
	Description string     `json:"description,omitempty"`
	Type        string     `json:"type,omitempty"`
	Enum        []string   `json:"enum,omitempty"`
	Pattern     string     `json:"pattern,omitempty"`
	Default     any        `json:"default,omitempty"`
	Examples    []string   `json:"examples,omitempty"`
	Minimum     *float64   `json:"minimum,omitempty"`
	Maximum     *float64   `json:"maximum,omitempty"`
	Items       *Schema    `json:"items,omitempty"`
	Properties  properties `json:"properties,omitempty"`
	Patterns    properties `json:"patternProperties,omitempty"`
	Others      any        `json:"additionalProperties,omitempty"` // false, or a schema
	Required    []string   `json:"required,omitempty"`
	AnyOf       []*Schema  `json:"anyOf,omitempty"`
	Definitions properties `json:"definitions,omitempty"`
}

type properties map[string]*Schema

func document(title string, s *Schema) *Schema {
	s.Dialect, s.Title = "http://json-schema.org/draft-07/schema#", title
	s.Properties["version"] = &Schema{Type: "integer", Minimum: new(1.0), Maximum: new(1.0), Description: "The version of the file format"}
	s.Properties["description"] = text("What this is for")
	return s
}

func object(known properties, required ...string) *Schema {
	return &Schema{Type: "object", Properties: known, Others: false, Required: required}
}

func mapOf(value *Schema) *Schema { return &Schema{Type: "object", Others: value} }

func listOf(item *Schema) *Schema { return &Schema{Type: "array", Items: item} }

func either(options ...*Schema) *Schema { return &Schema{AnyOf: options} }

func oneOrMore(item *Schema) *Schema { return either(item, listOf(item)) }

func text(description string) *Schema { return &Schema{Type: "string", Description: description} }

// among is any text if there are no names, since an empty enum is not valid.
func among(names ...string) *Schema { return &Schema{Type: "string", Enum: names} }

func (s *Schema) about(description string) *Schema {
	s.Description = description
	return s
}

// boolean allows for editors that read YAML 1.2, where yes and no are text.
func boolean() *Schema { return either(&Schema{Type: "boolean"}, among("yes", "no", "on", "off")) }

func expression(description string) *Schema {
	return either(text(""), &Schema{Type: "number"}, &Schema{Type: "boolean"}).about(description)
}

func number(decl fsm.Decl) *Schema {
	s, written := &Schema{Type: "number"}, `^[+-]?(\d+\.?\d*|\.\d+)`
	switch decl.Type {
	case fsm.Integer:
		s.Type, written = "integer", `^[+-]?\d+`
	case fsm.Fraction:
		written += ` ?%?`
	}
	low, high := decl.Range()
	if !math.IsInf(low, 0) {
		s.Minimum = &low
	}
	if !math.IsInf(high, 0) {
		s.Maximum = &high
	}
	return either(s, &Schema{Type: "string", Pattern: written + "$"})
}

// value describes what may be given for a declaration.
func value(decl fsm.Decl) *Schema {
	var s *Schema
	switch decl.Type {
	case fsm.Bool:
		s = boolean()
	case fsm.Choice:
		s = among(decl.Of...)
	case fsm.Text:
		s = text("")
	case fsm.Numbers:
		s = oneOrMore(number(decl))
	case fsm.Ranking:
		s = oneOrMore(among(decl.Of...))
	case fsm.Group:
		return group(decl)
	default:
		s = number(decl)
	}
	s.Default = decl.Plain()
	if allowed := decl.Allowed(); allowed != "" {
		return s.about(strings.TrimSpace(decl.Doc + " (" + allowed + ")"))
	}
	return s.about(decl.Doc)
}

func group(decl fsm.Decl) *Schema {
	fields := object(properties{})
	for _, field := range decl.Fields {
		place(fields, field.Name, value(field), field.Type == fsm.Group)
	}
	entry := either(fields, boolean())
	entries := &Schema{Type: "object", Properties: properties{}, Patterns: properties{`\.`: {}}, Others: entry}
	for _, name := range decl.Of {
		entries.Properties[name], entries.Others = entry, false
	}
	return either(entries, boolean()).about(decl.Doc)
}

// place adds a dotted name in every way that it can be split. Below an open one, any dotted key may follow.
func place(in *Schema, name string, s *Schema, open bool) {
	if in.Properties[name] = s; open {
		if in.Patterns == nil {
			in.Patterns = properties{}
		}
		in.Patterns["^"+strings.ReplaceAll(name, ".", `\.`)+`\.`] = &Schema{}
	}
	for i, r := range name {
		if r == '.' {
			in.Properties[name[:i]] = cmp.Or(in.Properties[name[:i]], object(properties{}))
			place(in.Properties[name[:i]], name[i+1:], s, open)
		}
	}
}

func term() *Schema {
	return object(properties{
		"per": expression("How much of it there is; true counts as 1"), "points": number(fsm.Decl{}), "doc": text(""),
	})
}

// settings describes the parameters and points of a chart.
func settings(chart fsm.Chart) *Schema {
	s := object(properties{})
	for _, param := range chart.Params {
		place(s, param.Name, value(param), param.Type == fsm.Group)
	}
	for _, score := range chart.Scores {
		terms := &Schema{Type: "object", Properties: properties{}, Others: term(), Description: "Other points for a term, or a new term"}
		place(s, score.Name, terms, false)
		for _, t := range score.Terms {
			points := either(number(fsm.Decl{}), term()).about(cmp.Or(t.Doc, "Points per "+t.Per))
			points.Default = t.Points
			terms.Properties[t.Name], s.Properties[score.Name+"."+t.Name] = points, points
		}
	}
	return s
}

// Personality describes the personalities of a chart. Editors offer the characters after "extends".
func Personality(chart fsm.Chart, characters []string) *Schema {
	s := settings(chart)
	maps.Copy(s.Properties, properties{
		"name":    text("Default: the file's name"),
		"chart":   {Type: "string", Description: "A built-in chart, or a path from this file", Examples: []string{chart.Name}},
		"extends": {Type: "string", Description: "A character, or a path from this file", Examples: characters},
	})
	return document("botd personality for the chart "+chart.Name, s)
}
