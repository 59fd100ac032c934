package fsm

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// FactID is a fact's place among the chart's facts.
type FactID int

// Facts is what a game reports about one bot, indexed by [FactID]: a number as it
// is, a bool as 0 or 1, a choice as its place in the declaration's Of.
type Facts []float64

// SetBool sets a fact of type bool.
func (f Facts) SetBool(id FactID, value bool) { f[id] = truth(value) }

// NewFacts returns the chart's facts at their defaults.
func (m *Machine) NewFacts() Facts { return slices.Clone(m.defaults) }

// Fact finds a fact by name.
func (m *Machine) Fact(name string) (FactID, error) {
	id, err := m.factNames.lookUp("fact", name)
	return FactID(id), err
}

// Datum is a value of a fact or an expression as people and JSON see it.
type Datum struct {
	Type   Type    // Bool, Number or Choice
	Number float64 // also a bool, as 0 or 1
	Choice string
}

// Datum returns the current value of one fact.
func (m *Machine) Datum(facts Facts, id FactID) Datum {
	decl := &m.chart.Facts[id]
	return datum(decl.Type, decl.Of, facts[id])
}

func datum(t Type, choices []string, x float64) Datum {
	switch {
	case t == Bool:
		return Datum{Type: Bool, Number: truth(x != 0)}
	case t == Choice && x >= 0 && x < float64(len(choices)):
		return Datum{Type: Choice, Choice: choices[int(x)]}
	}
	return Datum{Type: Number, Number: x}
}

// Encode checks a value against a fact's type and range, and returns the number
// that stands for it in [Facts].
func (m *Machine) Encode(id FactID, value Datum) (float64, error) {
	decl := &m.chart.Facts[id]
	x, err := decl.encode(value)
	if err == nil && decl.Type.Numeric() {
		err = decl.CheckNumber(x)
	}
	if err != nil {
		return 0, fmt.Errorf("fact %s: %w", decl.Name, err)
	}
	return x, nil
}

// encode checks the type alone.
func (d *Decl) encode(value Datum) (float64, error) {
	switch {
	case d.Type == Choice && value.Type == Choice:
		if i := IndexOf(d.Of, value.Choice); i >= 0 {
			return float64(i), nil
		}
		return 0, Unknown("choice", value.Choice, d.Of)
	case d.Type == Bool && value.Type == Bool, d.Type.Numeric() && value.Type == Number:
		return value.Number, nil
	}
	return 0, fmt.Errorf("expected a value of type %s, not %.80q", d.Type, value)
}

// String rounds a number to six digits, for reading.
func (d Datum) String() string {
	switch d.Type {
	case Bool:
		return strconv.FormatBool(d.Number != 0)
	case Choice:
		return d.Choice
	}
	if d.Number >= 1e5 || d.Number <= -1e5 {
		return FormatNumber(d.Number)
	}
	return strconv.FormatFloat(unsigned(d.Number), 'g', 6, 64)
}

// exact is String without the rounding.
func (d Datum) exact() string {
	if d.Type == Number {
		return FormatNumber(d.Number)
	}
	return d.String()
}

// MarshalJSON writes a bool, a number or a string. JSON has no infinity or NaN, so
// those become the strings "+Inf", "-Inf" and "NaN".
func (d Datum) MarshalJSON() ([]byte, error) {
	switch {
	case d.Type == Bool:
		return json.Marshal(d.Number != 0)
	case d.Type == Choice || !finite(d.Number):
		return json.Marshal(d.String())
	}
	return json.Marshal(d.Number)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (d *Datum) UnmarshalJSON(data []byte) error {
	var plain any
	if err := json.Unmarshal(data, &plain); err != nil {
		return err
	}
	switch value := plain.(type) {
	case bool:
		*d = Datum{Type: Bool, Number: truth(value)}
	case float64:
		*d = Datum{Type: Number, Number: value}
	case string:
		*d = Datum{Type: Choice, Choice: value}
		if x, err := strconv.ParseFloat(value, 64); err == nil && !finite(x) && value == FormatNumber(x) {
			*d = Datum{Type: Number, Number: x}
		}
	default:
		return fmt.Errorf("expected true, false, a number or a choice, not %.40s", data)
	}
	return nil
}

// Binding copies between the fields of one Go struct and a machine's facts.
type Binding struct {
	decls   []Decl
	bools   []bound[bool]
	ints    []bound[int]
	numbers []bound[float64]
	choices []bound[string]
}

type bound[T any] struct {
	field *T
	id    FactID
}

// Bind ties the struct that fields points to, to the facts. Names match as in
// [Params.Decode]; a field may be a bool, an int, a float64 or a string (a choice).
func (m *Machine) Bind(fields any) (*Binding, error) {
	target, err := structBehind(fields)
	if err != nil {
		return nil, err
	}
	b := &Binding{decls: m.chart.Facts}
	return b, matchFields(target, b.decls, "fact", "", func(field reflect.Value, i int) error {
		switch t, id := b.decls[i].Type, FactID(i); {
		case t == Bool && field.Kind() == reflect.Bool:
			b.bools = append(b.bools, bind[bool](field, id))
		case t.Numeric() && field.Kind() == reflect.Int:
			b.ints = append(b.ints, bind[int](field, id))
		case t.Numeric() && field.Kind() == reflect.Float64:
			b.numbers = append(b.numbers, bind[float64](field, id))
		case t == Choice && field.Kind() == reflect.String:
			b.choices = append(b.choices, bind[string](field, id))
		default:
			return fmt.Errorf("fact %s is a %s, which a field of type %s cannot hold", b.decls[i].Name, t, field.Type())
		}
		return nil
	})
}

func bind[T any](field reflect.Value, id FactID) bound[T] {
	pointer, _ := reflect.TypeAssert[*T](field.Addr().Convert(reflect.TypeFor[*T]()))
	return bound[T]{pointer, id}
}

// Store copies the fields to the facts without allocating. It fails only for a
// string that is not one of its fact's choices; an empty one means the first.
func (b *Binding) Store(facts Facts) error {
	for _, f := range b.bools {
		facts[f.id] = truth(*f.field)
	}
	for _, f := range b.ints {
		facts[f.id] = float64(*f.field)
	}
	for _, f := range b.numbers {
		facts[f.id] = *f.field
	}
	for _, f := range b.choices {
		decl, i := &b.decls[f.id], 0
		if *f.field != "" {
			i = IndexOf(decl.Of, *f.field)
		}
		if i < 0 {
			return fmt.Errorf("fact %s: %w", decl.Name, Unknown("choice", *f.field, decl.Of))
		}
		facts[f.id] = float64(i)
	}
	return nil
}

// Load copies the facts to the fields.
func (b *Binding) Load(facts Facts) {
	for _, f := range b.bools {
		*f.field = facts[f.id] != 0
	}
	for _, f := range b.ints {
		*f.field = int(facts[f.id])
	}
	for _, f := range b.numbers {
		*f.field = facts[f.id]
	}
	for _, f := range b.choices {
		*f.field = b.decls[f.id].Of[int(facts[f.id])]
	}
}
