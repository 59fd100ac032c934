package fsm

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Pos is a place in a file. It is zero for a chart declared in Go.
type Pos struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Origin is where something was written, and where each of its values was.
type Origin struct {
	Pos
	Words []Word `json:"-"`
}

// Word is one written value.
type Word struct {
	Text string
	At   Pos
}

// Of returns the place of a value, or of the whole if that value's is unknown.
func (o Origin) Of(text string) Pos {
	for _, word := range o.Words {
		if word.Text == text {
			return word.At
		}
	}
	return o.Pos
}

// Error is one mistake in a chart or in a file.
type Error struct {
	At      Pos    `json:"at"`
	Message string `json:"message"`
}

func (e Error) Error() string {
	if e.At == (Pos{}) {
		return e.Message
	}
	return e.At.String() + ": " + e.Message
}

// Errors is every mistake found, one to a line.
type Errors []Error

// MaxErrors is how many mistakes are listed before the rest are left out.
const MaxErrors = 100

// Add records a mistake.
func (list *Errors) Add(at Pos, format string, args ...any) {
	switch {
	case len(*list) < MaxErrors:
		*list = append(*list, Error{at, fmt.Sprintf(format, args...)})
	case len(*list) == MaxErrors:
		*list = append(*list, Error{at, fmt.Sprintf("more than %d mistakes; the rest are left out", MaxErrors)})
	}
}

// Full reports whether further mistakes would be left out, so that there is no need to look for them.
func (list Errors) Full() bool { return len(list) > MaxErrors }

// AddUnknown records that name is not among the valid names of its kind, with the nearest one that is.
func (list *Errors) AddUnknown(at Pos, kind, name string, valid func() []string) {
	if !list.Full() {
		list.Add(at, "%v", Unknown(kind, name, valid()))
	}
}

// Include records the mistakes in err. One that has no place of its own gets at.
func (list *Errors) Include(at Pos, err error) {
	var located Errors
	if errors.As(err, &located) {
		for _, e := range located {
			list.Add(cmp.Or(e.At, at), "%s", e.Message)
		}
	} else if err != nil {
		list.Add(at, "%v", err)
	}
}

// Err returns the mistakes in the order of their places, or nil if there are none.
func (list Errors) Err() error {
	if len(list) == 0 {
		return nil
	}
	sorted := slices.Clone(list)
	slices.SortStableFunc(sorted[:min(len(sorted), MaxErrors)], func(a, b Error) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	return slices.Compact(sorted)
}

func (list Errors) Error() string {
	lines := make([]string, len(list))
	for i, e := range list {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// TimeError is a step whose time is not finite or lies before the last one's.
type TimeError struct{ Now, Last float64 }

func (e *TimeError) Error() string {
	if !finite(e.Now) {
		return fmt.Sprintf("time %v is not a finite number", e.Now)
	}
	return fmt.Sprintf("time runs backwards, from %v to %v", e.Last, e.Now)
}
