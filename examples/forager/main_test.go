package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/botd/personality"
	"example.com/botd/transitions/tabletest"
)

func TestTable(t *testing.T) {
	coverage := tabletest.Run(t, "bots/forager_test.yaml")
	assert.Empty(t, coverage[0].Never)
}

func TestTheTimidOneTakesOneCrumb(t *testing.T) {
	timid, err := personality.Load("bots/timid.yaml")
	require.NoError(t, err)
	tabletest.Start(t, timid.Machine, "gather").
		Step(tabletest.Facts{"load": 1}).Expect("carry").By("full").
		Wait(1).Step(tabletest.Facts{"cat_distance": 8}).Expect("flee")
}

func TestPersonalityMatters(t *testing.T) {
	timid, err := play(t.Context(), "bots/timid.yaml")
	require.NoError(t, err)
	bold, err := play(t.Context(), "bots/bold.yaml")
	require.NoError(t, err)
	assert.Positive(t, timid.Score)
	assert.Greater(t, timid.TicksInState["flee"], bold.TicksInState["flee"])
}
