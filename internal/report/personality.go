package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// Setting is the value of a parameter, or the points of a term, under its dotted key.
type Setting struct {
	Name   string `json:"name"`
	Value  any    `json:"value"`  // see [fsm.Decl.Plain]
	Source string `json:"source"` // where it was set
	decl   fsm.Decl
	per    string // of a term
}

func source(at fsm.Pos) string { return cmp.Or(at.String(), "--set") }

func settingsOf(params fsm.Params) []Setting {
	settings := []Setting{}
	for _, param := range params.Flat() {
		at := param.Value.At
		if at == (fsm.Pos{}) && !param.Type.Scalar() && len(param.Value.Numbers) == 0 && param.Value.Text == "" {
			at = param.At // such a parameter need not state its default
		}
		settings = append(settings, Setting{Name: param.Name, Value: param.Plain(), Source: source(at), decl: param})
	}
	return settings
}

// Settings lists a chart's parameters, and then the terms of its scores.
func Settings(chart fsm.Chart) (params, terms []Setting) {
	for _, score := range chart.Scores {
		for _, term := range score.Terms {
			decl := fsm.Decl{Type: fsm.Number, Doc: cmp.Or(term.Doc, "Points per "+term.Per), Value: fsm.Value{Number: term.Points}}
			terms = append(terms, Setting{Name: score.Name + "." + term.Name, Value: term.Points, Source: source(term.PointsAt), decl: decl, per: term.Per})
		}
	}
	return settingsOf(chart.Params), terms
}

// Text is the value as a personality file would give it.
func (s Setting) Text() string {
	var items []string
	switch value := s.decl.Value; s.decl.Type {
	case fsm.Bool:
		return strconv.FormatBool(value.Number != 0)
	case fsm.Choice, fsm.Text:
		return Quoted(value.Text)
	case fsm.Numbers:
		for _, x := range value.Numbers {
			items = append(items, fsm.FormatNumber(x))
		}
	case fsm.Ranking:
		for _, name := range value.Ranking {
			items = append(items, Quoted(name))
		}
	default:
		return fsm.FormatNumber(value.Number)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// Help is what the setting is for, and what it allows.
func (s Setting) Help() string {
	if allowed := s.decl.Allowed(); allowed != "" && s.decl.Type != fsm.Ranking {
		return Text(s.decl.Doc + " (" + allowed + ")")
	}
	return Text(s.decl.Doc)
}

// Quoted writes text so that YAML reads it back, on one line and also within brackets.
func Quoted(text string) string {
	if plain, err := yaml.Marshal(text); err == nil && string(plain) == text+"\n" && !strings.ContainsAny(text, ",[]{}") {
		return text
	}
	return strconv.Quote(text)
}

// Shown is a personality with all its values.
type Shown struct {
	Name        string            `json:"name"`
	ID          string            `json:"id"`
	Description string            `json:"description"`
	Chart       string            `json:"chart"`
	Extends     string            `json:"extends,omitempty"`
	Params      map[string]any    `json:"params"`
	Scores      map[string]any    `json:"scores"`
	Changed     []string          `json:"changed"` // the keys whose values differ from the parent's
	Sources     map[string]string `json:"sources"`
	settings    []Setting
	was         map[string]string
}

// Show compares a personality with its parent.
func Show(p *personality.Personality) Shown {
	parent, inherited := p.Inherited()
	s := Shown{
		Name: p.Name, ID: p.ID, Description: p.Description, Chart: p.Machine.Chart().Name, Extends: parent,
		Params: map[string]any{}, Scores: map[string]any{}, Changed: []string{}, Sources: map[string]string{}, was: map[string]string{},
	}
	before := map[string]string{}
	params, terms := Settings(inherited)
	for _, setting := range append(params, terms...) {
		before[setting.Name] = setting.whole()
	}
	params, terms = Settings(p.Machine.Chart())
	s.settings = slices.Concat(params, terms)
	for i, setting := range s.settings {
		if s.Sources[setting.Name] = setting.Source; i < len(params) {
			s.Params[setting.Name] = setting.Value
		} else {
			s.Scores[setting.Name] = setting.Value
		}
		if old, had := before[setting.Name]; old != setting.whole() {
			if s.Changed, s.was[setting.Name] = append(s.Changed, setting.Name), "new"; had {
				s.was[setting.Name] = "was " + strings.TrimSuffix(old, " per "+setting.per)
			}
		}
	}
	return s
}

func (s Setting) whole() string {
	if s.per != "" {
		return s.Text() + " per " + s.per
	}
	return s.Text()
}

// Write prints the values, with a star on those that differ from the parent's.
func (s Shown) Write(w io.Writer, onlyChanged bool) {
	fmt.Fprintln(w, strings.TrimSuffix(s.ID+": "+Text(s.Description), ": "))
	fmt.Fprintf(w, "Chart %s. A * marks what differs from %s.\n\n", s.Chart, cmp.Or(s.Extends, "the chart's defaults"))
	for _, setting := range s.settings {
		if was, changed := s.was[setting.Name]; changed {
			fmt.Fprintf(w, "* %s\t%s  (%s; %s)\n", setting.Name, Text(setting.whole()), Text(was), setting.Source)
		} else if !onlyChanged {
			fmt.Fprintf(w, "  %s\t%s\n", setting.Name, Text(setting.whole()))
		}
	}
}
