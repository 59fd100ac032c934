package reload

import (
	"io"
	"os"
	"path/filepath"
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
	if w.failed { // the cure may be a file that is called by name, and is yet to be saved
		paths = append(paths, neighbours(w.files)...)
	}
	now := make(contents, len(paths))
	for _, path := range paths {
		if _, known := now[path]; !known {
			now[path] = contentOf(path)
		}
	}
	return now
}

// neighbours lists the YAML files in the folders of some files.
func neighbours(files []string) (paths []string) {
	listed := map[string]bool{}
	for _, file := range files {
		dir := filepath.Dir(file)
		if listed[dir] {
			continue
		}
		listed[dir] = true
		entries, _ := os.ReadDir(dir) // a missing folder has none
		for _, entry := range entries {
			if yamlfile.IsPath(entry.Name()) {
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths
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

// cutShortOf reports whether a file is the mere beginning of what it was, or has come to stop
// within a line. That is how a save looks half-way through, and the half may well be valid.
func (c contents) cutShortOf(earlier contents) bool {
	for path, now := range c {
		was := earlier[path].text
		rest, begins := strings.CutPrefix(was, now.text)
		if now.text != "" && (begins && strings.TrimSpace(rest) != "" || strings.HasSuffix(was, "\n") && !strings.HasSuffix(now.text, "\n")) {
			return true
		}
	}
	return false
}
