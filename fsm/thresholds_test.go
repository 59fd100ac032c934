package fsm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/fsm"
)

func TestThresholds(t *testing.T) {
	m := machine(t, `
facts: {foes: {type: number, default: 2}}
params: {courage: {type: number, default: 3}, reckless: {type: bool, default: false}}
scores: {nerve: {foes: {per: foes, points: -1}}}
conditions: {bold: nerve >= courage}
states: {wait: , fight: }
transitions:
  - {from: wait, to: fight, when: bold or foes * 2 < nerve}
  - {from: fight, to: wait, when: not bold and nerve < courage and nerve < time_in_state}
  - {from: fight, to: wait, when: reckless and nerve < 7}
`)
	assert.Equal(t, []fsm.Threshold{{Score: "nerve", Text: "courage", Value: 3}, {Score: "nerve", Text: "foes * 2", Value: 4}}, m.New().Thresholds(m.NewFacts()))
}
