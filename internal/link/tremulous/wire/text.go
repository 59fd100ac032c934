package wire

import (
	"bytes"
	"maps"
	"slices"
	"strings"
)

const connectionless = "\xff\xff\xff\xff"

// Connectionless returns a datagram of plain text, as the handshake uses.
func Connectionless(text string) []byte { return []byte(connectionless + text) }

// ConnectionlessText returns the text of a datagram, if it is a connectionless one.
func ConnectionlessText(datagram []byte) (string, bool) {
	if text, ok := bytes.CutPrefix(datagram, []byte(connectionless)); ok {
		return string(text), true
	}
	return "", false
}

// Connect returns the datagram that asks for a slot.
func Connect(user Info) []byte {
	return append(Connectionless("connect "), compress(`"`+user.String()+`"`)...)
}

// Info is a set of settings, sent as \key\value\key\value.
type Info map[string]string

// ParseInfo reads an info string; the first backslash is optional.
func ParseInfo(text string) Info {
	info := Info{}
	parts := strings.Split(strings.TrimPrefix(text, `\`), `\`)
	for i := 0; i+1 < len(parts); i += 2 {
		info[parts[i]] = parts[i+1]
	}
	return info
}

// String returns the info string, with every value made Plain.
func (info Info) String() string {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(info)) {
		text.WriteString(`\` + key + `\` + Plain(info[key]))
	}
	return text.String()
}

// Plain drops what the game would read as syntax (quotes, backslashes,
// semicolons, format signs and line ends) and what it cannot carry (all but ASCII).
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' || strings.ContainsRune(`"\;%`, r) {
			return -1
		}
		return r
	}, text)
}

// Line returns a command in which each argument, whatever it holds, stays one word.
func Line(verb string, args ...string) string {
	for _, arg := range args {
		verb += ` "` + Plain(arg) + `"`
	}
	return verb
}

// Words splits a command at white space. Double quotes group, and have no escape.
func Words(line string) []string {
	var words []string
	for i, part := range strings.Split(line, `"`) {
		if quoted := i%2 == 1; quoted {
			words = append(words, part)
		} else {
			words = append(words, strings.Fields(part)...)
		}
	}
	return words
}
