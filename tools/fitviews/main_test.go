package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/personality"
)

func TestTheOutputExtendsThePersonality(t *testing.T) {
	for _, surf := range []bool{false, true} {
		var out strings.Builder
		require.NoError(t, run(t.Context(), options{character: "by-the-book", against: "orbiter", surf: surf, rounds: 2, steps: 5, prune: 0.1}, &out))
		assert.Regexp(t, `over [2-9]\d shots`, out.String(), "every shot counts, found or not")

		file := filepath.Join(t.TempDir(), "fitted.yaml")
		require.NoError(t, os.WriteFile(file, []byte("extends: robocode/by-the-book\n"+out.String()), 0o600))
		_, err := personality.Load(file)
		require.NoError(t, err)
	}
}

func TestAnUnknownOpponentIsNamed(t *testing.T) {
	err := run(t.Context(), options{character: "by-the-book", against: "nobody", rounds: 1, steps: 1}, new(strings.Builder))
	assert.ErrorContains(t, err, "against nobody")
}
