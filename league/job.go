package league

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/go-hclog"
	"golang.org/x/sync/errgroup"

	"example.com/botd/bot"
	"example.com/botd/personality"
)

// Job is one match of one player.
type Job struct {
	Seed    uint64
	Rounds  int
	Options map[string]string
	Player  *personality.Personality
	Against []bot.Opponent
	Observe bool // report the player's behaviour as well as its merit
}

// Outcome is how a job went for its player. All but Merit is empty unless it was observed.
type Outcome struct {
	Merit        float64        `json:"merit"`
	Figures      bot.Figures    `json:"figures,omitempty"`
	Ticks        int            `json:"ticks,omitempty"` // of all the player's bots
	TicksInState map[string]int `json:"ticks_in_state,omitempty"`
	Stays        []Stays        `json:"stays,omitempty"`
}

// maxMerit keeps sums of squares finite.
const maxMerit = 1e100

// Play plays the job in this process. log may be nil.
func (j Job) Play(ctx context.Context, game bot.Game, log hclog.Logger) (outcome Outcome, err error) {
	if command, ok := game.(*Command); ok {
		outcome, err = command.run(ctx, j)
	} else {
		outcome, err = j.playHere(ctx, game, log)
	}
	switch {
	case ctx.Err() != nil: // a match that was cut short must not count
		return Outcome{}, ctx.Err()
	case err != nil:
		return Outcome{}, &MatchError{j, err}
	case !(math.Abs(outcome.Merit) <= maxMerit):
		return Outcome{}, &MatchError{j, fmt.Errorf("the merit %v cannot be averaged", outcome.Merit)}
	}
	return outcome, nil
}

func (j Job) playHere(ctx context.Context, game bot.Game, log hclog.Logger) (Outcome, error) {
	player := *j.Player // a copy, to tell it from an opponent of the same personality
	match := bot.Match{Seed: j.Seed, Rounds: j.Rounds, Players: []*personality.Personality{&player}, Against: j.Against, Options: j.Options, Log: log}
	w := watcher{job: j}
	if j.Observe {
		match.Watch = w.watch
	}
	result, err := bot.Play(ctx, game, match)
	if err != nil || !j.Observe {
		return Outcome{Merit: result.Merit}, err
	}
	return w.outcome(result), nil
}

// MatchError is a job that could not be played.
type MatchError struct {
	Job Job
	Err error
}

// Error names the match well enough to play it again.
func (e *MatchError) Error() string {
	who := e.Job.Player.Name
	if len(e.Job.Against) > 0 {
		who += " against " + strings.Join(namesOf(e.Job.Against), ", ")
	}
	return fmt.Sprintf("%s on seed %d: %v", who, e.Job.Seed, e.Err)
}

func (e *MatchError) Unwrap() error { return e.Err }

// Batch is a number of jobs that may be played in any order.
type Batch struct {
	Game bot.Game
	Size int
	Job  func(i int) Job
	Done func(i int, outcome Outcome) error // to be called once for each job, never concurrently
}

// Runner plays batches. It stops at the first error.
type Runner interface {
	Run(context.Context, Batch) error
}

// GCPercent is the setting of the garbage collector that suits a program which plays
// matches. They leave much garbage and keep little, so at the usual pace it would run
// many times a second, and hold up every core each time.
const GCPercent = 400

// Local is the [Runner] that plays in this process.
type Local struct {
	Workers int          // matches at a time; default: one for each core
	Log     hclog.Logger // may be nil
}

// Run plays a batch.
func (l Local) Run(ctx context.Context, batch Batch) error {
	var taken atomic.Int64
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	for range min(cmp.Or(max(l.Workers, 0), runtime.GOMAXPROCS(0)), batch.Size) {
		group.Go(func() error {
			for i := int(taken.Add(1)) - 1; i < batch.Size; i = int(taken.Add(1)) - 1 {
				outcome, err := batch.Job(i).Play(ctx, batch.Game, l.Log)
				if err == nil {
					mu.Lock()
					err = batch.Done(i, outcome)
					mu.Unlock()
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
