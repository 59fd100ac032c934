package league_test

import (
	"context"
	"fmt"
	"log"

	"example.com/botd/examples/mine/game"
	"example.com/botd/league"
	"example.com/botd/personality"
)

func ExampleCompare() {
	greedy, err := personality.Load("../examples/mine/greedy.yaml")
	if err != nil {
		log.Fatal(err)
	}
	wiser, err := greedy.With("haul.load=12")
	if err != nil {
		log.Fatal(err)
	}
	comparison, err := league.Compare(context.Background(), league.Setup{Game: game.Mine{}, Matches: 30}, greedy, wiser)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(comparison.Verdict)
	// Output: better
}
