package scoring_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"example.com/botd/scoring"
)

func ExampleTable() {
	type situation struct{ allies, tyrants float64 }
	nerve := scoring.Table[situation]{
		{Name: "allies", Per: func(s situation) float64 { return s.allies }, Points: 2},
		{Name: "tyrants", Per: func(s situation) float64 { return s.tyrants }, Points: -5},
	}
	result := nerve.Itemise(situation{allies: 4, tyrants: 1})
	fmt.Println(result.Total, result.Items)
	// Output: 3 [{allies 4 2 8} {tyrants 1 -5 -5}]
}

func TestZeroPointsSwitchATermOff(t *testing.T) {
	same := func(x float64) float64 { return x }
	table := scoring.Table[float64]{{Per: same, Points: 0}, {Per: func(float64) float64 { return 2 }, Points: 3}}
	assert.InDelta(t, 6, table.Total(math.Inf(1)), 0)
	assert.InDelta(t, 6, table.Itemise(math.Inf(1)).Total, 0)
}
