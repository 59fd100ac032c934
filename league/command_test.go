package league_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/examples/mine/game"
	"example.com/botd/league"
)

// TestMain lets this program stand in for a game's command, and for a run that is killed.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "print":
		fmt.Print(strings.Repeat("chatter\n", 400_000), os.Args[2])
	case "fail":
		fmt.Fprintln(os.Stderr, "no such \x1b[31mmap")
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "tune":
		tuneUntilKilled()
	case "read":
		var match struct {
			Player  struct{ Params map[string]float64 }
			Against []struct{ Name string }
		}
		_ = json.NewDecoder(os.Stdin).Decode(&match)
		fmt.Printf("%v.%s%s\n", match.Player.Params["haul.load"], os.Getenv("BOTD_SEED"), match.Against[0].Name)
	default:
		os.Exit(m.Run())
	}
}

func runCommand(ctx context.Context, t *testing.T, args ...string) (float64, error) {
	t.Helper()
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	job := league.Job{Seed: 42, Player: miner(t, "steady"), Against: []bot.Opponent{{Name: "7"}}}
	outcome, err := job.Play(ctx, &league.Command{Name: "mine", Args: append([]string{os.Args[0]}, args...)}, nil)
	return outcome.Merit, err
}

func TestCommandGetsTheMatch(t *testing.T) {
	merit, err := runCommand(t.Context(), t, "read")
	require.NoError(t, err)
	assert.InDelta(t, 15.427, merit, 0)
}

func TestCommandsLastLineIsItsScore(t *testing.T) {
	for _, text := range []string{"-12.5", " -1.25e1 \r\n\r\n", `{"merit": -12.5, "score": 1}`, `{"score": -12.5}` + "\n"} {
		merit, err := runCommand(t.Context(), t, "print", text)
		require.NoError(t, err)
		assert.InDelta(t, -12.5, merit, 0)
	}
	for text, want := range map[string]string{"12,5": `not "12,5"`, "": `not "chatter"`, "{}": "must be a number", "null": "must be a number", "nan": "cannot be averaged"} {
		_, err := runCommand(t.Context(), t, "print", text)
		assert.ErrorContains(t, err, want)
	}
}

func TestFailingCommandIsQuoted(t *testing.T) {
	_, err := runCommand(t.Context(), t, "fail")
	require.ErrorContains(t, err, "steady against 7 on seed 42: ")
	assert.ErrorContains(t, err, "exit status 3\n  no such [31mmap")
}

func TestCommandIsStopped(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer stop()
	_, err := runCommand(ctx, t, "hang")
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

// The example is built as a module of its own, so it can use nothing internal.
func TestGameInAnotherModulePlaysAsItDoesHere(t *testing.T) {
	root, err := filepath.Abs("..")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("../examples/mine")))
	write(t, dir+"/main.go", strings.ReplaceAll(read(t, dir+"/main.go"), "example.com/botd/examples/mine", "example.org/mine"))
	write(t, dir+"/go.sum", read(t, "../go.sum"))
	write(t, dir+"/go.mod", strings.Replace(read(t, "../go.mod"), "example.com/botd", "example.org/mine", 1)+
		fmt.Sprintf("require example.com/botd v0.0.0\nreplace example.com/botd => %q\n", root))
	build := exec.CommandContext(t.Context(), "go", "build", "-o", "mine.exe", ".")
	build.Dir = dir
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)

	a, b := miner(t, "timid"), miner(t, "steady")
	here, err := league.Compare(t.Context(), league.Setup{Game: game.Mine{}, Matches: 6}, a, b)
	require.NoError(t, err)
	there, err := league.Compare(t.Context(), league.Setup{Game: &league.Command{Name: "mine", Args: []string{dir + "/mine.exe"}}, Matches: 6}, a, b)
	require.NoError(t, err)
	assert.Equal(t, here, there)
	assert.NotEmpty(t, there.B.Rows)
}
