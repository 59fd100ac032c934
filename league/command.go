package league

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"example.com/botd/bot"
	"example.com/botd/internal/report"
	"example.com/botd/internal/yamlfile"
	"example.com/botd/personality"
)

// Command is a game that another program plays. It is run once for each match, without
// a shell, and gets the match as a line of JSON on its standard input. The last line
// that it prints is the player's merit, or an [Outcome] as JSON.
type Command struct {
	Name string   // of the game: its chart's
	Args []string // the program and its arguments
	Duel bool     // it can set two personalities against each other
}

const requestVersion = 1

// request is what a command reads.
type request struct {
	Version int       `json:"version"`
	Seed    uint64    `json:"seed"`
	Rounds  int       `json:"rounds"`
	Observe bool      `json:"observe"`
	Player  entrant   `json:"player"`
	Against []entrant `json:"against"`
}

type entrant struct {
	Name        string                   `json:"name"`
	Params      map[string]any           `json:"params,omitempty"`
	Personality *personality.Personality `json:"personality,omitempty"`
}

func newEntrant(name string, p *personality.Personality) entrant {
	e := entrant{Name: name, Personality: p}
	if p != nil {
		e.Params = map[string]any{}
		for _, decl := range tunables(p) {
			e.Params[decl.Name] = decl.Plain()
		}
	}
	return e
}

// Info describes the game.
func (c *Command) Info() bot.Info { return bot.Info{Name: c.Name, Duel: c.Duel} }

// Hosts leaves every opponent to the program, except for a personality's path.
func (*Command) Hosts(opponent string, _ map[string]string) bool { return !yamlfile.IsPath(opponent) }

// Play runs the program for the match's first player.
func (c *Command) Play(ctx context.Context, match bot.Match) (bot.Result, error) {
	outcome, err := c.run(ctx, Job{Seed: match.Seed, Rounds: match.Rounds, Player: match.Players[0], Against: match.Against})
	return bot.Result{Merit: outcome.Merit, Figures: outcome.Figures, Ticks: outcome.Ticks}, err
}

func (c *Command) run(ctx context.Context, job Job) (Outcome, error) {
	if len(c.Args) == 0 {
		return Outcome{}, fmt.Errorf("no command is given to play %s", c.Name)
	}
	r := request{requestVersion, job.Seed, job.Rounds, job.Observe, newEntrant(job.Player.Name, job.Player), []entrant{}}
	for _, opponent := range job.Against {
		r.Against = append(r.Against, newEntrant(opponent.Name, opponent.Personality))
	}
	input, err := json.Marshal(r)
	if err != nil {
		return Outcome{}, err
	}
	var printed, complaints tail
	cmd := exec.CommandContext(ctx, c.Args[0], c.Args[1:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(append(input, '\n')), &printed, &complaints
	cmd.Env = append(os.Environ(), fmt.Sprint("BOTD_SEED=", job.Seed), fmt.Sprint("BOTD_ROUNDS=", job.Rounds))
	cmd.WaitDelay = time.Second // for a child of the program that keeps its output open
	if err := cmd.Run(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return Outcome{}, fmt.Errorf("%s: %w%s", c.Args[0], err, complaints.excerpt())
	}
	outcome, err := readOutcome(printed.lastLines(1)[0])
	if err != nil {
		return Outcome{}, fmt.Errorf("%s: %w%s", c.Args[0], err, complaints.excerpt())
	}
	return outcome, nil
}

func readOutcome(text string) (Outcome, error) {
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if merit, err := strconv.ParseFloat(text, 64); err == nil {
		return Outcome{Merit: merit}, nil
	}
	var reply struct {
		Outcome
		Merit *float64 `json:"merit"`
		Score *float64 `json:"score"`
	}
	if json.Unmarshal([]byte(text), &reply) != nil || reply.Merit == nil && reply.Score == nil {
		return Outcome{}, fmt.Errorf(`its last line must be a number, or JSON such as {"merit": 12.5}, not %.80q`, text)
	}
	reply.Outcome.Merit = *cmp.Or(reply.Merit, reply.Score)
	return reply.Outcome, nil
}

// tail keeps the end of what a program prints, however much that is.
type tail []byte

const tailSize = 1 << 20

func (t *tail) Write(data []byte) (int, error) {
	if *t = append(*t, data...); len(*t) > 2*tailSize {
		*t = append((*t)[:0], (*t)[len(*t)-tailSize:]...)
	}
	return len(data), nil
}

func (t *tail) lastLines(count int) []string {
	lines := strings.Split(string(bytes.TrimSpace(*t)), "\n")
	return lines[max(0, len(lines)-count):]
}

func (t *tail) excerpt() (text string) {
	for _, line := range t.lastLines(5) {
		if line = report.Text(line); line != "" {
			text += fmt.Sprintf("\n  %.300s", line)
		}
	}
	return text
}

// Main is the other side of a [Command]: it plays the match on standard input, prints
// the outcome and exits. A program whose main calls it can follow the "--" of botd's
// compare, ladder, tune and worker.
func Main(game bot.Game) {
	if err := answer(context.Background(), game, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func answer(ctx context.Context, game bot.Game, in io.Reader, out io.Writer) error {
	var r request
	if err := json.NewDecoder(in).Decode(&r); err != nil {
		return fmt.Errorf("reading a match from botd: %w", err)
	}
	if r.Version != requestVersion || r.Player.Personality == nil {
		return fmt.Errorf("expected a match of format version %d from botd", requestVersion)
	}
	info := game.Info()
	options, err := bot.Settle(info.Options, nil)
	if err != nil {
		return err
	}
	if len(r.Against) == 0 {
		for _, name := range info.Against {
			r.Against = append(r.Against, entrant{Name: name})
		}
	}
	job := Job{Seed: r.Seed, Rounds: r.Rounds, Player: r.Player.Personality, Observe: r.Observe}
	for _, e := range r.Against {
		found := []bot.Opponent{{Name: e.Name, Personality: e.Personality}}
		if e.Personality == nil {
			if found, err = bot.Opponents(game, &personality.Library{Game: info.Name}, []string{e.Name}, options); err != nil {
				return err
			}
		}
		job.Against = append(job.Against, found...)
	}
	outcome, err := job.playHere(ctx, game, nil)
	if err != nil {
		return err
	}
	fmt.Fprintln(out) // in case the game left a line unfinished
	return json.NewEncoder(out).Encode(outcome)
}
