package sidecar

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"github.com/go-faster/jx"

	"example.com/botd/fsm"
)

// errSyntax stands for any mistake in the JSON itself, which [salvage] then describes.
var errSyntax = errors.New("not JSON")

// salvage finds the id of a request that failed, and what keeps it from being JSON, if anything.
func salvage(line []byte) (id []byte, malformed error) {
	if !utf8.Valid(line) {
		return nil, errors.New("not JSON: the line is not UTF-8")
	}
	_ = jx.DecodeBytes(line).ObjBytes(func(d *jx.Decoder, key []byte) error { // an id before a mistake still serves
		raw, err := d.Raw()
		if string(key) == "id" && err == nil && id == nil {
			id = raw
		}
		return err
	})
	if json.Valid(line) {
		return id, nil
	}
	err := json.Unmarshal(line, new(struct{}))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("%w, at byte %d", err, syntax.Offset)
	}
	return id, fmt.Errorf("not JSON: %w", err)
}

func wrongType(d *jx.Decoder, what, expected string) error {
	found := [...]string{
		jx.Invalid: "nothing", jx.String: "a string", jx.Number: "a number", jx.Null: "null",
		jx.Bool: "true or false", jx.Array: "a list", jx.Object: "an object",
	}
	return fmt.Errorf("%s must be %s, not %s", what, expected, found[d.Next()])
}

// emptyOr accepts what other languages' encoders write for a list or a map with nothing in it: null, [] or {}.
func emptyOr(d *jx.Decoder, mistake error) error {
	raw, err := d.Raw()
	if err == nil && (string(raw) == "null" || (raw[0] == '[' || raw[0] == '{') && len(bytes.TrimSpace(raw[1:len(raw)-1])) == 0) {
		return nil
	}
	return mistake
}

// eachKey reads an object.
func eachKey(d *jx.Decoder, what string, read func(d *jx.Decoder, key []byte) error) error {
	if d.Next() != jx.Object {
		return emptyOr(d, wrongType(d, what, "an object"))
	}
	return unwrap(d.ObjBytes(read))
}

// eachItem reads a list.
func eachItem(d *jx.Decoder, what string, read func(d *jx.Decoder) error) error {
	if d.Next() != jx.Array {
		return emptyOr(d, wrongType(d, what, "a list"))
	}
	return unwrap(d.Arr(read))
}

// unwrap takes off the one wrapper that jx puts round the error of a callback.
func unwrap(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// readText returns bytes that stay valid for as long as the line does.
func readText(d *jx.Decoder, what string) ([]byte, error) {
	if d.Next() != jx.String {
		return nil, wrongType(d, what, "a string")
	}
	return d.StrBytes()
}

// readNumber reads a number that is known to come next. It does not use jx's own
// conversion, which can be off in the last place.
func readNumber(d *jx.Decoder) (float64, error) {
	raw, err := d.Raw()
	if err != nil {
		return 0, err
	}
	if x, ok := shortDecimal(raw); ok {
		return x, nil
	}
	x, err := strconv.ParseFloat(string(raw), 64)
	if err != nil {
		return 0, fmt.Errorf("%.40s is too large", raw)
	}
	return x, nil
}

// shortDecimal converts the commonest numbers, whose digits and whose power of ten are both exact as floats.
func shortDecimal(number []byte) (float64, bool) {
	const exactDigits = 15
	if len(number) > exactDigits {
		return 0, false
	}
	digits, point := int64(0), len(number)-1
	for i, c := range number {
		switch {
		case c-'0' <= 9:
			digits = 10*digits + int64(c-'0')
		case c == '.':
			point = i
		default:
			return 0, false
		}
	}
	return float64(digits) / math.Pow10(len(number)-1-point), true
}

// keySet is some of the keys that an object can have, by their place in a list.
type keySet uint16

// add refuses a key that is unknown or repeated.
func (set *keySet) add(key []byte, known []string) error {
	for i, name := range known {
		if string(key) != name {
			continue
		}
		if *set&(1<<i) != 0 {
			return fmt.Errorf("the key %q is repeated", name)
		}
		*set |= 1 << i
		return nil
	}
	return fsm.Unknown("key", string(key), known)
}
