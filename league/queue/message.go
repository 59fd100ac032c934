package queue

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/botd/bot"
	"example.com/botd/league"
	"example.com/botd/personality"
)

// ticket is a job in the queue. It is all data: nothing in it names a file or a program.
type ticket struct {
	Build   string            `json:"build"`
	Game    string            `json:"game"`
	Number  int               `json:"number"` // within its run
	Seed    uint64            `json:"seed"`
	Rounds  int               `json:"rounds"`
	Options map[string]string `json:"options,omitempty"`
	Observe bool              `json:"observe,omitempty"`
	Player  json.RawMessage   `json:"player"`
	Against []opponent        `json:"against,omitempty"`
}

type opponent struct {
	Name        string          `json:"name"`
	Personality json.RawMessage `json:"personality,omitempty"`
}

// note is what a worker tells a run. With neither outcome nor error it only asks
// whether the job is still wanted, which is the reply to any note.
type note struct {
	Number  int             `json:"number"`
	Worker  string          `json:"worker"`
	Outcome *league.Outcome `json:"outcome,omitempty"`
	Error   string          `json:"error,omitempty"`
}

const wanted = "wanted"

// check keeps a job from choosing which of a worker's files are opened or run.
func (t *ticket) check() error {
	words := slices.Collect(maps.Values(t.Options))
	for _, o := range t.Against {
		if o.Personality == nil {
			words = append(words, o.Name)
		}
	}
	for _, word := range words {
		if strings.ContainsAny(word, `/\`) || strings.EqualFold(path.Ext(strings.TrimSpace(word)), ".jar") {
			return fmt.Errorf("%.80q is a file, which a job never carries; install it on each worker and give its name", word)
		}
	}
	return nil
}

// packer writes each personality once, however many jobs it is in.
type packer map[*personality.Personality]json.RawMessage

func (known packer) bundle(p *personality.Personality) (_ json.RawMessage, err error) {
	if p != nil && known[p] == nil {
		known[p], err = json.Marshal(p)
	}
	return known[p], err
}

func (known packer) pack(t ticket, job league.Job) (_ []byte, err error) {
	t.Seed, t.Rounds, t.Options, t.Observe = job.Seed, job.Rounds, job.Options, job.Observe
	if t.Player, err = known.bundle(job.Player); err != nil {
		return nil, err
	}
	for _, o := range job.Against {
		bundle, err := known.bundle(o.Personality)
		if err != nil {
			return nil, err
		}
		t.Against = append(t.Against, opponent{o.Name, bundle})
	}
	if err := t.check(); err != nil {
		return nil, err
	}
	return json.Marshal(t)
}

// unpacker compiles each personality once, while it is in use.
type unpacker struct {
	mu    sync.Mutex
	known map[string]*personality.Personality
}

func (u *unpacker) personality(bundle json.RawMessage) (*personality.Personality, error) {
	const kept = 256
	u.mu.Lock()
	defer u.mu.Unlock()
	if p := u.known[string(bundle)]; p != nil {
		return p, nil
	}
	p := new(personality.Personality)
	if err := p.UnmarshalJSON(bundle); err != nil {
		return nil, err
	}
	if u.known == nil || len(u.known) == kept {
		u.known = map[string]*personality.Personality{}
	}
	u.known[string(bundle)] = p
	return p, nil
}

func (u *unpacker) unpack(t ticket) (job league.Job, err error) {
	if err := t.check(); err != nil {
		return job, err
	}
	job = league.Job{Seed: t.Seed, Rounds: t.Rounds, Options: t.Options, Observe: t.Observe, Against: make([]bot.Opponent, len(t.Against))}
	job.Player, err = u.personality(t.Player)
	for i, o := range t.Against {
		if job.Against[i].Name = o.Name; o.Personality != nil && err == nil {
			job.Against[i].Personality, err = u.personality(o.Personality)
		}
	}
	return job, err
}
