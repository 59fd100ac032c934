package reload

import (
	"io"
	"os"
	"slices"
	"strings"

	"example.com/botd/internal/yamlfile"
)

// contents is what some files hold, by path. Comparing contents rather than events
// or dates gives the same answer however a file was replaced.
type contents map[string]content

type content struct {
	text     string
	readable bool
}

func (w *Watcher) look() contents {
	paths := slices.Clone(w.files)
	for _, dir := range w.dirs {
		found, _ := yamlfile.Find(dir) // loading reports a folder that cannot be read
		paths = append(paths, found...)
	}
	now := make(contents, len(paths))
	for _, path := range paths {
		if _, known := now[path]; !known {
			now[path] = contentOf(path)
		}
	}
	return now
}

func contentOf(path string) content {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe could block
		return content{}
	}
	file, err := os.Open(path)
	if err != nil {
		return content{}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, yamlfile.MaxSize+1))
	return content{string(data), err == nil}
}

// cutShortOf reports whether a file is the mere beginning of what it was. That is how
// a save looks half-way through, and the half may well be valid.
func (c contents) cutShortOf(earlier contents) bool {
	for path, now := range c {
		if rest, begins := strings.CutPrefix(earlier[path].text, now.text); begins && now.text != "" && strings.TrimSpace(rest) != "" {
			return true
		}
	}
	return false
}
