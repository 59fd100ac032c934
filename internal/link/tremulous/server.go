// Package tremulous seats human players on a stock Tremulous 1.2 server, as ordinary network clients.
//
// Its sub-packages know the protocol (wire, client) and the maps (bsp, space, nav).
// This one turns snapshots into Observations, and Intents into input and commands.
package tremulous

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/nav"
)

// DefaultPort is where a server listens unless it is told otherwise.
const DefaultPort = "30720"

// freshFor is how long one answer to a query serves all seats. A server answers a host only once a second.
const freshFor = 2 * time.Second

// Server is what the seats on one server share.
type Server struct {
	address string
	maps    string
	atlas   *Atlas
	clock   clock
	played  atomic.Bool // some map has been found

	asking  chan struct{} // held while the three below are used
	askedAt time.Time
	mapName string
	refusal error
}

// NewServer prepares to play at HOST:PORT, with the maps that are in a folder or file. It sends nothing yet.
func NewServer(address, maps string, atlas *Atlas) *Server {
	return &Server{address: address, maps: maps, atlas: atlas, asking: make(chan struct{}, 1)}
}

// admits returns why there is no point in asking for a slot, if there is none.
func (s *Server) admits(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case s.asking <- struct{}{}:
		defer func() { <-s.asking }()
	}
	if time.Since(s.askedAt) > freshFor {
		mapName, err := client.Query(ctx, s.address)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.askedAt, s.mapName, s.refusal = time.Now(), mapName, err
	}
	if s.refusal != nil {
		return s.refusal
	}
	_, err := s.graph(s.mapName)
	return err
}

// graph returns a map. Lacking the first one is a mistake in the setup; a later
// one is a gap in the server's rotation, which the bots sit out.
func (s *Server) graph(name string) (*nav.Graph, error) {
	g, err := s.atlas.graph(s.maps, name)
	switch {
	case err == nil:
		s.played.Store(true)
	case !s.played.Load():
		err = &link.RefusedError{Reason: err.Error()}
	}
	return g, err
}

// clock joins the times of a server's matches, which start again with each map, into one that rises.
type clock struct {
	mu      sync.Mutex
	origins map[int64]int64 // by match, in milliseconds
	latest  int64
}

// seconds returns the time at a moment of a match.
func (c *clock) seconds(match int64, serverTime int32) float64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.origins[match]; !known {
		if c.origins == nil {
			c.origins = map[int64]int64{}
		}
		c.origins[match] = c.latest + client.FrameTime.Milliseconds() - int64(serverTime)
	}
	now := c.origins[match] + int64(serverTime)
	c.latest = max(c.latest, now)
	return float64(now) / 1000
}
