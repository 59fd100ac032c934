package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
)

// File returns a test file with this case alone.
func (c Case) File() string {
	return "character: " + report.Quoted(c.Character) + "\ncases:\n" + c.entry("  ", nil)
}

func (c Case) entry(indent string, extra []string) string {
	lines := append(append([]string{"name: " + report.Quoted(c.Name)}, extra...), c.body...)
	return strings.Join(item(indent, lines), "\n") + "\n"
}

// Save adds the case to the end of a test file, or starts one. After an error the file is as it was.
func (c Case) Save(path string) (err error) {
	if yamlfile.IsPath(c.Character) {
		if c.Character, err = yamlfile.Relative(path, c.Character); err != nil {
			return err
		}
	}
	text, size := c.File(), int64(0)
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		size = info.Size()
		if text, err = c.addition(path); err != nil {
			return err
		}
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Truncate(path, size) // the first error is the one to report
	}
	return err
}

// addition returns the text that adds the case to an existing file, in that file's manner.
func (c Case) addition(path string) (string, error) {
	before, err := yamlfile.Read(path)
	if err != nil {
		return "", err
	}
	if before.Kind() != yamlfile.Test {
		return "", fmt.Errorf("%s is a %s, not a table test", path, before.Kind())
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	var own []string
	if character := before.Root.Get("character"); character == nil || character.Text != c.Character {
		own = []string{"character: " + report.Quoted(c.Character)}
	}
	cases, indent := before.Root.Get("cases"), "  "
	if len(cases.Items) > 0 {
		indent = strings.Repeat(" ", max(0, cases.At.Column-1))
	}
	text := c.entry(indent, own)
	if !bytes.HasSuffix(old, []byte("\n")) {
		text = "\n" + text
	}
	if bytes.Contains(old, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	after, err := yamlfile.Parse(path, append(old, text...))
	if err != nil || len(after.Problems) > len(before.Problems) || len(after.Root.Get("cases").Items) != len(cases.Items)+1 {
		return "", fmt.Errorf(`cannot add to %s: it must be UTF-8 and end with its "cases", each after a dash`, path)
	}
	return text, nil
}
