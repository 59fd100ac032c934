package league

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.com/botd/internal/cmaes"
	"example.com/botd/personality"
)

// Defaults and limits of a [Tuning].
const (
	DefaultGenerations = 20
	DefaultTrials      = 10
	DefaultStep        = 0.2
	MaxPopulation      = 1000
	MaxGenerations     = 100_000
)

// Tuning says what to tune and how hard. Only Character is required.
type Tuning struct {
	Character string               // a path or a name
	Library   *personality.Library // finds it; default: one that knows the shipped characters
	Sets      []string             // KEY=VALUE, applied first and written to the result
	// Params are names or patterns, such as "rush.*", each with an optional range:
	// "rush.threshold=0:10". Default: every number and switch.
	Params []string

	Generations int     // default: [DefaultGenerations]
	Population  int     // candidates in a generation; default: by the number of parameters
	Trials      int     // matches for each candidate and opponent; default: [DefaultTrials]
	Step        float64 // how far the first candidates stray, as a share of each range; default: [DefaultStep]

	Out        string // the personality to write; default: NAME-tuned.yaml
	Checkpoint string // default: Out with ".checkpoint" added
	Force      bool   // discard the checkpoint, and replace what an earlier run wrote
}

// Validate checks the numbers, for which zero means the default.
func (t Tuning) Validate() error {
	switch {
	case t.Generations < 0 || t.Generations > MaxGenerations:
		return fmt.Errorf("generations must be from 1 to %d, not %d", MaxGenerations, t.Generations)
	case t.Population != 0 && (t.Population < 4 || t.Population > MaxPopulation):
		return fmt.Errorf("population must be from 4 to %d, not %d", MaxPopulation, t.Population)
	case t.Trials < 0 || t.Trials > MaxMatches:
		return fmt.Errorf("trials must be from 1 to %d, not %d", MaxMatches, t.Trials)
	case !(t.Step >= 0 && t.Step <= 0.5):
		return fmt.Errorf("step must be above 0 and at most 0.5, not %v", t.Step)
	}
	return nil
}

// Tuned is the result of tuning. Its terms and merits are those of the confirmation.
type Tuned struct {
	Terms
	Difference
	Character   string   `json:"character"`
	Improved    bool     `json:"improved"` // if not, the file has the changes only as comments
	Before      float64  `json:"before"`   // mean merit
	After       float64  `json:"after"`
	Changes     []Change `json:"changes"`
	Generations int      `json:"generations"`
	Out         string   `json:"out"`
}

// tuner is one run of [Tune].
type tuner struct {
	*session
	Tuning
	original *personality.Personality
	space    space
	store    *store
}

// Tune searches for better values by CMA-ES. Each generation plays seeds of its own.
// The centre of the last one is then compared with the original on the setup's number
// of matches, on seeds that the search never saw, and written as a personality that
// extends the original. Called again, Tune resumes from its checkpoint.
func Tune(ctx context.Context, setup Setup, tuning Tuning) (*Tuned, error) {
	t, err := newTuner(setup, tuning)
	if err != nil {
		return nil, err
	}
	out, err := t.prepareOutput()
	if err != nil {
		return nil, err
	}
	if err := t.resume(); err != nil {
		return nil, err
	}
	if err := out.checkReplaceable(t.Force); err != nil {
		return nil, err
	}
	if err := t.store.save(); err != nil {
		return nil, err
	}
	result, err := t.run(ctx)
	if err != nil {
		return nil, cmp.Or(t.store.save(), err)
	}
	return result, out.write(result)
}

func newTuner(setup Setup, tuning Tuning) (t *tuner, err error) {
	if err := tuning.Validate(); err != nil {
		return nil, err
	}
	if t = (&tuner{Tuning: tuning}); t.Library == nil {
		if t.Library = new(personality.Library); setup.Game != nil {
			t.Library.Game = setup.Game.Info().Name
		}
	}
	if t.original, err = t.Library.Load(t.Character, t.Sets...); err != nil {
		return nil, err
	}
	if t.session, err = setup.open(t.original); err != nil {
		return nil, err
	}
	if len(t.Params) == 0 {
		t.Params = []string{"*"}
	}
	var skipped []string
	if t.space, skipped, err = newSpace(t.original, t.Params); err != nil {
		return nil, err
	}
	if len(skipped) > 0 {
		t.Log.Info("only numbers and switches are tuned", "left_alone", strings.Join(skipped, ","))
	}
	t.Generations, t.Trials, t.Step = cmp.Or(t.Generations, DefaultGenerations), cmp.Or(t.Trials, DefaultTrials), cmp.Or(t.Step, DefaultStep)
	t.Population = cmp.Or(t.Population, max(8, cmaes.Population(len(t.space.start()))))
	t.Out = cmp.Or(t.Out, fileName(t.original.Name)+"-tuned.yaml")
	t.Checkpoint = cmp.Or(t.Checkpoint, t.Out+".checkpoint")
	return t, nil
}

func (t *tuner) run(ctx context.Context) (*Tuned, error) {
	c, fields := &t.store.checkpoint, len(t.fields)
	left := max(0, t.Generations-c.Search.Generation)
	t.total = (left*t.Population*t.Trials + 2*t.Matches) * fields
	if left > 0 {
		t.total -= len(c.Merits)
	} else {
		t.total = max(0, t.total-len(c.Confirmation))
	}
	for c.Search.Generation < t.Generations {
		if err := t.generation(ctx); err != nil {
			return nil, err
		}
	}
	changes := t.space.changes(c.Search.Mean)
	winner, err := apply(t.original, changes)
	if err != nil {
		return nil, err
	}
	// A search that is carried further is confirmed on other seeds again.
	first := int(rand.NewPCG(uint64(c.Search.Generation), 0).Uint64() >> 36)
	r := &series{pairings: t.gauntlet(t.original, winner), use: confirming, first: first, seeds: t.Matches}
	if err := t.playSaving(ctx, r, &c.Confirmation); err != nil {
		return nil, err
	}
	before, after := r.bySeed(0, fields), r.bySeed(fields, fields)
	d := t.difference(before, after)
	return &Tuned{
		Terms: t.terms(), Difference: d, Character: t.original.ID, Improved: d.Verdict == Better,
		Before: mean(before), After: mean(after), Changes: changes, Generations: c.Search.Generation, Out: t.Out,
	}, nil
}

func (t *tuner) generation(ctx context.Context) error {
	c := &t.store.checkpoint
	if len(c.Points) == 0 {
		dice := rand.New(rand.NewPCG(t.Seed, 2+uint64(c.Search.Generation)))
		c.Points, c.Merits = c.Search.Sample(t.Population, dice), nil
	}
	candidates := make([]*personality.Personality, len(c.Points))
	var compiling errgroup.Group
	for i, point := range c.Points {
		compiling.Go(func() (err error) {
			candidates[i], err = apply(t.original, t.space.changes(point))
			return err
		})
	}
	if err := compiling.Wait(); err != nil {
		return fmt.Errorf("a candidate does not fit the chart, so a range is too wide: %w", err)
	}
	r := &series{pairings: t.gauntlet(candidates...), use: searching, first: c.Search.Generation * t.Trials, seeds: t.Trials}
	if err := t.playSaving(ctx, r, &c.Merits); err != nil {
		return t.blame(err, candidates)
	}
	merits := make([]float64, len(candidates))
	for i := range merits {
		merits[i] = mean(r.bySeed(i*len(t.fields), len(t.fields)))
	}
	c.Search.Update(c.Points, merits)
	c.Points, c.Merits, c.Confirmation = nil, nil, nil
	t.Log.Debug("generation played", "number", c.Search.Generation, "mean", mean(merits), "best", slices.Max(merits), "step", c.Search.Step)
	return nil
}

// blame adds to a failed match the values of the candidate that played it.
func (t *tuner) blame(err error, candidates []*personality.Personality) error {
	failure, ok := errors.AsType[*MatchError](err)
	if !ok || !slices.Contains(candidates, failure.Job.Player) {
		return err
	}
	point := t.store.Points[slices.Index(candidates, failure.Job.Player)]
	return fmt.Errorf("%w (the candidate had %s)", err, strings.Join(assignments(t.space.changes(point)), " "))
}

// playSaving plays what a part of the checkpoint lacks of a series.
func (t *tuner) playSaving(ctx context.Context, r *series, saved *[]float64) error {
	r.merits = (*saved)[:min(len(*saved), r.size())]
	return t.play(ctx, r, func(int, Outcome) error {
		*saved = r.merits
		return t.store.saveIfDue()
	})
}

// Write prints the result for people to read.
func (t *Tuned) Write(w io.Writer) error {
	return page(w, func(w io.Writer) {
		if len(t.Changes) > 0 {
			line(w, "PARAMETER", "WAS", "FOUND", "SEARCHED")
			for _, c := range t.Changes {
				line(w, c.Param, c.From, c.To, c.Range)
			}
			line(w)
		}
		for _, text := range t.summary() {
			line(w, text)
		}
		if t.Improved {
			line(w, "Verdict: the tuned personality is better. Wrote "+t.Out)
		} else {
			line(w, "Verdict: nothing was gained. Wrote "+t.Out+", which plays as the original does.")
		}
	})
}

func (t *Tuned) summary() []string {
	return []string{
		fmt.Sprintf("After %d generations, on fresh seeds of %s.", t.Generations, t.Terms.describe()),
		fmt.Sprintf("Merit went from %s to %s: %s.", number(t.Before), number(t.After), t.Difference.describe(t.Confidence)),
	}
}
