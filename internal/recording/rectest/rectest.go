// Package rectest makes recordings of a small chart, for the tests of what reads them.
package rectest

import (
	_ "embed"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/internal/recording"
	"example.com/botd/personality"
)

//go:embed sentry.yaml
var sentry []byte

// Sentry returns the chart's personality, whose file lasts as long as the test.
func Sentry(tb testing.TB, sets ...string) *personality.Personality {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "sentry.yaml")
	require.NoError(tb, os.WriteFile(path, sentry, 0o600))
	p, err := personality.Load(path, sets...)
	require.NoError(tb, err)
	return p
}

// Start begins a recording that keeps its ticks in memory, and in a file if there is a path.
func Start(tb testing.TB, path string) *recording.Recording {
	tb.Helper()
	rec, err := recording.Start(recording.Options{Title: "a drill", Path: path, Memory: recording.LiveMemory})
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, rec.Close("")) })
	return rec
}

// Step is one tick of a [Bot], as it really went.
type Step struct {
	Time   float64
	Facts  fsm.Facts
	Events []fsm.EventID
	Fired  []fsm.RowID
	State  []string
}

// Bot is a sentry that takes ten steps a second, and records them.
type Bot struct {
	Track       *recording.Track
	Personality *personality.Personality
	Instance    *fsm.Instance
	Facts       fsm.Facts
	Steps       []Step
	fired       []fsm.RowID
}

// The sentry's facts.
const (
	EnemySeen = iota
	Health
	Distance
	Weapon
)

// Add starts a bot in a recording.
func Add(rec *recording.Recording, name string, p *personality.Personality) *Bot {
	return &Bot{Track: rec.Add("", name), Personality: p, Instance: p.Machine.New(), Facts: p.Machine.NewFacts()}
}

// Hold takes steps with the facts as they are, the first of them with the events.
func (b *Bot) Hold(ticks int, events ...fsm.EventID) {
	for range ticks {
		now := float64(len(b.Steps)) / 10
		b.fired = nil
		b.Instance.Listen(listener{b})
		b.Track.Before(b.Personality, b.Instance)
		if err := b.Instance.Step(now, b.Facts, events...); err != nil {
			panic(err)
		}
		b.Track.After(b.Facts, events, b.fired)
		b.Steps = append(b.Steps, Step{now, slices.Clone(b.Facts), events, b.fired, b.Instance.LeafNames()})
		events = nil
	}
}

// Wander takes steps with facts and events that the seed decides.
func (b *Bot) Wander(seed uint64, ticks int) {
	dice := rand.New(rand.NewPCG(seed, 0))
	for range ticks {
		b.Facts[Distance] = 400 * dice.Float64()
		var events []fsm.EventID
		switch roll := dice.IntN(200); {
		case roll < 25:
			b.Facts[EnemySeen] = 1 - b.Facts[EnemySeen]
		case roll < 35:
			b.Facts[Health], b.Facts[Weapon] = dice.Float64(), float64(dice.IntN(2))
		case roll < 36:
			events = []fsm.EventID{0}
		case roll < 37:
			events = []fsm.EventID{0, 1}
		case roll < 60:
			events = []fsm.EventID{1}
		}
		b.Hold(1, events...)
	}
}

// Reload changes the personality as a running bot does.
func (b *Bot) Reload(p *personality.Personality) {
	b.Personality = p
	b.Instance, b.Facts = p.Machine.Adopt(b.Instance, b.Facts)
}

type listener struct{ *Bot }

func (l listener) Fired(row fsm.RowID) { l.fired = append(l.fired, row) }

func (listener) Exited(fsm.StateID) {}

func (listener) Entered(fsm.StateID) {}
