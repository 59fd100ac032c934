package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLauncherFolderRunsTheCharacterFromAnywhere(t *testing.T) {
	folder(t, map[string]string{"mine.yaml": "extends: robocode/rammer\ndescription: Mine.\n"})
	dir, err := os.Getwd()
	require.NoError(t, err)
	assert.Equal(t, filepath.Join("bots", "mine")+"\n", ok(t, "launcher", "mine.yaml", "bots", "--author", "Me"))
	files, err := filepath.Glob(filepath.Join("bots", "mine", "*"))
	require.NoError(t, err)
	require.Len(t, files, 2)
	script, err := os.ReadFile(files[0])
	require.NoError(t, err)
	assert.Contains(t, string(script), filepath.Join(dir, "mine.yaml"))
	description, err := os.ReadFile(files[1])
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"name": "mine".*"Me".*"Mine\."`, string(description))

	refused := botd(t, "launcher", "tremulous/soldier", "bots")
	assert.Equal(t, 1, refused.status)
	assert.Contains(t, refused.err, "robocode or one that extends it")
	assert.NoDirExists(t, filepath.Join("bots", "soldier"))
}
