package daemon

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRosterAsPeopleTypeIt(t *testing.T) {
	w := newToyWorld(t)
	t.Setenv("TOY_SECRET", "sesame")
	require.NoError(t, os.Mkdir("etc", 0o700))
	w.write("etc/roster.yaml", "\uFEFFServers:\r\n- URL: TOY://One:7\r\n  Secret-Env: ${TOY_SECRET}\r\n  Be Polite: yes\r\n  side: Blue\r\n  maps: base\r\n"+
		"  bots:\r\n  - ../ann.yaml\r\n  - {character: ..\\ann.yaml, count: '2'}\r\n  - {character: ../bob.yaml, name: ann-2}\r\n  - {character: ../bob.yaml, count: 0}\r\n")
	loaded, _, err := Source{Links: w.links(), Roster: "etc/roster.yaml", Sets: []string{"nerve=1"}}.load(nil, true)
	require.NoError(t, err)
	v := loaded.venues[0]
	assert.Equal(t, "toy://one:7", v.label())
	assert.Equal(t, "sesame", v.Secret)
	assert.Equal(t, map[string]string{"be-polite": "true", "side": "blue", "maps": filepath.Join("etc", "base")}, v.Options)
	var names []string
	for _, m := range v.members {
		names = append(names, m.name)
		assert.InDelta(t, 1, m.personality.Machine.Params()[0].Value.Number, 0)
	}
	assert.Equal(t, []string{"ann", "ann-2", "ann-3", "ann-2-2"}, names)
}

func TestRosterMistakesHaveAPlace(t *testing.T) {
	w := newToyWorld(t)
	const one = "servers:\n- url: toy://one\n  "
	for text, want := range map[string]string{
		"server: []":                                       `1:1: unknown key "server"; did you mean "servers"?`,
		"chart: toy.yaml\nnerve: 1":                        `1:1: this looks like a personality`,
		"servers: [toy://one]":                             `1:11: expected keys and values`,
		"servers: [{bots: ann.yaml}]":                      `1:11: "url" is missing`,
		"servers: [{url: 'one:7', bots: []}]":              `1:17: "one:7" is not a server's URL; expected toy://HOST:PORT`,
		"servers: [{url: 'tox://one', bots: []}]":          `1:17: unknown kind of server "tox"`,
		"servers: [{url: 'toy://a:99999', bots: []}]":      `1:17: port 99999 is out of range`,
		"servers: [{url: 'toy://a:hush@b', bots: []}]":     `1:17: a server's URL must not hold a password`,
		one + "bots: []\n- {url: 'toy://ONE/', bots: []}":  `4:9: the server toy://one is repeated; it is also on line 2`,
		one + "secret: hush":                               `3:3: a roster holds no secret`,
		one + "secret_env: hush":                           `3:15: the environment variable that secret_env names is not set`,
		one + "secret_file: gone":                          `3:16: cannot read the secret`,
		one + "side: green":                                `3:9: side: unknown choice "green"`,
		one + "bots: [gone.yaml]":                          `3:10: cannot read gone.yaml`,
		one + "bots: [tremulous/soldier]":                  `3:10: tremulous/soldier has the chart tremulous, but toy`,
		one + "bots: [{character: ann, count: 1.5}]":       `3:34: count: 1.5 is not a whole number`,
		one + "bots: [{character: ann, cuont: 1}]":         `3:27: unknown key "cuont"; did you mean "count"?`,
		one + "bots: [{character: ann, set: {nerv: 1}}]":   `3:33: unknown parameter "nerv"`,
		one + `bots: [{character: ann, name: "a\nb"}]`:     `3:33: bot "a\nb" has a control character`,
		one + "bots: [{character: ann, count: 4096}, bob]": `3:41: more than the limit of 4096 bots`,
	} {
		err := w.save("roster.yaml", text)
		assert.ErrorContains(t, err, "roster.yaml:"+want, text)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func TestCheckRosterNeedsNoSecret(t *testing.T) {
	w := newToyWorld(t)
	w.write("roster.yaml", "servers: [{url: 'toy://one', secret_env: NOT_SET_HERE, bots: ann}]")
	require.NoError(t, CheckRoster("roster.yaml", w.links(), nil))
	w.write("parent.yaml", "chart: toy.yaml\nnerve: lots")
	assert.ErrorContains(t, CheckRoster("roster.yaml", w.links(), nil), "parent.yaml:2:8: ")
}
