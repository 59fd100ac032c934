package fsm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// settleAll checks declarations, and returns a copy with their values settled.
func (c *compiler) settleAll(decls []Decl, depth int) []Decl {
	decls = slices.Clone(decls)
	for i := range decls {
		decl := &decls[i]
		if err := decl.checkShape(depth); err != nil {
			c.problems.Add(decl.At, "%s: %v", decl.Name, err)
			continue
		}
		decl.Fields = c.settleAll(decl.Fields, depth+1)
		var err error
		if decl.Value, err = decl.Settle(decl.Value); err != nil {
			c.problems.Add(cmp.Or(decl.Value.At, decl.At), "%s: %v", decl.Name, err)
		}
	}
	return decls
}

// checkShape looks at everything but the name and the value.
func (d *Decl) checkShape(depth int) error {
	chosen := d.Type == Choice || d.Type == Ranking
	switch low, high := d.Range(); {
	case !slices.Contains(Types(), string(d.Type)):
		return Unknown("type", string(d.Type), Types())
	case depth > MaxDepth:
		return fmt.Errorf("groups are nested more than %d deep", MaxDepth)
	case (d.Min != nil || d.Max != nil) && !d.Type.Numeric() && d.Type != Numbers:
		return fmt.Errorf(`a %s has no "min" or "max"`, d.Type)
	case !(low <= high):
		return errors.New(`"min" is above "max"`)
	case chosen && len(d.Of) == 0:
		return fmt.Errorf(`a %s needs "of", the list of its choices`, d.Type)
	case !chosen && d.Type != Group && len(d.Of) > 0:
		return fmt.Errorf(`a %s has no "of"`, d.Type)
	case len(d.Of) > MaxChoices:
		return fmt.Errorf(`"of" is limited to %d choices`, MaxChoices)
	case d.Type != Group && len(d.Fields) > 0:
		return fmt.Errorf(`a %s has no "fields"`, d.Type)
	case d.Type == Group && len(d.Fields) == 0:
		return errors.New(`a group needs "fields"`)
	case slices.ContainsFunc(d.Fields, func(field Decl) bool { return strings.Contains(field.Name, ".") }):
		return errors.New("a field's name cannot have a dot")
	}
	return cmp.Or(checkDistinct("choice", d.Of), checkDistinct("field", d.Fields.Names()))
}

func checkDistinct(kind string, names []string) error {
	var seen index
	for _, name := range names {
		if err := CheckLabel(kind, name); err != nil {
			return err
		}
		if _, fresh := seen.add(name); !fresh {
			return fmt.Errorf("%s %q is given twice", kind, name)
		}
	}
	return nil
}
