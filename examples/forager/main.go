// Forager is a small game that embeds botd through its public packages. It plays
// each personality that it is given:
//
//	go run ./examples/forager examples/forager/bots/timid.yaml examples/forager/bots/bold.yaml
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/botd/bot"
	"example.com/botd/personality"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: forager PERSONALITY.yaml...")
	}
	for _, path := range os.Args[1:] {
		mouse, err := play(context.Background(), path)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s scored %v; ticks per state: %v\n", mouse.Name, mouse.Score, mouse.TicksInState)
	}
}

func play(ctx context.Context, path string) (bot.Standing, error) {
	p, err := personality.Load(path)
	if err != nil {
		return bot.Standing{}, err
	}
	result, err := bot.Play(ctx, corridor{}, bot.Match{Seed: 1, Players: []*personality.Personality{p}})
	if err != nil {
		return bot.Standing{}, err
	}
	return result.Bots[0], nil
}
