package classic

import (
	"context"
	"sync"
	"time"
)

// keepWarm is how long an idle engine waits for another battle.
const keepWarm = 30 * time.Second

// pool holds the engines that are between battles, since starting and warming
// one costs more than a short battle does.
type pool struct {
	mu      sync.Mutex
	expires map[*jvm]*time.Timer
}

var idle = pool{expires: map[*jvm]*time.Timer{}}

// take returns a warm engine, or else starts one.
func (p *pool) take(ctx context.Context, in installation, window bool) (*jvm, error) {
	p.mu.Lock()
	for j, timer := range p.expires {
		if j.in == in && !window && timer.Stop() {
			delete(p.expires, j)
			p.mu.Unlock()
			return j, nil
		}
	}
	p.mu.Unlock()
	return startJVM(ctx, in, window)
}

// put takes back an engine whose battle ended well.
func (p *pool) put(j *jvm) {
	if j.window {
		j.close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expires[j] = time.AfterFunc(keepWarm, func() {
		p.mu.Lock()
		delete(p.expires, j)
		p.mu.Unlock()
		j.close()
	})
}
