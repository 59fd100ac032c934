package fsm

import (
	"fmt"
	"slices"
	"strings"
)

// Chart says which states exist and when to move between them. Only Name and
// States are required. Its JSON form is stored in recordings and checkpoints.
type Chart struct {
	Name       string      `json:"name"`
	Doc        string      `json:"doc,omitempty"`
	Base       string      `json:"base,omitempty"`  // the first in the chain of charts that this one extends, or its own name
	Clock      string      `json:"clock,omitempty"` // the unit of the game's time; a label
	Facts      []Decl      `json:"facts,omitempty"`
	Events     []string    `json:"events,omitempty"`
	Params     Params      `json:"params,omitempty"`
	Scores     []Score     `json:"scores,omitempty"`
	Conditions []Condition `json:"conditions,omitempty"`
	Assume     []Condition `json:"assume,omitempty"`  // what the game guarantees of its facts; only analysis reads it
	Initial    []string    `json:"initial,omitempty"` // default: the first state
	States     []State     `json:"states"`
	Rows       []Row       `json:"rows,omitempty"`
	At         Origin      `json:"at,omitzero"`
}

// Score is a point table that guards can read as a number.
type Score struct {
	Name  string `json:"name"`
	Terms []Term `json:"terms"`
	At    Pos    `json:"at,omitzero"`
}

// Term adds Per times Points to a score. A Per that is true counts as 1.
type Term struct {
	Name     string  `json:"name"`
	Doc      string  `json:"doc,omitempty"`
	Per      string  `json:"per"`
	Points   float64 `json:"points"`
	PerAt    Pos     `json:"per_at,omitzero"`
	PointsAt Pos     `json:"points_at,omitzero"`
}

// Condition is a named expression.
type Condition struct {
	Name string `json:"name"`
	Is   string `json:"is"`
	At   Origin `json:"at,omitzero"`
}

// History makes a state a marker: a row that leads to it returns to what was
// active when the marker's parent was last left.
type History string

// The kinds of history.
const (
	Shallow History = "shallow" // remembers the parent's active child
	Deep    History = "deep"    // remembers the active leaves
)

// State is a leaf, a tier of further states, or a history marker.
type State struct {
	Name     string   `json:"name"`
	Doc      string   `json:"doc,omitempty"`
	States   []State  `json:"states,omitempty"`
	Initial  []string `json:"initial,omitempty"`  // default: the first child
	Parallel bool     `json:"parallel,omitempty"` // all children are active at once
	History  History  `json:"history,omitempty"`
	Default  []string `json:"default,omitempty"` // where a marker leads while it remembers nothing
	At       Origin   `json:"at,omitzero"`
}

// Row is one line of the transition table.
type Row struct {
	Name      string   `json:"name"` // default: FROM_to_TO
	Doc       string   `json:"doc,omitempty"`
	From      []string `json:"from"`                // any of these
	To        []string `json:"to"`                  // several: one per parallel region
	Events    []string `json:"events,omitempty"`    // any of these; none: tried at every step
	When      string   `json:"when,omitempty"`      // the guard
	For       string   `json:"for,omitempty"`       // how long the guard must have held
	Interrupt bool     `json:"interrupt,omitempty"` // tried before all other rows
	At        Origin   `json:"at,omitzero"`
}

// NameRows returns the rows with the unnamed ones called FROM_to_TO, and
// FROM_to_TO_2 and so on where that is taken.
func NameRows(rows []Row) []Row {
	rows = slices.Clone(rows)
	taken := make(map[string]int, len(rows))
	for _, row := range rows {
		taken[Fold(row.Name)] = 1
	}
	for i, row := range rows {
		if row.Name != "" {
			continue
		}
		stem := strings.Join(row.From, "_") + "_to_" + strings.Join(row.To, "_")
		stem = strings.ToValidUTF8(stem[:min(len(stem), MaxName-10)], "")
		name := stem
		for taken[Fold(name)] > 0 {
			taken[Fold(stem)]++
			name = fmt.Sprintf("%s_%d", stem, taken[Fold(stem)])
		}
		taken[Fold(name)]++
		rows[i].Name = name
	}
	return rows
}

// With returns a copy of the chart in which one parameter has another value.
func (c Chart) With(param string, value Value) (Chart, error) {
	names := c.Params.Names()
	i := IndexOf(names, param)
	if i < 0 {
		return c, Unknown("parameter", param, names)
	}
	c.Params = slices.Clone(c.Params)
	c.Params[i].Value = value
	return c, nil
}
