package transitions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/personality"
	"example.com/botd/transitions"
	"example.com/botd/transitions/tabletest"
)

func TestBuiltinTablesFireEveryRow(t *testing.T) {
	for _, name := range transitions.Builtin() {
		t.Run(name, func(t *testing.T) {
			coverage := tabletest.Run(t, name+"_test.yaml")
			require.Len(t, coverage, 1)
			assert.Equal(t, name, coverage[0].Chart)
			assert.Empty(t, coverage[0].Never)
			assert.Empty(t, coverage[0].Off)
		})
	}
}

func TestBuiltinTablesNoticeEveryChange(t *testing.T) {
	for _, name := range transitions.Builtin() {
		t.Run(name, func(t *testing.T) {
			suite, err := tabletest.Load(name+"_test.yaml", &personality.Library{})
			require.NoError(t, err)
			mutation, err := tabletest.Mutate(t.Context(), suite)
			require.NoError(t, err)
			assert.Positive(t, mutation.Noticed)
			for _, mutant := range mutation.Unnoticed {
				t.Errorf("%v: no case notices: %s: %s", mutant.At, mutant.Where, mutant.Change)
			}
		})
	}
}
