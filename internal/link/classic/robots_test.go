package classic

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func writeJar(t *testing.T, path string, files map[string]string) string {
	t.Helper()
	contents := map[string][]byte{}
	for name, text := range files {
		contents[name] = []byte(text)
	}
	jar, err := pack(contents)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(path, jar, 0o600))
	return path
}

func TestRobotsAreFoundByNameVersionOrPath(t *testing.T) {
	in, jars := installation{robotsDir: t.TempDir()}, t.TempDir()
	t.Setenv("ROBOCODE_JARS", "missing"+string(os.PathListSeparator)+jars+string(os.PathListSeparator)+jars)
	require.NoError(t, os.Mkdir(filepath.Join(in.robotsDir, "demo"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(in.robotsDir, "demo", "Loose.properties"), []byte("robot.classname=demo.Loose\n"), 0o600))
	for _, version := range []string{"1.0", "2.0"} {
		writeJar(t, filepath.Join(jars, "a.Twice_"+version+".jar"), map[string]string{"a/Twice.properties": "robot.classname=a.Twice\r\nrobot.version=" + version + "\r\n"})
	}
	writeJar(t, filepath.Join(jars, "my_pkg.Pair_3.jar"), map[string]string{
		"my_pkg/Pair.team": "team.members=a.One,a.One,\nteam.version=3\n", "a/One.properties": "robot.classname=a.One",
	})
	renamed := writeJar(t, filepath.Join(t.TempDir(), "any name.JAR"), map[string]string{"a/One.properties": "robot.classname=a.One", "a/words.properties": "x=y"})

	for ref, want := range map[string]robot{
		"demo.loose":  {name: "demo.Loose", title: "demo.Loose", tanks: 1},
		"a.Twice 2.0": {name: "a.Twice", title: "a.Twice 2.0", tanks: 1},
		"my_pkg.Pair": {name: "my_pkg.Pair", title: "my_pkg.Pair 3", tanks: 2},
		renamed:       {name: "a.One", title: "a.One", tanks: 1},
	} {
		assert.True(t, IsRobot(ref), ref)
		got, err := in.findRobot(ref)
		require.NoError(t, err, ref)
		assert.NotEmpty(t, got.jar)
		got.jar = nil
		assert.Equal(t, want, got)
	}

	notJar := filepath.Join(jars, "text.jar")
	require.NoError(t, os.WriteFile(notJar, []byte("hello"), 0o600))
	for ref, want := range map[string]string{
		"demo.Lose": "the nearest is demo.Loose",
		"a.Twice":   "has the versions 1.0, 2.0",
		notJar:      "is not a jar",
		writeJar(t, filepath.Join(jars, "empty.jar"), nil): "must hold one robot or team",
	} {
		_, err := in.findRobot(ref)
		assert.ErrorContains(t, err, want)
	}
}

func TestCharactersAreNotRobots(t *testing.T) {
	for _, ref := range []string{"rammer", "robocode/rammer", "my.bot.yaml", "BOT.YML", "./dir.d/rammer"} {
		assert.False(t, IsRobot(ref), ref)
	}
}

func TestAMissingInstallationSaysWhatToDo(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ROBOCODE_HOME", home)
	assert.ErrorContains(t, Installed(), "apt install robocode")

	require.NoError(t, os.Mkdir(filepath.Join(home, "libs"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(home, "libs", "robocode.jar"), nil, 0o600))
	t.Setenv("PATH", home)
	assert.ErrorContains(t, Installed(), "needs Java 17")
}
