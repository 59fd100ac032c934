// Package wire reads and writes the datagrams of Tremulous 1.2, protocol 71.
// It opens no socket and keeps no clock.
package wire

import (
	"errors"
	"math"
)

// Protocol is the only protocol version that this package speaks.
const Protocol = 71

var (
	errTruncated = errors.New("the message ends early")
	errBadCode   = errors.New("the message holds a code that stands for no byte")
)

// Writer builds a payload. The zero value is empty and ready.
type Writer struct {
	data []byte
	used int // bits
}

// raw appends up to 16 bits as they are.
func (w *Writer) raw(value uint32, size int) {
	for len(w.data) <= (w.used+size)/8 {
		w.data = append(w.data, 0)
	}
	at := w.used / 8
	for rest := (value & (1<<size - 1)) << (w.used % 8); rest != 0; rest >>= 8 {
		w.data[at] |= byte(rest)
		at++
	}
	w.used += size
}

// Number appends the lowest size bits of value: the odd bits raw, and whole bytes in the fixed code.
func (w *Writer) Number(value int32, size int) {
	odd := size % 8
	w.raw(uint32(value), odd)
	for shift := odd; shift < size; shift += 8 {
		word := codewords[byte(value>>shift)]
		w.raw(uint32(word.bits), int(word.size))
	}
}

// Flag appends one bit, and returns it so that it can guard what follows.
func (w *Writer) Flag(set bool) bool {
	if set {
		w.raw(1, 1)
	} else {
		w.raw(0, 1)
	}
	return set
}

// Text appends a string and its terminator.
func (w *Writer) Text(text string) {
	for i := range len(text) {
		w.Number(int32(text[i]), 8)
	}
	w.Number(0, 8)
}

// Bytes returns the payload so far.
func (w *Writer) Bytes() []byte { return w.data }

// reader takes a payload apart. After the first error it yields zeros, so a
// caller checks err once, and in any loop that a zero does not end.
type reader struct {
	data []byte
	used int // bits
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// peek returns at least the next 16 bits, with zeros past the end.
func (r *reader) peek() uint32 {
	var window uint32
	for i, at := 0, r.used/8; i < 3 && at+i < len(r.data); i++ {
		window |= uint32(r.data[at+i]) << (8 * i)
	}
	return window >> (r.used % 8)
}

func (r *reader) number(size int) int32 {
	odd := size % 8
	value := r.peek() & (1<<odd - 1)
	r.used += odd
	for shift := odd; shift < size; shift += 8 {
		next := symbols[r.peek()%(1<<longestCode)]
		if next.size == 0 {
			r.fail(errBadCode)
		}
		value |= uint32(next.value) << shift
		r.used += int(next.size)
	}
	if r.used > 8*len(r.data) {
		r.fail(errTruncated)
	}
	if r.err != nil {
		return 0
	}
	return int32(value)
}

func (r *reader) flag() bool { return r.number(1) == 1 }

func (r *reader) text() string {
	var text []byte
	for c := r.number(8); c != 0; c = r.number(8) {
		text = append(text, byte(c))
	}
	return string(text)
}

// format is how a field is sent: its width in bits, negative when it is signed.
type format int8

// float is the format of a field that holds the bits of a float32.
const float format = 0

// Whole numbers near zero are sent in a short form.
const (
	shortFloatSize = 13
	shortFloatBias = 1 << (shortFloatSize - 1)
)

func (r *reader) field(f format) int32 {
	switch {
	case f > 0:
		return r.number(int(f))
	case f < 0:
		spare := 32 + int(f)
		return r.number(int(-f)) << spare >> spare
	case r.flag():
		return r.number(32)
	}
	return int32(math.Float32bits(float32(r.number(shortFloatSize) - shortFloatBias)))
}
