package fsm_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	looplab "github.com/looplab/fsm"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

// trace is a ring of facts, with the state that a bot is in before each.
type trace struct {
	frames []fsm.Facts
	states []string
}

// tableMachine is tremulous/by-the-book with its facts in the order of the peers' constants.
func tableMachine(t testing.TB) *fsm.Machine {
	p, err := personality.Load("tremulous/by-the-book", peerSettings...)
	require.NoError(t, err)
	chart := p.Machine.Chart()
	chart.Facts = slices.Clone(chart.Facts)
	place := func(fact fsm.Decl) uint { return uint(slices.Index(peerFacts, fact.Name)) } // the others last
	slices.SortStableFunc(chart.Facts, func(a, b fsm.Decl) int { return int(min(place(a), 99)) - int(min(place(b), 99)) })
	return compile(t, chart)
}

// newTrace lets facts drift at random, keeping the changes that move the bot on the given share of steps.
func newTrace(t testing.TB, m *fsm.Machine, moving float64) trace {
	const frames = 4096
	random := rand.New(rand.NewPCG(1, 2))
	var tr trace
	facts, state := m.NewFacts(), "camp"
	for len(tr.frames) < frames || state != "camp" {
		move, next := random.Float64() < moving, state
		for tried := false; !tried || (next != state) != move; tried = true {
			id := random.IntN(len(peerFacts))
			facts[id] = randomFact(random, m.Chart().Facts[id])
			next = peerStates[switchStep(peerState(slices.Index(peerStates, state)), facts)]
		}
		tr.frames, tr.states, state = append(tr.frames, slices.Clone(facts)), append(tr.states, state), next
	}
	require.Len(t, tr.states, len(tr.frames))
	return tr
}

func randomFact(random *rand.Rand, decl fsm.Decl) float64 {
	switch decl.Type {
	case fsm.Bool:
		return float64(random.IntN(2))
	case fsm.Integer:
		return float64(random.IntN(3))
	case fsm.Fraction:
		return min(1, 2*random.Float64())
	}
	if decl.Name == "enemy_free_build_points" {
		return 50 * random.Float64()
	}
	return 1000 * random.Float64()
}

// stepper steps all its bots once. Bot i is at frame at[i] of the trace.
type stepper func(now float64, frames []fsm.Facts, at []int)

type contender struct {
	name  string
	start func(t testing.TB, m *fsm.Machine, states []string) (step stepper, state func(bot int) string)
}

var contenders = []contender{
	{"switch", func(_ testing.TB, _ *fsm.Machine, states []string) (stepper, func(int) string) {
		bots := make([]peerState, len(states))
		for i, state := range states {
			bots[i] = peerState(slices.Index(peerStates, state))
		}
		return func(_ float64, frames []fsm.Facts, at []int) {
			for i := range bots {
				bots[i] = switchStep(bots[i], frames[at[i]])
			}
		}, func(i int) string { return peerStates[bots[i]] }
	}},
	{"botd", func(t testing.TB, m *fsm.Machine, states []string) (stepper, func(int) string) {
		bots := make([]*fsm.Instance, len(states))
		for i, state := range states {
			bots[i] = start(t, m, state)
		}
		return func(now float64, frames []fsm.Facts, at []int) {
			for i, in := range bots {
				if err := in.Step(now, frames[at[i]]); err != nil {
					t.Fatal(err)
				}
			}
		}, func(i int) string { return bots[i].LeafNames()[0] }
	}},
	{"looplab", func(t testing.TB, _ *fsm.Machine, states []string) (stepper, func(int) string) {
		bots := make([]*looplab.FSM, len(states))
		for i, state := range states {
			bots[i] = looplab.NewFSM(state, looplabEvents, nil)
		}
		return func(_ float64, frames []fsm.Facts, at []int) {
			for i, machine := range bots {
				if err := looplabStep(context.Background(), machine, frames[at[i]]); err != nil {
					t.Fatal(err)
				}
			}
		}, func(i int) string { return bots[i].Current() }
	}},
}

// The benchmark means something only if all three make the same moves.
func TestBenchmarkContendersAgree(t *testing.T) {
	m := tableMachine(t)
	tr := newTrace(t, m, 0.5)
	assert.ElementsMatch(t, peerStates, slices.Compact(slices.Sorted(slices.Values(tr.states))))
	for _, c := range contenders {
		step, state := c.start(t, m, tr.states[:1])
		for i, want := range tr.states {
			require.Equal(t, want, state(0), "%s at frame %d", c.name, i)
			step(float64(i), tr.frames, []int{i})
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	m := tableMachine(t)
	tr := newTrace(t, m, 0.5)
	died, err := m.Event("died")
	require.NoError(t, err)
	in, now := start(t, m, "camp"), 0.0
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for _, facts := range tr.frames {
			now++
			err = in.Step(now, facts)
		}
		err = in.Step(now, tr.frames[0], died)
	}))
	require.NoError(t, err)
}

// BenchmarkStep reports the time of one bot's step. Targets: at most 3 times the switch
// where 2% of steps move; with 10,000 bots, at most half of looplab at 2% and a tenth at 50%.
func BenchmarkStep(b *testing.B) {
	m := tableMachine(b)
	for _, percent := range []int{2, 50} {
		tr := newTrace(b, m, float64(percent)/100)
		for _, count := range []int{1, 10_000} {
			for _, c := range contenders {
				b.Run(fmt.Sprintf("moving=%d%%/bots=%d/%s", percent, count, c.name), func(b *testing.B) { runSteps(b, m, tr, c, count) })
			}
		}
	}
}

func runSteps(b *testing.B, m *fsm.Machine, tr trace, c contender, count int) {
	random := rand.New(rand.NewPCG(3, 4))
	at, states := make([]int, count), make([]string, count)
	for i := range at {
		at[i] = random.IntN(len(tr.frames))
		states[i] = tr.states[at[i]]
	}
	step, _ := c.start(b, m, states)
	b.ReportAllocs()
	b.ResetTimer()
	done := 0
	for ; done < b.N; done += count {
		step(float64(done), tr.frames, at)
		for i := range at {
			if at[i]++; at[i] == len(tr.frames) {
				at[i] = 0
			}
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(done), "ns/op")
}

// BenchmarkBotSize reports a bot's memory without its facts. Target: at most 256 bytes.
func BenchmarkBotSize(b *testing.B) {
	m := tableMachine(b)
	b.ReportAllocs()
	for b.Loop() {
		runtime.KeepAlive(m.New())
	}
}
