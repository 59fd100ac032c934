package tankroyale

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/internal/link"
)

func handshakeUnder(env map[string]string) (string, error) {
	profile, err := ReadProfile(func(name string) string { return env[name] })
	text, _ := json.Marshal(profile.handshake("s1", link.Session{Name: strings.Repeat("é", 40)}))
	return string(text), err
}

func TestTheLaunchersVariablesGoIntoTheHandshake(t *testing.T) {
	text, err := handshakeUnder(map[string]string{
		"BOT_VERSION": "2", "BOT_AUTHORS": "One, Two", "BOT_DESCRIPTION": "d", "BOT_HOMEPAGE": "h", "BOT_COUNTRY_CODES": "dk, gb",
		"BOT_GAME_TYPES": "1v1", "BOT_PLATFORM": "p", "BOT_PROG_LANG": "l", "BOT_INITIAL_POS": "10, ,90", "TEAM_ID": "0", "TEAM_NAME": "red",
	})
	require.NoError(t, err)
	assert.JSONEq(t, `{"type":"BotHandshake","sessionId":"s1","name":"`+strings.Repeat("é", 30)+`","isDroid":false,"version":"2",
		"authors":["One","Two"],"description":"d","homepage":"h","countryCodes":["dk","gb"],"gameTypes":["1v1"],"platform":"p",
		"programmingLang":"l","initialPosition":{"x":10,"direction":90},"teamId":0,"teamName":"red","teamVersion":"2"}`, text)

	text, err = handshakeUnder(map[string]string{"TEAM_ID": "another tool's"})
	require.NoError(t, err)
	assert.NotRegexp(t, "null|team", text)

	for name, value := range map[string]string{"TEAM_ID": "x", "BOT_INITIAL_POS": "1,2,NaN"} {
		_, err := handshakeUnder(map[string]string{"TEAM_NAME": "red", name: value})
		assert.ErrorContains(t, err, name)
	}
}

func TestABotFolderRunsItsCommandWordForWord(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the command is a Unix one")
	}
	root := filepath.Join(t.TempDir(), "my bots")
	command := []string{"sh", "-c", `printf '%s|' "$SERVER_URL" "$@"`, "sh", "it's", "$(echo) *"}
	folder, err := WriteBotFolder(root, "../Old Bob.sh", Profile{}, command)
	require.NoError(t, err)
	assert.Equal(t, filepath.Join(root, "Old-Bob-sh"), folder)
	description, err := os.ReadFile(filepath.Join(folder, "Old-Bob-sh.json"))
	require.NoError(t, err)
	assert.Contains(t, string(description), `"name": "../Old Bob.sh"`)

	for server, want := range map[string]string{"": defaultServer, "ws://elsewhere": "ws://elsewhere"} {
		t.Setenv("SERVER_URL", server)
		output, err := exec.CommandContext(t.Context(), filepath.Join(folder, "Old-Bob-sh")).Output()
		require.NoError(t, err)
		assert.Equal(t, want+"|it's|$(echo) *|", string(output))
	}

	_, err = WriteBotFolder(root, "Old Bob sh", Profile{}, command)
	assert.ErrorContains(t, err, "is there already")
	assert.FileExists(t, filepath.Join(folder, "Old-Bob-sh"))
}

func TestABatchFileQuotesItsCommand(t *testing.T) {
	extension, script, err := launchScript("windows", []string{`C:\my bots\`, "health=35%"})
	require.NoError(t, err)
	assert.Equal(t, ".cmd", extension)
	assert.Contains(t, script, `"C:\my bots\\" "health=35%%"`)
	_, _, err = launchScript("windows", []string{`say "hi"`})
	assert.Error(t, err)
}
