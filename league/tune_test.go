package league_test

import (
	"bufio"
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/league"
)

// hill is best with a threshold of 7, the largest party and shouting.
var hill = formula{merit: func(m bot.Match) float64 {
	p := m.Players[0]
	return -math.Pow(value(p, "rush.threshold")-7, 2) + value(p, "rush.party") + 3*value(p, "rush.shout") + float64(m.Seed%10)
}}

func quick() league.Tuning {
	return league.Tuning{Character: "base.yaml", Params: []string{"rush.*"}, Generations: 4, Trials: 2}
}

func tune(t *testing.T, game bot.Game, tuning league.Tuning) (*league.Tuned, error) {
	t.Helper()
	return league.Tune(t.Context(), league.Setup{Game: game, Matches: 10}, tuning)
}

func TestTuneWritesAPersonalityThatExtendsTheOriginal(t *testing.T) {
	inFolder(t)
	require.NoError(t, os.Mkdir("out", 0o750))
	tuning := quick()
	tuning.Generations, tuning.Out, tuning.Sets = 25, "out/better.yaml", []string{"skill=1", "rush.party=2", "skill=2"}
	result, err := tune(t, hill, tuning)
	require.NoError(t, err)
	assert.True(t, result.Improved)
	assert.Contains(t, printed(t, result.Write), "the tuned personality is better. Wrote out/better.yaml")

	p := load(t, "out/better.yaml")
	assert.InDelta(t, 7, value(p, "rush.threshold"), 0.2)
	assert.Equal(t, []float64{6, 1, 2, 0.5}, []float64{value(p, "rush.party"), value(p, "rush.shout"), value(p, "skill"), value(p, "rusher")})
	assert.Regexp(t, `extends: \.\./base\.yaml\n\nskill: 2 .*\nrush.threshold: [\d.]+  # was 4\. When to rush\n`, read(t, "out/better.yaml"))
	files, _ := filepath.Glob("out/*")
	assert.Len(t, files, 2, "the personality and the checkpoint")
}

func TestTuneReachesListsGroupsAndPointsWithinTheirRanges(t *testing.T) {
	inFolder(t)
	more := formula{merit: func(m bot.Match) float64 {
		p := m.Players[0]
		weights := p.Machine.Params()[6].Value.Numbers
		return weights[0] - weights[1] + value(p, "guns.main.power") + p.Machine.Chart().Scores[0].Terms[0].Points + value(p, "skill")
	}}
	result, err := tune(t, more, league.Tuning{
		Character: "dials.yaml", Params: []string{"weights", "GUNS", "nerve.*", "skill=-1:0.5"}, Generations: 50, Trials: 1,
	})
	require.NoError(t, err)
	found := map[string]string{}
	for _, c := range result.Changes {
		found[c.Param] = c.To
	}
	assert.Equal(t, map[string]string{"weights": "[5, 0]", "guns.main.power": "3", "nerve.always": "9", "skill": "0.5"}, found)
	assert.InDelta(t, 3, value(load(t, "dials-tuned.yaml"), "guns.main.power"), 0)
}

func TestSmallStepStillTriesSwitches(t *testing.T) {
	inFolder(t)
	tuning := quick()
	tuning.Step = 0.01
	_, err := tune(t, hill, tuning)
	require.NoError(t, err)
	assert.InDelta(t, 1, value(load(t, "base-tuned.yaml"), "rush.shout"), 0)
}

func TestTuneAdmitsThatItOnlyFittedItsOwnSeeds(t *testing.T) {
	inFolder(t)
	var mu sync.Mutex
	plays := map[uint64]int{}
	// A higher threshold pays only once two have played the seed, as happens in a search and not in a confirmation.
	treacherous := formula{merit: func(m bot.Match) float64 {
		mu.Lock()
		defer mu.Unlock()
		if plays[m.Seed]++; plays[m.Seed] > 2 {
			return value(m.Players[0], "rush.threshold")
		}
		return 0
	}}
	result, err := tune(t, treacherous, quick())
	require.NoError(t, err)
	assert.Len(t, plays, 4*2+10, "no seed serves twice")
	assert.False(t, result.Improved)
	assert.NotEmpty(t, result.Changes)
	assert.Contains(t, printed(t, result.Write), "nothing was gained")
	assert.Contains(t, read(t, "base-tuned.yaml"), "\n# rush.threshold: ")
	assert.InDelta(t, 4, value(load(t, "base-tuned.yaml"), "rush.threshold"), 0)
}

func TestTuneEndsAlikeHoweverItIsRunOrStopped(t *testing.T) {
	inFolder(t)
	whole, err := tune(t, hill, quick())
	require.NoError(t, err)
	file := read(t, whole.Out)

	for _, runner := range runners() {
		tuning := quick()
		tuning.Force = true
		result, err := league.Tune(t.Context(), league.Setup{Game: hill, Matches: 10, Runner: runner}, tuning)
		require.NoError(t, err)
		assert.Equal(t, whole, result)
	}

	inFolder(t)
	var result *league.Tuned
	played := 0
	for result == nil {
		ctx, stop := context.WithCancel(t.Context())
		before := played
		result, err = league.Tune(ctx, league.Setup{Game: hill, Matches: 10, Runner: league.Local{Workers: 1}, Progress: func(done, _ int) {
			if played = before + done; done == 5 {
				stop()
			}
		}}, quick())
		if stop(); result == nil {
			require.ErrorIs(t, err, context.Canceled)
		}
	}
	assert.Equal(t, whole, result)
	assert.Equal(t, file, read(t, whole.Out))
	assert.Equal(t, 4*8*2+2*10, played, "no match is played twice")
}

// tuneUntilKilled dawdles over its 20th match, so that a save falls due, and says when it is past it.
func tuneUntilKilled() {
	_, err := league.Tune(context.Background(), league.Setup{Game: hill, Matches: 10, Runner: league.Local{Workers: 1}, Progress: func(done, _ int) {
		switch done {
		case 20:
			time.Sleep(1100 * time.Millisecond)
		case 25:
			fmt.Println("now")
			time.Sleep(time.Hour)
		}
	}}, quick())
	panic(err)
}

func TestKilledRunResumesWithinItsGeneration(t *testing.T) {
	program, err := os.Executable()
	require.NoError(t, err)
	inFolder(t)
	whole, err := tune(t, hill, quick())
	require.NoError(t, err)

	inFolder(t)
	cmd := exec.CommandContext(t.Context(), program, "tune")
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	require.True(t, bufio.NewScanner(out).Scan())
	require.NoError(t, cmd.Process.Kill())
	require.Error(t, cmd.Wait())

	played := 0
	resumed, err := league.Tune(t.Context(), league.Setup{Game: hill, Matches: 10, Progress: func(done, _ int) { played = done }}, quick())
	require.NoError(t, err)
	assert.Equal(t, whole, resumed)
	assert.LessOrEqual(t, played, 4*8*2+2*10-20)
}

func TestFinishedRunCanBeCarriedFurther(t *testing.T) {
	inFolder(t)
	longer := quick()
	longer.Generations = 7
	_, err := tune(t, hill, quick())
	require.NoError(t, err)
	write(t, "base.yaml", "# A comment changes nothing.\nchart: dials.yaml\n")
	carried, err := tune(t, hill, longer)
	require.NoError(t, err)
	longer.Force = true
	direct, err := tune(t, hill, longer)
	require.NoError(t, err)
	assert.Equal(t, direct, carried)
}

func TestCheckpointOfVersion1Resumes(t *testing.T) {
	stored := read(t, "testdata/version-1.checkpoint")
	inFolder(t)
	write(t, "base-tuned.yaml.checkpoint", stored)
	total := 0
	result, err := league.Tune(t.Context(), league.Setup{Game: hill, Matches: 10, Progress: func(_, all int) { total = all }}, quick())
	require.NoError(t, err)
	assert.True(t, result.Improved)
	assert.Equal(t, 4*8*2+2*10-40, total, "it had played 40 matches")

	for want, text := range map[string]string{
		"format version 2": strings.Replace(stored, `"version":1`, `"version":2`, 1),
		"damaged":          strings.Replace(stored, `"mean":[`, `"mean":[1,`, 1),
		"not a checkpoint": stored[:len(stored)/2],
	} {
		write(t, "base-tuned.yaml.checkpoint", text)
		_, err := tune(t, hill, quick())
		require.ErrorContains(t, err, want)
		assert.Equal(t, text, read(t, "base-tuned.yaml.checkpoint"))
	}
}

func TestTuneLosesNoFile(t *testing.T) {
	inFolder(t)
	_, err := tune(t, hill, quick())
	require.NoError(t, err)
	write(t, "child.yaml", "extends: base-tuned.yaml\n")
	write(t, "notes.txt", "mine")
	write(t, "edited.yaml", read(t, "base-tuned.yaml")+"skill: 3\n")
	require.NoError(t, os.Link("base.yaml", "link.yaml"))
	contents := func() map[string]string {
		all := map[string]string{}
		paths, _ := filepath.Glob("*")
		for _, path := range paths {
			all[path] = read(t, path)
		}
		return all
	}
	before := contents()
	for _, c := range []struct {
		want   string
		change func(*league.Tuning)
	}{
		{"is an input", func(u *league.Tuning) { u.Out, u.Force = "./base.yaml", true }},
		{"is an input", func(u *league.Tuning) { u.Out, u.Force = "link.yaml", true }},
		{"is an input", func(u *league.Tuning) { u.Character, u.Out, u.Force = "child.yaml", "base-tuned.yaml", true }},
		{"not written by tune", func(u *league.Tuning) { u.Out, u.Force = "dials.yaml", true }},
		{"has been edited", func(u *league.Tuning) { u.Out = "edited.yaml" }},
		{"not a checkpoint", func(u *league.Tuning) { u.Checkpoint, u.Force = "notes.txt", true }},
		{"named like a personality", func(u *league.Tuning) { u.Checkpoint = "base.yaml" }},
		{"cannot write", func(u *league.Tuning) { u.Out = "missing/x.yaml" }},
		{"must end in .yaml", func(u *league.Tuning) { u.Out = "notes.txt" }},
		{`--trials was "2" and is now "3"`, func(u *league.Tuning) { u.Trials = 3 }},
		{`parameter skill was "0" and is now "1"`, func(u *league.Tuning) { u.Sets = []string{"skill=1"} }},
		{`did you mean "rush.party"`, func(u *league.Tuning) { u.Params = []string{"rush.parti"} }},
		{"nothing to tune", func(u *league.Tuning) { u.Params = []string{"rush.style"} }},
		{"allowed: 0 to 10", func(u *league.Tuning) { u.Params = []string{"rush.threshold=5:11"} }},
		{"lower end first", func(u *league.Tuning) { u.Params = []string{"skill=5:1"} }},
		{"population must be", func(u *league.Tuning) { u.Population = 2 }},
	} {
		tuning := quick()
		c.change(&tuning)
		_, err := tune(t, hill, tuning)
		assert.ErrorContains(t, err, c.want)
	}
	assert.Equal(t, before, contents())
}

func TestFailingCandidateIsNamed(t *testing.T) {
	inFolder(t)
	_, err := tune(t, formula{merit: func(m bot.Match) float64 { return math.Log(4 - value(m.Players[0], "rush.threshold")) }}, quick())
	require.Error(t, err)
	assert.Regexp(t, `base on seed \d+: .* \(the candidate had rush.threshold=`, err.Error())
}
