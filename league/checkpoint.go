package league

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"example.com/botd/internal/cmaes"
	"example.com/botd/personality"
)

const (
	checkpointFormat  = "botd tune checkpoint"
	checkpointVersion = 1
	saveEvery         = time.Second
)

// checkpoint is all that a tuning run has learned.
type checkpoint struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Settings are what the merits depend on. One that only the checkpoint or only the
	// run has is no obstacle, so that a release may add a parameter or an option.
	Settings map[string]string `json:"settings"`

	Search       cmaes.Search `json:"search"`
	Points       [][]float64  `json:"points,omitempty"`       // the generation being played
	Merits       []float64    `json:"merits,omitempty"`       // of its matches so far
	Confirmation []float64    `json:"confirmation,omitempty"` // likewise
	Written      []string     `json:"written,omitempty"`      // digests of the personalities that this run wrote
}

// store keeps a checkpoint on disk.
type store struct {
	checkpoint
	path  string
	saved time.Time
}

func (s *store) save() error {
	data, err := json.Marshal(s.checkpoint)
	if err == nil {
		err = replaceFile(s.path, append(data, '\n'), nil)
	}
	if s.saved = time.Now(); err != nil {
		return fmt.Errorf("saving the checkpoint %s: %w", s.path, err)
	}
	return nil
}

func (s *store) saveIfDue() error {
	if time.Since(s.saved) < saveEvery {
		return nil
	}
	return s.save()
}

// resume takes up the checkpoint, or starts a search if there is none of this run.
func (t *tuner) resume() error {
	start := t.space.start()
	t.store = &store{path: t.Checkpoint, checkpoint: checkpoint{
		Format: checkpointFormat, Version: checkpointVersion, Settings: t.settings(), Search: cmaes.New(start, t.space.deviations(t.Step)),
	}}
	data, err := os.ReadFile(t.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var old checkpoint
	if json.Unmarshal(data, &old) != nil || old.Format != checkpointFormat {
		return fmt.Errorf("%s is not a checkpoint, or is damaged; remove it or choose another --checkpoint", t.Checkpoint)
	}
	if t.Force {
		return nil
	}
	if old.Version != checkpointVersion {
		return fmt.Errorf("%s has format version %d; this build reads version %d", t.Checkpoint, old.Version, checkpointVersion)
	}
	for _, key := range slices.Sorted(maps.Keys(old.Settings)) {
		if now, shared := t.store.Settings[key]; shared && now != old.Settings[key] {
			return fmt.Errorf("%s is of another run: %s was %.200q and is now %.200q; choose another --out, or discard that run with --force",
				t.Checkpoint, key, old.Settings[key], now)
		}
	}
	if err := old.check(len(start), t.Population); err != nil {
		return fmt.Errorf("%s: %w; discard it with --force", t.Checkpoint, err)
	}
	if !maps.Equal(old.Settings, t.store.Settings) {
		t.Log.Warn("parameters, rows or options have come or gone since the checkpoint; the winner will be confirmed anew")
		old.Settings, old.Merits, old.Confirmation = t.store.Settings, nil, nil
	}
	t.Log.Info("resuming", "checkpoint", t.Checkpoint, "generations_played", old.Search.Generation)
	t.store.checkpoint = old
	return nil
}

func (c *checkpoint) check(dimensions, population int) error {
	if len(c.Points) > 0 && len(c.Points) != population || slices.ContainsFunc(c.Points, func(p []float64) bool { return len(p) != dimensions }) {
		return errors.New("its candidates are damaged")
	}
	return c.Search.Check(dimensions)
}

func (t *tuner) settings() map[string]string {
	knobs := make([]string, len(t.space))
	for i, k := range t.space {
		knobs[i] = k.Name + " " + k.span()
	}
	settings := map[string]string{
		"the game": t.info.Name, "the character": t.original.ID, "--param": strings.Join(knobs, ", "),
		"--against": strings.Join(namesOf(t.Against), ","), "--together": fmt.Sprint(t.Together),
		"--seed": fmt.Sprint(t.Seed), "--rounds": fmt.Sprint(t.Rounds),
		"--population": fmt.Sprint(t.Population), "--trials": fmt.Sprint(t.Trials), "--step": fmt.Sprint(t.Step),
	}
	if command, ok := t.Game.(*Command); ok {
		settings["the command's digest"] = digest([]byte(strings.Join(command.Args, "\x00"))) // it may hold a secret
	}
	for name, value := range t.Options {
		settings["--"+name] = value
	}
	describe(settings, "", t.original)
	for i, opponent := range t.Against {
		if opponent.Personality != nil {
			describe(settings, fmt.Sprintf("opponent %d's ", i+1), opponent.Personality)
		}
	}
	return settings
}

// describe notes what decides how a personality plays, and leaves out comments and layout.
func describe(settings map[string]string, whose string, p *personality.Personality) {
	for _, decl := range tunables(p) {
		settings[whose+"parameter "+decl.Name] = fmt.Sprint(decl.Plain())
	}
	chart := p.Machine.Chart()
	for _, score := range chart.Scores {
		for _, term := range score.Terms {
			settings[whose+"term "+score.Name+"."+term.Name] = term.Per
		}
	}
	for _, condition := range chart.Conditions {
		settings[whose+"condition "+condition.Name] = condition.Is
	}
	for _, row := range chart.Rows {
		settings[whose+"row "+row.Name] = fmt.Sprintf("%v to %v on %v when %s for %s interrupt %v", row.From, row.To, row.Events, row.When, row.For, row.Interrupt)
	}
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }
