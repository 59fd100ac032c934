package reload

import (
	"path/filepath"

	"github.com/fsnotify/fsnotify"

	"example.com/botd/internal/yamlfile"
)

// notifier tells of changes sooner than the regular look would. That look finds them
// all the same, so what cannot be watched now is simply tried again after the next.
type notifier struct {
	watcher *fsnotify.Watcher // nil until there is something to watch
	events  <-chan fsnotify.Event
	errors  <-chan error
}

// follow watches the folders that hold the files, since a watch on a file itself is lost when an editor saves by rename.
func (n *notifier) follow(files contents, dirs []string) {
	wanted := map[string]bool{}
	for _, dir := range dirs {
		wanted[filepath.Clean(dir)] = true
	}
	for path := range files {
		wanted[filepath.Dir(path)] = true
	}
	if n.watcher == nil && len(wanted) > 0 {
		if watcher, err := fsnotify.NewWatcher(); err == nil {
			*n = notifier{watcher, watcher.Events, watcher.Errors}
		}
	}
	if n.watcher == nil {
		return
	}
	for _, dir := range n.watcher.WatchList() {
		if !wanted[dir] {
			_ = n.watcher.Remove(dir)
		}
		delete(wanted, dir)
	}
	for dir := range wanted {
		_ = n.watcher.Add(dir)
	}
}

func (n *notifier) close() {
	if n.watcher != nil {
		n.watcher.Close()
	}
}

// unconcerned reports whether an event is a write to some other file, such as a log kept in the same folder.
func (c contents) unconcerned(event fsnotify.Event) bool {
	_, followed := c[filepath.Clean(event.Name)]
	return event.Op == fsnotify.Write && !followed && !yamlfile.IsPath(event.Name)
}
