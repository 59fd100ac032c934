// Package property runs property tests from a fixed seed, so that a failure is one that anyone can repeat.
package property

import (
	"cmp"
	"flag"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// Check tries a property on so many inputs. $RAPID_SEED and $RAPID_CHECKS ask for others, or more.
// rapid keeps its settings in flags, so the test must not be parallel.
func Check(t *testing.T, checks int, property func(*rapid.T)) {
	t.Helper()
	require.NoError(t, flag.Set("rapid.seed", cmp.Or(os.Getenv("RAPID_SEED"), "1")))
	require.NoError(t, flag.Set("rapid.checks", cmp.Or(os.Getenv("RAPID_CHECKS"), strconv.Itoa(checks))))
	require.NoError(t, flag.Set("rapid.nofailfile", "true"))
	rapid.Check(t, property)
}
