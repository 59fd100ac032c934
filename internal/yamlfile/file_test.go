package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"example.com/botd/fsm"
	"example.com/botd/internal/yamlfile"
)

var chart = fsm.Chart{
	Params: fsm.Params{
		{Name: "rush.min_defenders", Type: fsm.Integer, Max: new(32.0)},
		{Name: "rush.threshold", Type: fsm.Number},
		{Name: "health", Type: fsm.Fraction},
		{Name: "brave", Type: fsm.Bool},
		{Name: "café", Type: fsm.Choice, Of: []string{"thé", "flat_white"}},
		{Name: "targets", Type: fsm.Ranking, Of: []string{"a", "b", "c"}},
		{Name: "slices", Type: fsm.Numbers},
		{
			Name: "guns", Type: fsm.Group, Fields: fsm.Params{{Name: "power", Type: fsm.Number, Value: fsm.Value{Number: 2}}},
			Value: fsm.Value{Entries: []fsm.Entry{{Name: "main", Values: []fsm.Value{{Number: 3}}}}},
		},
	},
	Scores: []fsm.Score{{Name: "nerve", Terms: []fsm.Term{{Name: "fit", Per: "health", Points: 1}}}},
}

// read applies a file to the chart, and returns the values that it set.
func read(text string) (string, error) {
	file, err := yamlfile.Parse("f.yaml", []byte(text))
	if err != nil {
		return "", err
	}
	var r yamlfile.Reader
	changed := r.Settings(chart, r.Open(file).Pairs)
	var values []string
	for _, param := range changed.Params.Flat() {
		if param.Value.At.Line > 0 || strings.Contains(text, "guns") && strings.HasPrefix(param.Name, "guns") {
			values = append(values, fmt.Sprint(param.Name, "=", param.Plain()))
		}
	}
	for _, term := range changed.Scores[0].Terms {
		if term.PointsAt.Line > 0 {
			values = append(values, fmt.Sprint(term.Name, "=", term.Points, "x", term.Per))
		}
	}
	return strings.Join(values, " "), r.Err()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean, want = "rush:\n  min_defenders: 10\ncafé: thé\n", "rush.min_defenders=10 café=thé"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{
		clean, "\ufeff" + clean, utf16, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"---\n" + clean + "...\n", "# mine\n" + clean + "---\n", strings.ReplaceAll(clean, "é", "e\u0301"),
		"Rush.Min-Defenders: 010 # ten\nCAFÉ:\tThé", "rush: {min defenders: '10'}\n\"café\": \"thé\"",
		"rush: {<<: {min_defenders: +10}}\ncafé: thé", `{"rush": {"min_defenders": 1e1}, "café": "thé"}`,
	} {
		got, err := read(text)
		require.NoError(t, err, "%q", text)
		assert.Equal(t, want, got, "%q", text)
	}
}

func TestValues(t *testing.T) {
	for text, want := range map[string]string{
		"health: 35%": "health=0.35", "health: 7 %": "health=0.07", "health: .5": "health=0.5",
		"brave: Yes": "brave=true", "brave: off": "brave=false", "rush.threshold: \u22122": "rush.threshold=-2",
		"café: Flat White": "café=flat_white", "targets: [C]": "targets=[c a b]", "targets: c, b": "targets=[c b a]",
		"slices: [1, '2']": "slices=[1 2]", "slices: 4": "slices=[4]", "health: &h 1\nrush.threshold: *h": "rush.threshold=1 health=1",
		"rush: {threshold: 1}\nrush.min_defenders: 2": "rush.min_defenders=2 rush.threshold=1",
		"guns: {side: on}":                            "guns.main.power=3 guns.side.power=2",
		"guns.main: off\nguns.side.power: 1":          "guns.side.power=1",
		"nerve.fit: 4":                                "fit=4xhealth",
		"nerve: {luck: {per: 1, points: -1}}":         "luck=-1x1",
	} {
		got, err := read(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func bomb() string {
	text := "a0: &a0 [x, x]\n"
	for i := 1; i < 60; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	return text
}

func TestWhatIsUnclearIsOneErrorWithItsPlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                     "1:1: the file is empty",
		"- a":                  "1:1: expected lines",
		"health:1":             "a colon needs a space",
		"helth: 1":             `1:1: unknown parameter "helth"; did you mean "health"`,
		"threshold: 1":         `did you mean "rush.threshold"`,
		"health: 1\nHealth: 0": `2:1: the key "Health" is repeated; it is also on line 1`,
		"rush: {threshold: 1}\nrush.threshold: 2": "2:1: the key \"threshold\" is repeated",
		"health:":                           "1:8: health is blank",
		"rush:":                             "1:6: the value is blank",
		"health: 0,5":                       "1:9: health: \"0,5\" is unclear",
		"rush: {threshold: 0,5}":            `1:21: "5" has no value`,
		"rush.threshold: .nan":              "expected a number",
		"rush.threshold: 1e999":             "too large",
		"rush.threshold: 0x10":              "expected a number",
		"rush.threshold: 5%":                "only a fraction",
		"health: 35":                        "allowed: 0 to 1",
		"rush.min_defenders: 1.9":           "not a whole number",
		"brave: 1":                          "expected true or false",
		"targets: [a, a]":                   `1:14: targets: "a" is ranked twice`,
		"guns.mian: off":                    "no entry",
		"nerve.fti: 1":                      `did you mean "fit"`,
		"nerve.luck: {points: 1}":           `needs "per" and "points"`,
		"nerve.fit.per: !alive":             `1:16: YAML reads a leading "!"`,
		"nerve.fit.per: ! alive":            `1:16: YAML reads a leading "!"`,
		"nerve.fit: {per: min(a, b) > 1}":   "put that value in quotes",
		"health: 1\n---\nbrave: no":         "2:1: a second document",
		"rush:\n  threshold: 1\n\tbrave: 1": "3:1: a tab in the indentation",
		"brave: no\ncaf\xe9: x":             "2:4: this is not UTF-8",
		"brave:\u00a0no\nhealth: 1":         "1:7: a non-breaking space",
		"brave: no\nhealth: *h":             "2:9: unknown anchor",
		"rush: &r {threshold: *r}":          "inside its own anchor",
		"rush: {<<: 1}":                     "merges keys and values",
		"? [a]\n: 1":                        "a key must be a plain name",
		bomb():                              "with its aliases written out",
		"a: " + strings.Repeat("[", 500) + strings.Repeat("]", 500): "nested more than 160 deep",
		strings.Repeat(" ", yamlfile.MaxSize+1):                     "larger than the limit of 8 MiB",
	} {
		_, err := read(text)
		var problems fsm.Errors
		require.ErrorAs(t, err, &problems, "%.60q", text)
		assert.Len(t, problems, 1, "%.60q", text)
		assert.ErrorContains(t, err, want, "%.60q", text)
	}
}

func TestKinds(t *testing.T) {
	for text, want := range map[string]yamlfile.Kind{
		"chart: c": yamlfile.Personality, "chart: c\nRemove: [r]": yamlfile.Chart, "cases: []": yamlfile.Test, "servers: []": yamlfile.Roster,
	} {
		file, err := yamlfile.Parse("f.yaml", []byte(text))
		require.NoError(t, err)
		assert.Equal(t, want, file.Kind(), text)
	}
}

func FuzzSettings(f *testing.F) {
	f.Add("rush: &r {threshold: 1, <<: {min_defenders: 2}}\nhealth: 35%\nguns.main: off\nnerve: {fit: {per: ! x, points: 1}}\ntargets: [a]")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := read(text); err != nil {
			var problems fsm.Errors
			require.ErrorAs(t, err, &problems)
			require.Positive(t, problems[0].At.Line, "%v", err)
		}
	})
}
