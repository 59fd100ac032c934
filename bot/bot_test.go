package bot_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/fsm"
	"example.com/botd/personality"
	"example.com/botd/transitions"
)

type room struct {
	Time, Noise float64
	Event       string
}

type orders struct{ Say []string }

type roomFacts struct{ Noise float64 }

// watchman is a mind whose states say what they are told, in order.
type watchman struct {
	settings struct{ Hearing float64 }
	told     []string
}

func (w *watchman) Configure(params fsm.Params) error {
	if err := params.Decode(&w.settings); err != nil || w.settings.Hearing >= 0 {
		return err
	}
	return errors.New("hearing is negative")
}

func (*watchman) Observe(r *room, facts *roomFacts, events *bot.Events) float64 {
	if facts.Noise = r.Noise; r.Event != "" {
		events.Raise(r.Event)
	}
	return r.Time
}

func (w *watchman) States() map[string]bot.State[room, orders] {
	return map[string]bot.State[room, orders]{"duty": &post{w, "duty"}, "patrol": &post{w, "patrol"}, "search": &post{w, "search"}}
}

type post struct {
	*watchman
	name string
}

func (p *post) Enter(*room)               { p.told = append(p.told, "+", p.name) }
func (p *post) Exit(*room)                { p.told = append(p.told, "-", p.name) }
func (p *post) Act(_ *room, o *orders)    { o.Say = append(o.Say, p.name) }
func (p *post) Finish(_ *room, o *orders) { o.Say = append(o.Say, "/", p.name) }

const watchChart = `chart: watch
facts: {noise: number}
events: [relieved]
params: {hearing: {type: number, default: 3}}
states: {duty: {states: {patrol: , search: }}, home: }
transitions:
  - {name: heard, from: patrol, to: search, when: noise > hearing}
  - {name: quiet, from: search, to: patrol, when: noise == 0}
  - {from: duty, to: home, event: relieved}
`

func personalityOf(text string) *personality.Personality {
	chart, err := transitions.Parse("watch.yaml", []byte(text))
	if err != nil {
		log.Fatal(err)
	}
	p, err := personality.Of(chart)
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleNew() {
	b, err := bot.New(bot.Options{Personality: personalityOf(watchChart)}, &watchman{})
	if err != nil {
		log.Fatal(err)
	}
	b.Observe(bot.Observer{Moving: func(row fsm.RowID) { fmt.Println("moves because", b.Reason(row)) }})
	for second, noise := range []float64{1, 5} {
		var o orders
		b.Act(&room{Time: float64(second), Noise: noise}, &o)
		fmt.Println(o.Say[:2])
	}
	// Output:
	// [duty patrol]
	// moves because noise (5) > hearing (3)
	// [duty search]
}

type watchBot = bot.Bot[room, orders, roomFacts]

func newWatchman(t *testing.T) (*watchBot, *watchman) {
	w := &watchman{}
	b, err := bot.New(bot.Options{Personality: personalityOf(watchChart)}, w)
	require.NoError(t, err)
	return b, w
}

func tick(b *watchBot, w *watchman, r room) string {
	var o orders
	w.told = nil
	b.Act(&r, &o)
	return strings.Join(append(w.told, o.Say...), " ")
}

func TestATick(t *testing.T) {
	b, w := newWatchman(t)
	assert.Equal(t, "+ duty + patrol duty patrol / patrol / duty", tick(b, w, room{Time: 5}))
	assert.Equal(t, "- patrol + search duty search / search / duty", tick(b, w, room{Time: 4, Noise: 9}), "also when the game's clock slips")
	assert.Equal(t, "- search - duty", tick(b, w, room{Time: 6, Event: "relieved"}))
	require.NoError(t, b.Err())
	assert.Equal(t, map[string]int{"patrol": 1, "search": 1, "home": 1}, b.Result(0).TicksInState)
	tick(b, w, room{Time: 7, Event: "dawn"})
	assert.ErrorContains(t, b.Err(), `tick 3: unknown event "dawn"`)
}

func TestATickDoesNotAllocate(t *testing.T) {
	b, w := newWatchman(t)
	r, o := &room{}, &orders{}
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		for _, r.Noise = range []float64{9, 0} {
			w.told, o.Say = w.told[:0], o.Say[:0]
			b.Act(r, o)
		}
	}))
}

func TestReload(t *testing.T) {
	b, w := newWatchman(t)
	var outcomes []error
	b.Observe(bot.Observer{Reloaded: func(err error) { outcomes = append(outcomes, err) }})
	tick(b, w, room{Noise: 9})

	b.Reload(personalityOf(strings.Replace(watchChart, "default: 3", "default: -1", 1)))
	assert.Equal(t, "duty search / search / duty", tick(b, w, room{Noise: 9}))
	assert.Equal(t, 3.0, w.settings.Hearing, "a refused personality leaves no trace")

	b.Reload(personalityOf("chart: watch\nfacts: {noise: number}\nparams: {hearing: {type: number, default: 7}}\nstates: {home: , duty: {states: {patrol: }}}"))
	assert.Equal(t, "- search + patrol duty patrol / patrol / duty", tick(b, w, room{Noise: 9}))
	assert.Equal(t, 7.0, w.settings.Hearing)
	assert.Equal(t, map[string]int{"search": 2, "patrol": 1}, b.Result(0).TicksInState)
	require.Len(t, outcomes, 2)
	assert.ErrorContains(t, outcomes[0], "hearing is negative")
	assert.NoError(t, outcomes[1])
}

func TestAMindThatDoesNotFitIsRefused(t *testing.T) {
	for old, want := range map[string]string{"noise": `unknown fact "Noise"`, "hearing": `unknown parameter "Hearing"`, "search": `unknown state "search"`} {
		_, err := bot.New(bot.Options{Personality: personalityOf(strings.ReplaceAll(watchChart, old, "other"))}, &watchman{})
		assert.ErrorContains(t, err, want)
	}
}

// night raises the event that its option names, once a round.
type night struct{}

func (night) Info() bot.Info {
	return bot.Info{Name: "night", Charts: []string{"watch"}, Rounds: 3, Options: []bot.Option{{Name: "event", Default: "relieved"}}}
}

func (night) Play(_ context.Context, match bot.Match) (bot.Result, error) {
	b, err := bot.New(bot.Options{Personality: match.Players[0], Watch: match.Watch}, &watchman{})
	if err != nil {
		return bot.Result{}, err
	}
	for range match.Rounds {
		b.Act(&room{Event: match.Options["event"]}, &orders{})
	}
	return bot.Result{Ticks: b.Ticks(), Bots: []bot.Standing{b.Result(1)}, Figures: bot.Figures{"thefts": 2}}, nil
}

func TestPlay(t *testing.T) {
	match := bot.Match{Seed: 4, Players: []*personality.Personality{personalityOf(watchChart)}}
	result, err := bot.Play(t.Context(), night{}, match)
	require.NoError(t, err)
	data, err := json.Marshal(result)
	require.NoError(t, err)
	assert.JSONEq(t, `{"game":"night","seed":4,"ticks":3,"merit":0,"thefts":2,
		"bots":[{"name":"watch","character":"watch/watch","score":1,"ticks_in_state":{"home":3}}]}`, string(data))
	var read bot.Result
	require.NoError(t, json.Unmarshal(data, &read))
	assert.Equal(t, result, read)

	match.Options = map[string]string{"event": "dawn"}
	_, err = bot.Play(t.Context(), night{}, match)
	assert.ErrorContains(t, err, `unknown event "dawn"`)
	match.Options = map[string]string{"evnet": "dawn"}
	_, err = bot.Play(t.Context(), night{}, match)
	assert.ErrorContains(t, err, "unknown option")
}
