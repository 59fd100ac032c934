package fsm

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// MaxName is the greatest length of a name, in bytes.
const MaxName = 200

// Fold gives the form in which names are compared: letter case, the encoding of
// accents and wide letters, and "-" or a space for "_" make no difference.
func Fold(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r < '.' || r > 'z' || r >= 'A' && r <= 'Z' }) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if r == '-' || unicode.IsSpace(r) {
			return '_'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(strings.TrimSpace(name)))
}

// IndexOf finds a name in a list, comparing as [Fold] does, or returns -1.
func IndexOf(names []string, name string) int {
	for i, candidate := range names {
		if candidate == name {
			return i
		}
	}
	name = Fold(name)
	for i, candidate := range names {
		if Fold(candidate) == name {
			return i
		}
	}
	return -1
}

// Unknown is the error for a name that is not valid. It offers the nearest valid
// name or, if none is near, lists them.
func Unknown(kind, name string, valid []string) error { return &unknownError{kind, name, valid} }

// unknownError searches only when it is printed, which most of a long list of mistakes never is.
type unknownError struct {
	kind, name string
	valid      []string
}

func (e *unknownError) Error() string {
	const mostListed = 16
	unknown := fmt.Sprintf("unknown %s %.80q", e.kind, e.name)
	switch near := nearest(e.name, e.valid); {
	case near != "":
		return fmt.Sprintf("%s; did you mean %q?", unknown, near)
	case len(e.valid) == 0:
		return unknown + "; there are none"
	case len(e.valid) > mostListed:
		return fmt.Sprintf("%s; choose from %s and %d more", unknown, strings.Join(e.valid[:mostListed], ", "), len(e.valid)-mostListed)
	}
	return unknown + "; choose from " + strings.Join(e.valid, ", ")
}

// nearest returns the valid name that a typo or a forgotten prefix would explain.
func nearest(name string, valid []string) string {
	if len(name) > MaxName {
		return ""
	}
	name = Fold(name)
	best, bound := "", max(2, utf8.RuneCountInString(name)/3)+1
	for _, candidate := range valid {
		folded := Fold(candidate)
		distance := levenshtein.ComputeDistance(name, folded)
		if strings.HasSuffix(folded, "."+name) || strings.HasSuffix(folded, "/"+name) {
			distance = 1
		}
		if distance < bound && distance < max(len(name), len(folded)) {
			best, bound = candidate, distance
		}
	}
	return best
}

// index numbers names in the order in which they are added.
type index struct {
	names  []string
	places map[string]int
}

// add reports false, and the earlier number, for a name that is taken.
func (x *index) add(name string) (int, bool) {
	if earlier, taken := x.find(name); taken {
		return earlier, false
	}
	if x.places == nil {
		x.places = map[string]int{}
	}
	number := len(x.names)
	x.names = append(x.names, name)
	x.places[name], x.places[Fold(name)] = number, number
	return number, true
}

func (x *index) find(name string) (int, bool) {
	number, found := x.places[name]
	if !found {
		number, found = x.places[Fold(name)]
	}
	return number, found
}

func (x *index) lookUp(kind, name string) (int, error) {
	if number, found := x.find(name); found {
		return number, nil
	}
	return 0, Unknown(kind, name, x.names)
}

func (x *index) all() []string { return x.names }

// CheckLabel accepts any name that prints on one line and is within [MaxName].
func CheckLabel(kind, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return fmt.Errorf("a %s needs a name", kind)
	case len(name) > MaxName:
		return fmt.Errorf("a %s's name is limited to %d bytes", kind, MaxName)
	case strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%s %q has a control character in its name", kind, name)
	}
	return nil
}
