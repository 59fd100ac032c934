package fsm

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Type is the type of a fact or a parameter.
type Type string

// The types. Those from Text on are for parameters only, and guards cannot read them.
const (
	Bool     Type = "bool"
	Number   Type = "number"
	Integer  Type = "integer"
	Fraction Type = "fraction" // 0 to 1
	Choice   Type = "choice"   // one of Of
	Text     Type = "text"
	Numbers  Type = "numbers"
	Ranking  Type = "ranking" // all of Of, in some order
	Group    Type = "group"   // named entries, each with the same Fields
)

// Types lists the names of the types, those that a fact may have first.
func Types() []string {
	return []string{"bool", "number", "integer", "fraction", "choice", "text", "numbers", "ranking", "group"}
}

// Numeric reports whether a value of this type is one number.
func (t Type) Numeric() bool { return t == Number || t == Integer || t == Fraction }

// Scalar reports whether a fact may have this type, and so whether a guard can read it.
func (t Type) Scalar() bool { return t.Numeric() || t == Bool || t == Choice }

// Decl declares a fact, a parameter or a field of a group.
type Decl struct {
	Name   string   `json:"name"`
	Type   Type     `json:"type"`
	Doc    string   `json:"doc,omitempty"`
	Value  Value    `json:"value,omitzero"` // the default, until a personality sets another
	Min    *float64 `json:"min,omitempty"`
	Max    *float64 `json:"max,omitempty"`
	Of     []string `json:"of,omitempty"`   // the choices; for a group, the names its entries may have
	Game   bool     `json:"game,omitempty"` // the game reads this parameter, so it is in use even if no guard does
	Fields Params   `json:"fields,omitempty"`
	At     Pos      `json:"at,omitzero"`
}

// Value is the value of a declaration, whose type says which field holds it.
type Value struct {
	Number  float64   `json:"number,omitempty"` // also a bool, as 0 or 1
	Text    string    `json:"text,omitempty"`   // also a choice; empty means the first
	Numbers []float64 `json:"numbers,omitempty"`
	Ranking []string  `json:"ranking,omitempty"` // what is left out comes last
	Entries []Entry   `json:"entries,omitempty"`
	At      Pos       `json:"at,omitzero"` // where it was set
}

// Entry is one member of a group.
type Entry struct {
	Name   string  `json:"name"`
	Values []Value `json:"values"` // one for each of the group's Fields
}

// Range returns the least and the greatest number allowed; infinite where there is no bound.
func (d Decl) Range() (low, high float64) {
	low, high = math.Inf(-1), math.Inf(1)
	if d.Type == Fraction || d.Type == Bool {
		low, high = 0, 1
	}
	if d.Min != nil {
		low = max(low, *d.Min)
	}
	if d.Max != nil {
		high = min(high, *d.Max)
	}
	return low, high
}

// CheckNumber says why x cannot be a number of this declaration, if it cannot.
func (d Decl) CheckNumber(x float64) error {
	const exactIntegers = 1 << 53
	low, high := d.Range()
	switch {
	case !finite(x):
		return fmt.Errorf("%v is not a finite number", x)
	case (d.Type == Integer || d.Type == Bool) && x != math.Trunc(x):
		return fmt.Errorf("%s is not a whole number", FormatNumber(x))
	case d.Type == Integer && math.Abs(x) > exactIntegers:
		return fmt.Errorf("%s is too large for a whole number", FormatNumber(x))
	case x < low || x > high:
		return fmt.Errorf("%s is out of range; allowed: %s", FormatNumber(x), d.Allowed())
	}
	return nil
}

// Allowed describes the range or the choices, or is empty if anything goes.
func (d Decl) Allowed() string {
	switch low, high := d.Range(); {
	case len(d.Of) > 0:
		return strings.Join(d.Of, ", ")
	case d.Type == Bool:
		return ""
	case finite(low) && finite(high):
		return FormatNumber(low) + " to " + FormatNumber(high)
	case finite(low):
		return FormatNumber(low) + " or more"
	case finite(high):
		return FormatNumber(high) + " or less"
	}
	return ""
}

// Settle checks a value against the declaration, and returns it with its choices
// spelled as declared and its rankings complete.
func (d Decl) Settle(v Value) (Value, error) {
	var err error
	switch d.Type {
	case Bool, Number, Integer, Fraction:
		err = d.CheckNumber(v.Number)
	case Choice:
		if v.Text == "" && len(d.Of) > 0 {
			v.Text = d.Of[0]
		}
		v.Text, err = d.choose(v.Text)
	case Numbers:
		for _, x := range v.Numbers {
			if err = d.CheckNumber(x); err != nil {
				break
			}
		}
	case Ranking:
		v.Ranking, err = d.completeRanking(v.Ranking)
	case Group:
		v.Entries, err = d.settleEntries(v.Entries)
	case Text:
	}
	return v, err
}

func (d Decl) choose(name string) (string, error) {
	if i := IndexOf(d.Of, name); i >= 0 {
		return d.Of[i], nil
	}
	return "", Unknown("choice", name, d.Of)
}

func (d Decl) completeRanking(given []string) ([]string, error) {
	ranking := make([]string, 0, len(d.Of))
	for _, name := range given {
		choice, err := d.choose(name)
		if err != nil {
			return nil, err
		}
		if slices.Contains(ranking, choice) {
			return nil, fmt.Errorf("%q is ranked twice", choice)
		}
		ranking = append(ranking, choice)
	}
	for _, choice := range d.Of {
		if !slices.Contains(ranking, choice) {
			ranking = append(ranking, choice)
		}
	}
	return ranking, nil
}

func (d Decl) settleEntries(given []Entry) ([]Entry, error) {
	var names index
	entries := make([]Entry, len(given))
	for i, entry := range given {
		err := CheckLabel("group entry", entry.Name)
		if len(d.Of) > 0 {
			entry.Name, err = d.choose(entry.Name)
		}
		if err != nil {
			return nil, err
		}
		if _, fresh := names.add(entry.Name); !fresh {
			return nil, fmt.Errorf("entry %q is given twice", entry.Name)
		}
		if len(entry.Values) != len(d.Fields) {
			return nil, errors.New("an entry needs one value for each field")
		}
		entry.Values = slices.Clone(entry.Values)
		for j, field := range d.Fields {
			if entry.Values[j], err = field.Settle(entry.Values[j]); err != nil {
				return nil, fmt.Errorf("%s.%s: %w", entry.Name, field.Name, err)
			}
		}
		entries[i] = entry
	}
	return entries, nil
}

// Plain returns the value as a bool, a number, a string or a list of those, for
// an encoder to print. A group gives the names of its entries.
func (d Decl) Plain() any {
	switch d.Type {
	case Bool:
		return d.Value.Number != 0
	case Choice, Text:
		return d.Value.Text
	case Numbers:
		return append([]float64{}, d.Value.Numbers...)
	case Ranking:
		return append([]string{}, d.Value.Ranking...)
	case Group:
		names := make([]string, len(d.Value.Entries))
		for i, entry := range d.Value.Entries {
			names[i] = entry.Name
		}
		return names
	}
	return d.Value.Number
}

// FormatNumber prints x exactly, with an exponent only if it is huge or tiny.
func FormatNumber(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-6 || size >= 1e15) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(unsigned(x), 'f', -1, 64)
}

// unsigned turns -0 into 0.
func unsigned(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
