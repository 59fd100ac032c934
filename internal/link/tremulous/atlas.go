package tremulous

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"example.com/botd/internal/link/tremulous/bsp"
	"example.com/botd/internal/link/tremulous/nav"
)

// keptMaps bounds the memory of a daemon whose servers have long rotations.
const keptMaps = 12

// Atlas reads each map once for all the bots of a daemon. The zero value is ready.
type Atlas struct {
	mu     sync.Mutex
	sheets []sheet // from the one unused for longest
}

type sheet struct {
	place, name string
	graph       *nav.Graph
}

func (a *Atlas) graph(place, name string) (*nav.Graph, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	s := sheet{place: place, name: name}
	if i := slices.IndexFunc(a.sheets, func(s sheet) bool { return s.place == place && s.name == name }); i >= 0 {
		s = a.sheets[i]
		a.sheets = slices.Delete(a.sheets, i, i+1)
	} else if err := s.read(); err != nil {
		return nil, err
	}
	a.sheets = append(a.sheets, s)
	a.sheets = slices.Delete(a.sheets, 0, max(0, len(a.sheets)-keptMaps))
	return s.graph, nil
}

func (s *sheet) read() error {
	m, err := bsp.Find(s.place, s.name)
	if errors.Is(err, bsp.ErrNotFound) {
		return fmt.Errorf("the server runs the map %q: put its file in %s, or point --maps at the server's base folder (%w)", s.name, s.place, err)
	}
	if err == nil {
		s.graph, err = nav.NewGraph(m)
	}
	if err != nil {
		return fmt.Errorf("cannot use the map %q: %w", s.name, err)
	}
	return nil
}
