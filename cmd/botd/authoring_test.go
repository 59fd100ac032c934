package main

import (
	"encoding/xml"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/bot"
	"example.com/botd/internal/catalog"
	"example.com/botd/internal/report"
)

func TestPlayPrintsTheSameBytesForTheSameArguments(t *testing.T) {
	for _, game := range catalog.Names() {
		t.Run(game, func(t *testing.T) {
			args := []string{"play", game, "by-the-book", "--rounds", "1", "--seed", "7"}
			text := ok(t, args...)
			assert.Contains(t, text, " -> ")
			assert.Equal(t, text, ok(t, args...))
			result := okJSON[bot.Result](t, args...)
			assert.Equal(t, game, result.Game)
			assert.EqualValues(t, 7, result.Seed)
			assert.Equal(t, game+"/by-the-book", result.Bots[0].Character)
			assert.NotEmpty(t, result.Bots[0].TicksInState)
		})
	}
}

func TestCheckReportsEveryMistakeWithItsPlace(t *testing.T) {
	folder(t, map[string]string{
		"bots/bad.yaml":  "extends: soldier\nrush:\n  treshold: 2\nretreat.health: 0,5\n",
		"bots/kid.yaml":  "extends: bad.yaml\n",
		"bots/good.yaml": "extends: soldier\n",
	})
	r := botd(t, "check", "bots")
	assert.Equal(t, 1, r.status)
	assert.Regexp(t, `^bots.bad.yaml:3:3: unknown parameter "rush.treshold"; did you mean "rush.threshold"\?
bots.bad.yaml:4:17: retreat.health: "0,5" is unclear.*
$`, r.err)
	assert.Equal(t, "3 files checked: 2 errors\n", r.out)
}

func TestCheckRefusesWhatTheGameWould(t *testing.T) {
	folder(t, map[string]string{"a.yaml": "extends: colosseum/rush\nlaunch.bearings: []"})
	r := botd(t, "check", "a.yaml")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.err, "a.yaml: colosseum/a: launch.bearings is empty")
}

func TestWarningsFailOnlyAStrictCheck(t *testing.T) {
	folder(t, map[string]string{"c.yaml": "chart: c\nstates: {a: , b: }\ntransitions: [{from: b, to: a}]"})
	assert.Contains(t, ok(t, "check", "c.yaml"), `c.yaml:2:15: warning: state "b" is unreachable`)
	assert.Equal(t, 1, botd(t, "check", "c.yaml", "--strict").status)
	assert.Len(t, okJSON[report.Checks](t, "check", "c.yaml").Files[0].Findings, 2)
}

func TestStarterFilesWorkAsTheyAreAndWithEveryLineSwitchedOn(t *testing.T) {
	folder(t, nil)
	ok(t, "new", "charts/own", "--kind", "chart")
	for _, from := range append(catalog.Names(), "colosseum-attacker", "charts/own.yaml") {
		name := "bots/" + strings.NewReplacer("/", "", ".", "").Replace(from)
		ok(t, "new", name, "--from", from)
		ok(t, "new", name+"_test.yaml")
		text, err := os.ReadFile(name + ".yaml")
		require.NoError(t, err)
		all := regexp.MustCompile(`(?m)^# ([\w.-]+: )`).ReplaceAll(text, []byte("$1"))
		require.NotEqual(t, text, all)
		require.NoError(t, os.WriteFile(name+".yaml", all, 0o600))
		assert.Empty(t, okJSON[report.Shown](t, "show", name+".yaml").Changed, from)
		assert.Contains(t, botd(t, "new", name).err, "exists already")
	}
	ok(t, "check", ".", "--strict")
	assert.Contains(t, ok(t, "test", "."), "5 passed, 0 failed")
}

func TestShowMarksWhatDiffers(t *testing.T) {
	folder(t, map[string]string{"a.yaml": "extends: tremulous/by-the-book\nrush.min_defenders: 1\nchase.enemy_health: 35%\nrushability: {tyrants: -1}"})
	shown := okJSON[report.Shown](t, "show", "a.yaml", "--set", "aim.error=7")
	assert.Equal(t, []string{"aim.error", "chase.enemy_health", "rushability.tyrants"}, shown.Changed)
	assert.Equal(t, 0.35, shown.Params["chase.enemy_health"])
	assert.Equal(t, -1.0, shown.Scores["rushability.tyrants"])
	assert.Equal(t, "--set", shown.Sources["aim.error"])
	assert.Regexp(t, `\* chase.enemy_health +0.35  \(was 0.5; a.yaml:3:21\)`, ok(t, "show", "a.yaml"))
}

func TestExplainNamesTheBlockingClauseAndWhereItsParameterWasSet(t *testing.T) {
	folder(t, map[string]string{"a.yaml": "extends: tremulous/by-the-book\nrush.threshold: 9\n"})
	out := ok(t, "explain", "a.yaml", "--state", "camp", "--fact", "wealth=500", "--fact", "allies_in_base=2", "--fact", "sudden_death=yes")
	assert.Contains(t, out, "In camp, the bot stays")
	assert.Contains(t, out, "BLOCKED: needs rushability (4) >= rush.threshold (9)")
	assert.Regexp(t, `sudden_death +true x 4 += 4`, out)
	assert.Regexp(t, `rush.threshold +9 +a.yaml:2:17`, out)
}

func TestTestReportsFailuresCoverageAndJUnit(t *testing.T) {
	folder(t, map[string]string{
		"good_test.yaml": "character: tremulous/by-the-book\ncases:\n  - {state: repair, expect: heal}\n",
		"bad_test.yaml":  "character: tremulous/by-the-book\ncases:\n  - name: a <wish>\n    state: camp\n    expect: chase\n",
	})
	assert.Contains(t, ok(t, "test", "good_test.yaml", "--min-coverage", "5"), "never fired: died,")
	assert.Contains(t, botd(t, "test", "good_test.yaml", "--min-coverage", "0.5").err, "below --min-coverage 50")
	mutated := botd(t, "test", "good_test.yaml", "--mutate")
	assert.Equal(t, 1, mutated.status)
	assert.Contains(t, mutated.out, "unnoticed: row healed: `health >= 1` changed to `health > 1`")

	r := botd(t, "test", ".", "--junit", "report.xml")
	assert.Equal(t, 1, r.status)
	assert.Contains(t, r.out, `bad_test.yaml:5:13: FAIL a <wish> (step 1)
    expected: chase
    got:      camp
    why:      weak_intruder did not fire: needs weakest_intruder_health (1) < chase.enemy_health (0.5)`)
	data, err := os.ReadFile("report.xml")
	require.NoError(t, err)
	var junit struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
	}
	require.NoError(t, xml.Unmarshal(data, &junit))
	assert.Equal(t, [2]int{2, 1}, [2]int{junit.Tests, junit.Failures})
}

func TestSVGNeedsGraphviz(t *testing.T) {
	if r := botd(t, "graph", "tremulous", "--format", "svg"); r.status == 0 {
		assert.Contains(t, r.out, "</svg>")
	}
	t.Setenv("PATH", "")
	assert.Contains(t, botd(t, "graph", "tremulous", "--format", "svg").err, "install Graphviz")
}

func TestShellCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"play trem":                           "tremulous\n",
		"play tremulous sol":                  "soldier\t",
		"play robocode --against ram":         "rammer\t",
		"play tremulous --set rush.thr":       "rush.threshold=\n",
		"show tremulous/ber":                  "tremulous/berserker\t",
		"explain soldier --state ca":          "camp\n",
		"explain soldier --fact has_m":        "has_medkit=\n",
		"explain soldier --fact has_medkit=t": "has_medkit=true\n",
	} {
		assert.Contains(t, ok(t, append([]string{"__complete"}, strings.Fields(line)...)...), want, line)
	}
}
