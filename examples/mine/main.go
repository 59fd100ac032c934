// Command mine lets botd compare, rank and tune the personalities of a game that it does not know:
//
//	go build -o mine . && botd compare timid.yaml steady.yaml -- ./mine
package main

import (
	"example.com/botd/examples/mine/game"
	"example.com/botd/league"
)

func main() { league.Main(game.Mine{}) }
