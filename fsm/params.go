package fsm

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Params is a list of parameters with their values.
type Params []Decl

// Names returns the parameters' names.
func (p Params) Names() []string {
	names := make([]string, len(p))
	for i, param := range p {
		names[i] = param.Name
	}
	return names
}

// Flat replaces each group by the fields of its entries, with dotted names such as
// "guns.main.neighbours".
func (p Params) Flat() Params {
	var flat Params
	for _, param := range p {
		if param.Type != Group {
			flat = append(flat, param)
			continue
		}
		for _, entry := range param.Value.Entries {
			for _, field := range param.fieldsOf(entry).Flat() {
				field.Name = param.Name + "." + entry.Name + "." + field.Name
				flat = append(flat, field)
			}
		}
	}
	return flat
}

func (d Decl) fieldsOf(entry Entry) Params {
	fields := slices.Clone(d.Fields)
	for i := range fields {
		fields[i].Value = entry.Values[i]
	}
	return fields
}

// Decode fills the struct that into points to. Names match without regard to case
// or underscores, and a dot leads into a nested struct: "rush.min_defenders" fills
// Rush.MinDefenders. A field may be a bool, an int, a float64, a string (choice or
// text), a []float64, a []string (ranking) or, for a group, a slice of structs whose
// field Name gets the entry's name. An exported field without a parameter is an error.
func (p Params) Decode(into any) error {
	target, err := structBehind(into)
	if err != nil {
		return err
	}
	return p.decode(target, "")
}

// decode fills target, except for the field called skip.
func (p Params) decode(target reflect.Value, skip string) error {
	return matchFields(target, p, "parameter", skip, func(field reflect.Value, i int) error {
		return p[i].decode(field)
	})
}

func (d Decl) decode(field reflect.Value) error {
	element := reflect.Invalid
	if field.Kind() == reflect.Slice {
		element = field.Type().Elem().Kind()
	}
	switch {
	case d.Type == Bool && field.Kind() == reflect.Bool:
		field.SetBool(d.Value.Number != 0)
	case d.Type == Integer && field.CanInt():
		field.SetInt(int64(d.Value.Number))
	case d.Type.Numeric() && field.CanFloat():
		field.SetFloat(d.Value.Number)
	case (d.Type == Choice || d.Type == Text) && field.Kind() == reflect.String:
		field.SetString(d.Value.Text)
	case d.Type == Numbers && element == reflect.Float64:
		for i, item := range remake(field, len(d.Value.Numbers)).Seq2() {
			item.SetFloat(d.Value.Numbers[i.Int()])
		}
	case d.Type == Ranking && element == reflect.String:
		for i, item := range remake(field, len(d.Value.Ranking)).Seq2() {
			item.SetString(d.Value.Ranking[i.Int()])
		}
	case d.Type == Group && element == reflect.Struct:
		return d.decodeEntries(remake(field, len(d.Value.Entries)))
	default:
		return fmt.Errorf("parameter %s is a %s, which a field of type %s cannot hold", d.Name, d.Type, field.Type())
	}
	return nil
}

func (d Decl) decodeEntries(list reflect.Value) error {
	for i, entry := range d.Value.Entries {
		if name := list.Index(i).FieldByName("Name"); name.Kind() == reflect.String {
			name.SetString(entry.Name)
		}
		if err := d.fieldsOf(entry).decode(list.Index(i), "Name"); err != nil {
			return fmt.Errorf("%s: %w", d.Name, err)
		}
	}
	return nil
}

// remake gives a slice field new storage, so that nothing decoded earlier is overwritten.
func remake(field reflect.Value, length int) reflect.Value {
	field.Set(reflect.MakeSlice(field.Type(), length, length))
	return field
}

func structBehind(pointer any) (reflect.Value, error) {
	value := reflect.ValueOf(pointer)
	if value.Kind() != reflect.Pointer || value.Elem().Kind() != reflect.Struct {
		return value, fmt.Errorf("need a pointer to a struct, not %T", pointer)
	}
	return value.Elem(), nil
}

// matchFields calls use for each exported field of target, with the number of its declaration.
func matchFields(target reflect.Value, decls Params, kind, skip string, use func(reflect.Value, int) error) error {
	byKey := make(map[string]int, len(decls))
	for i, decl := range decls {
		byKey[goKey(decl.Name)] = i
	}
	var problems Errors
	var walk func(value reflect.Value, prefix string)
	walk = func(value reflect.Value, prefix string) {
		for field, inner := range value.Fields() {
			path := prefix + field.Name
			i, declared := byKey[goKey(path)]
			switch nested := inner.Kind() == reflect.Struct; {
			case nested && field.Anonymous:
				walk(inner, prefix)
			case !field.IsExported() || path == skip:
			case nested:
				walk(inner, path+".")
			case declared:
				problems.Include(Pos{}, use(inner, i))
			default:
				problems.Add(Pos{}, "field of %s: %v", target.Type(), Unknown(kind, path, decls.Names()))
			}
		}
	}
	walk(target, "")
	return problems.Err()
}

func goKey(name string) string { return strings.ReplaceAll(Fold(name), "_", "") }
