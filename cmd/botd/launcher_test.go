package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLauncherFolderRunsTheCharacterFromAnywhere(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	require.NoError(t, os.WriteFile("mine.yaml", []byte("extends: robocode/rammer\ndescription: Mine.\n"), 0o600))
	launcher := func(args ...string) (status int, output string) {
		var said bytes.Buffer
		return execute(t.Context(), append([]string{"launcher"}, args...), nil, &said, &said), said.String()
	}

	status, output := launcher("mine.yaml", "bots", "--author", "Me")
	require.Zero(t, status, output)
	assert.Equal(t, filepath.Join("bots", "mine")+"\n", output)
	files, err := filepath.Glob(filepath.Join("bots", "mine", "*"))
	require.NoError(t, err)
	require.Len(t, files, 2)
	script, err := os.ReadFile(files[0])
	require.NoError(t, err)
	assert.Contains(t, string(script), filepath.Join(dir, "mine.yaml"))
	description, err := os.ReadFile(files[1])
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"name": "mine".*"Me".*"Mine\."`, string(description))

	status, output = launcher("tremulous/soldier", "bots")
	assert.Equal(t, 1, status)
	assert.Contains(t, output, "robocode or one that extends it")
	assert.NoDirExists(t, filepath.Join("bots", "soldier"))
}
