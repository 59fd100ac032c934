package fsm_test

import (
	"fmt"
	"log"

	"example.com/botd/fsm"
)

func Example() {
	m, err := fsm.Compile(fsm.Chart{
		Name:   "guard",
		Facts:  []fsm.Decl{{Name: "noise", Type: fsm.Number}},
		Params: fsm.Params{{Name: "hearing", Type: fsm.Number, Value: fsm.Value{Number: 3}}},
		States: []fsm.State{{Name: "patrol"}, {Name: "search"}},
		Rows: []fsm.Row{
			{From: []string{"patrol"}, To: []string{"search"}, When: "noise > hearing"},
			{From: []string{"search"}, To: []string{"patrol"}, When: "noise <= hearing", For: "2"},
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	guard := m.New()
	for second, noise := range []float64{1, 5, 0, 0, 0} {
		if err := guard.Step(float64(second), fsm.Facts{noise}); err != nil {
			log.Fatal(err)
		}
		fmt.Println(second, guard.LeafNames())
	}
	fmt.Println(guard.Explain(fsm.Facts{2}).Rows[0].Why)
	// Output:
	// 0 [patrol]
	// 1 [search]
	// 2 [search]
	// 3 [search]
	// 4 [patrol]
	// needs noise (2) > hearing (3)
}
