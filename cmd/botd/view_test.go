package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/recording"
	"example.com/botd/internal/replay"
)

// recordedMatch leaves match.rec in a new folder, with the bots eager and novice, and returns eager's first rush.
func recordedMatch(t *testing.T) (tick int) {
	folder(t, map[string]string{"bots/eager.yaml": "extends: tremulous/soldier\nrush.threshold: 2\n"})
	ok(t, "play", "tremulous", "bots/eager.yaml", "novice", "--minutes", "2", "--set", "rush.min_defenders=0", "--record", "match.rec")
	for _, move := range okJSON[struct{ Moves []recording.Move }](t, "explain", "--recording", "match.rec").Moves {
		if move.State[0] == "rush" {
			return move.Tick
		}
	}
	require.Fail(t, "eager never rushed")
	return 0
}

func TestExplainARecording(t *testing.T) {
	tick := recordedMatch(t)
	explain := func(args ...string) []string {
		return append([]string{"explain", "--recording", "match.rec", "--bot", "eager"}, args...)
	}
	at := fmt.Sprint("--at=", tick)
	assert.Regexp(t, fmt.Sprintf(`\n%d +\S+ +rush +rushable\n`, tick), ok(t, explain()...))
	assert.Contains(t, ok(t, explain(at)...), "In camp, the bot goes to rush by rushable.")
	assert.Equal(t, []string{"rush"}, okJSON[struct{ After []string }](t, explain(at)...).After)

	timid := okJSON[struct {
		After       []string
		Differences []replay.Difference
	}](t, explain(at, "--set", "rush.threshold=100")...)
	assert.Equal(t, []string{"camp"}, timid.After)
	assert.Equal(t, tick, timid.Differences[0].Tick)
	assert.Contains(t, ok(t, explain("soldier", "--set", "rush.threshold=100")...), ">= rush.threshold (100)")
	assert.Contains(t, ok(t, explain("--set", "aim.error=9")...), "would have decided the same")

	ok(t, explain(at, "--save", "moments_test.yaml")...)
	ok(t, explain("--at=0", "--save", "moments_test.yaml")...)
	assert.Equal(t, 2, okJSON[struct{ Passed int }](t, "test", "moments_test.yaml").Passed)

	require.NoError(t, os.RemoveAll("bots"))
	require.NoError(t, os.WriteFile("orphan_test.yaml", []byte(ok(t, explain(at, "--save", "-")...)), 0o600))
	ok(t, "test", "orphan_test.yaml")

	for line, want := range map[string]string{
		"--bot egaer":                    `did you mean "eager"`,
		"--at 99999":                     "there is no tick 99999",
		"--save a_test.yaml":             "--save needs --at",
		"--at 1 --save match.rec":        "ends in .yaml",
		"--state camp":                   "none of the others can be",
		"--set rush.treshold=1":          `did you mean "rush.threshold"`,
		"--first 0 --set aim.error=1":    "--first must be 1 or more",
		"--at 1 --save a.yaml berserker": "no other character",
	} {
		r := botd(t, explain(strings.Fields(line)...)...)
		assert.Equal(t, 2, r.status, line)
		assert.Contains(t, r.err, want, line)
	}
}

func TestRecordSparesOtherFiles(t *testing.T) {
	folder(t, map[string]string{"mine.yaml": "extends: warden\n"})
	for _, args := range [][]string{{"play", "colosseum", "--record", "mine.yaml"}, {"view", "mine.yaml"}} {
		r := botd(t, args...)
		assert.Equal(t, 1, r.status)
		assert.Contains(t, r.err, "not a recording")
	}
	assert.Equal(t, ok(t, "play", "colosseum", "mine.yaml"), ok(t, "play", "colosseum", "mine.yaml", "--record", "match.rec"))
}

// servedPage runs a command until the test ends, and returns the address that it announces.
func servedPage(t *testing.T, args ...string) string {
	ctx, interrupt := context.WithCancel(context.Background())
	announced, messages := io.Pipe()
	results, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, args, nil, out, messages)
		messages.Close()
		out.Close()
	}()
	line, err := bufio.NewReader(announced).ReadString('\n')
	require.NoError(t, err)
	go func() { _, _ = io.Copy(io.Discard, announced) }()
	if args[0] == "play" {
		_, err = results.Read(make([]byte, 1)) // the match is over
		require.NoError(t, err)
	}
	go func() { _, _ = io.Copy(io.Discard, results) }()
	t.Cleanup(func() {
		interrupt()
		assert.Zero(t, <-status)
	})
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(line)
	require.NotEmpty(t, address, line)
	return address
}

func TestViewAndWatchServeThePageOnLoopback(t *testing.T) {
	folder(t, nil)
	t.Setenv("BOTD_TOKEN", "")
	ok(t, "play", "colosseum", "--record", "match.rec")
	for _, args := range [][]string{{"view", "match.rec"}, {"play", "colosseum", "--watch"}} {
		address := servedPage(t, args...)
		for host, want := range map[string]string{"localhost": `"name":"warden"`, "example.com": "only localhost is served"} {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address+"api/overview", nil)
			require.NoError(t, err)
			request.Host = host
			response, err := http.DefaultClient.Do(request)
			require.NoError(t, err)
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			assert.Contains(t, string(body), want)
		}
	}
}

func TestRecordLimit(t *testing.T) {
	var size byteSize
	require.NoError(t, size.Set("1.5 GB"))
	assert.Equal(t, byteSize(1_500_000_000), size)
	for _, text := range []string{"200", "-1MB", "lots", "", "1,5GB"} {
		assert.Error(t, size.Set(text), text)
	}
}
