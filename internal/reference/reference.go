// Package reference gives tests the recordings and cases that are kept outside the repository.
package reference

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// Path returns the path of something in $BOTD_REFERENCE, which is by default the
// folder "shared" beside the checkout. It skips the test if that is absent.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("BOTD_REFERENCE")
	if root == "" {
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(here, "..", "..", "..", "..", "shared")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("no reference data at %s; set BOTD_REFERENCE", path)
	}
	return path
}

// Lines returns the lines of a file that are not blank, unpacking it if its name ends in .gz.
func Lines(t testing.TB, path string) (lines [][]byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	if strings.HasSuffix(path, ".gz") {
		packed, err := gzip.NewReader(bytes.NewReader(data))
		require.NoError(t, err)
		data, err = io.ReadAll(packed)
		require.NoError(t, err)
	}
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(line); len(line) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}
