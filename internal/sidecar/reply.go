package sidecar

import (
	"bytes"
	"encoding/json"
	"io"
	"strconv"
)

// replies builds the lines that go to a client.
type replies struct {
	to     io.Writer
	buffer []byte
	err    error // the first failure to write
}

func (r *replies) begin(ok bool, id []byte) {
	r.text(`{"ok":`)
	r.buffer = strconv.AppendBool(r.buffer, ok)
	if id != nil {
		r.text(`,"id":`)
		r.buffer = append(r.buffer, id...)
	}
}

func (r *replies) end() { r.text("}\n") }

func (r *replies) text(text string) { r.buffer = append(r.buffer, text...) }

// field is for what is not part of a step, where speed matters less.
func (r *replies) field(key string, value any) { r.text(`,"` + key + `":` + encode(value)) }

func (r *replies) full() bool { return len(r.buffer) >= bufferSize }

func (r *replies) flush() {
	if len(r.buffer) > 0 && r.err == nil {
		_, r.err = r.to.Write(r.buffer)
	}
	r.buffer = r.buffer[:0]
}

// encode leaves "<" as it is, which guards are full of.
func encode(value any) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // replies hold only types and numbers that JSON can
	}
	return string(bytes.TrimSpace(out.Bytes()))
}

func encodeEach(names []string) []string {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = encode(name)
	}
	return quoted
}

// list adds a list of names, which is left out if it is empty. The key comes with its punctuation.
func list[ID ~int](r *replies, key string, ids []ID, quoted []string) {
	if len(ids) == 0 {
		return
	}
	r.text(key)
	for _, id := range ids {
		r.buffer = append(append(r.buffer, quoted[id]...), ',')
	}
	r.buffer[len(r.buffer)-1] = ']'
}
