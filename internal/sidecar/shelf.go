package sidecar

import (
	"path"
	"slices"
	"strings"

	"example.com/botd/fsm"
	"example.com/botd/internal/reload"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// shelf is the characters at one reading of the folders. Every file was read then, so no request opens one.
type shelf struct {
	library *personality.Library
	good    map[string]*personality.Personality // by path: the last that was sound
	held    []*personality.Personality          // those of them whose files are broken at present
}

// Load reads the server's folders, for a [reload.Watcher]. Once that is committed, each
// connection takes it up before its next request. A broken file spoils only itself.
func (s *Server) Load() reload.Outcome {
	next := &shelf{library: &personality.Library{Dirs: s.Dirs}, good: map[string]*personality.Personality{}}
	earlier := s.shelf.Load()
	var problems fsm.Errors
	for _, dir := range s.Dirs {
		paths, err := yamlfile.Find(dir)
		if err != nil {
			return reload.Outcome{Err: err}
		}
		for _, path := range paths {
			problems.Include(fsm.Pos{File: path}, next.stock(path, earlier.good[path]))
		}
	}
	if len(s.Dirs) > 0 {
		_, _ = next.library.Named("") // has it list the folders now, whatever is in them later
	}
	return reload.Outcome{Files: next.library.Files(), Err: problems.Err(), Commit: func() { s.shelf.Store(next) }}
}

func (s *shelf) stock(path string, earlier *personality.Personality) error {
	if kind, err := yamlfile.KindOf(path); err == nil && (kind == yamlfile.Test || kind == yamlfile.Roster) {
		return nil
	}
	p, err := s.library.Load(path)
	switch {
	case err == nil:
		s.good[path] = p
	case earlier != nil:
		s.good[path], s.held = earlier, append(s.held, earlier)
	}
	return err
}

// find takes a name, never a path.
func (s *shelf) find(name string) (*personality.Personality, error) {
	p, err := s.library.Named(name)
	game, bare := path.Split(strings.TrimSpace(name))
	i := slices.IndexFunc(s.held, func(held *personality.Personality) bool {
		// The library knows a broken file only by the file's name, so it may have found a shipped namesake.
		return (err != nil || p.Path == "") && fsm.IndexOf([]string{held.Name, yamlfile.Stem(held.Path)}, bare) >= 0 &&
			(game == "" || fsm.IndexOf([]string{held.Game() + "/", held.Machine.Chart().Name + "/"}, game) >= 0)
	})
	if i >= 0 {
		return s.held[i], nil
	}
	return p, err
}
