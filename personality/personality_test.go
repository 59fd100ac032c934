package personality_test

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/fsm"
	"example.com/botd/personality"
)

func ExampleLoad() {
	p, err := personality.Load("tremulous/soldier", "retreat.health=50%")
	if err != nil {
		log.Fatal(err)
	}
	var values struct{ Retreat struct{ Health float64 } }
	if err := p.Machine.Params().Decode(&values); err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.ID, values.Retreat.Health)
	// Output: tremulous/soldier 0.5
}

func write(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func value(p *personality.Personality, name string) float64 {
	params := p.Machine.Params()
	return params[fsm.IndexOf(params.Names(), name)].Value.Number
}

func TestLayersMergeFromTheFirstAncestor(t *testing.T) {
	write(t, map[string]string{
		"base.yaml":  "description: Not inherited.\nextends: soldier\naim: {error: 1, reaction: 1}",
		"chart.yaml": "chart: mine\nextends: tremulous\nparams: {luck: {type: number, default: 0}}",
		"a/kid.yaml": "name: Kid\nchart: ../chart.yaml\nextends: ../base.yaml\naim.error: 2\nluck: 3",
	})
	var library personality.Library
	p, err := library.Load("a/kid.yaml", "luck=4", "luck=5")
	require.NoError(t, err)
	assert.Equal(t, "tremulous/Kid mine ", fmt.Sprint(p.ID, " ", p.Machine.Chart().Name, " ", p.Description))
	assert.Equal(t, []float64{2, 1, 5}, []float64{value(p, "aim.error"), value(p, "aim.reaction"), value(p, "luck")})
	assert.Equal(t, []string{filepath.FromSlash("a/kid.yaml"), "base.yaml", "chart.yaml"}, library.Files())
	unused := slices.DeleteFunc(p.Analyse(), func(f fsm.Finding) bool { return f.Kind != fsm.UnusedParam })
	require.Len(t, unused, 1, "the built-in states read their own parameters")
	assert.Equal(t, "luck", unused[0].Subject)

	plain, err := library.Load("a/kid.yaml")
	require.NoError(t, err)
	assert.Equal(t, 3.0, value(plain, "luck"))
}

func TestLookUp(t *testing.T) {
	write(t, map[string]string{
		"bots/soldier.yaml":     "extends: soldier\naim.error: 11",
		"bots/deep/x.yml":       "name: Old Hand\nextends: soldier",
		"bots/twin.yaml":        "chart: tremulous",
		"bots/deep/twin.yaml":   "chart: robocode",
		"bots/broken.yaml":      "[",
		"bots/.hidden/odd.yaml": "chart: robocode",
		"bots/x_test.yaml":      "cases: []",
		"loose/a.yaml":          "extends: b",
		"loose/b.yaml":          "chart: colosseum\nextends: by-the-book",
	})
	library := &personality.Library{Dirs: []string{"bots"}}
	for ref, want := range map[string]string{
		"old-hand": "tremulous/Old Hand", "x": "tremulous/Old Hand", "Robocode/Twin": "robocode/twin",
		"Tremulous/By The Book": "tremulous/by-the-book", "loose/a.yaml": "colosseum/a", "robocode": "robocode/robocode",
	} {
		p, err := library.Load(ref)
		require.NoError(t, err, ref)
		assert.Equal(t, want, p.ID)
	}
	for ref, want := range map[string]string{"twin": "ambiguous", "broken": "broken.yaml:1:1", "odd": "unknown character", "x_test": "unknown character"} {
		_, err := library.Load(ref)
		assert.ErrorContains(t, err, want, ref)
	}
	own, err := library.Load("old_hand")
	require.NoError(t, err)
	assert.Equal(t, 11.0, value(own, "aim.error"), "the folder's soldier hides the shipped one")
	shipped, err := library.Load("bodyguard")
	require.NoError(t, err)
	assert.NotEqual(t, 11.0, value(shipped, "aim.error"), "but not from a shipped character")

	atHand, err := (&personality.Library{Dirs: []string{"bots"}, Game: "robocode"}).Load("twin")
	require.NoError(t, err)
	assert.Equal(t, "robocode", atHand.Game())
	_, err = library.Named("loose/a.yaml")
	assert.ErrorContains(t, err, "is a path")
}

func TestMistakes(t *testing.T) {
	files := map[string]string{"loop.yaml": "extends: p.yaml", "t.yaml": "cases: []", "0.yaml": "chart: tremulous"}
	for i := 1; i < 40; i++ {
		files[fmt.Sprint(i, ".yaml")] = fmt.Sprintf("extends: %d.yaml", i-1)
	}
	write(t, files)
	for text, want := range map[string]string{
		"description: x":                    `needs "chart" or "extends"`,
		"extends: loop.yaml":                `loop.yaml:1:10: "extends" goes round in a cycle: p.yaml -> loop.yaml -> p.yaml`,
		"extends: p.yaml":                   "cycle",
		"extends: 39.yaml":                  "more than 32 files",
		"extends: t.yaml":                   "is a table test, not a personality",
		"extends: soldeir":                  "p.yaml:1:10: unknown character",
		"chart: robocode\nextends: soldier": "is for the chart tremulous",
		"extends: soldier\nhealth: 1":       "is a fact",
		"extends: soldier\nname: \"a\\nb\"": "control character",
		"extends: soldier\nrushability.x: {per: eggs, points: 1}": `p.yaml:2:22: unknown name "eggs"`,
	} {
		require.NoError(t, os.WriteFile("p.yaml", []byte(text), 0o600))
		_, err := personality.Load("p.yaml")
		var problems fsm.Errors
		require.ErrorAs(t, err, &problems, text)
		assert.Len(t, problems, 1, text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestEveryShippedCharacterLoadsAndSurvivesJSON(t *testing.T) {
	all, err := new(personality.Library).All()
	require.NoError(t, err)
	require.NotEmpty(t, all)
	for _, p := range all {
		assert.NotEmpty(t, p.Description, p.ID)
		stored, err := json.Marshal(p)
		require.NoError(t, err)
		var opened personality.Personality
		require.NoError(t, json.Unmarshal(stored, &opened))
		again, err := json.Marshal(&opened)
		require.NoError(t, err)
		assert.Equal(t, string(stored), string(again), p.ID)
	}
}

// TremFusion's design really does go round in circles; the other characters have its remedies.
func TestShippedCharactersRaiseNoFalseAlarm(t *testing.T) {
	all, err := new(personality.Library).All()
	require.NoError(t, err)
	spins := 0
	for _, p := range all {
		for _, finding := range p.Analyse() {
			if p.ID == "tremulous/by-the-book" && finding.Kind == fsm.Spin {
				spins++
			} else if finding.Kind != fsm.Off {
				t.Errorf("%s: %s", p.ID, finding.Message)
			}
		}
	}
	assert.Positive(t, spins)
}
