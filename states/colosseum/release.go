package colosseum

import (
	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

// release sends every drone straight at the asset.
type release struct{}

func (release) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) {
	for _, drone := range obs.Drones {
		if drone.Waypoint != (geom.Vec{}) {
			intent.Steer = append(intent.Steer, game.Steer{Drone: drone.ID})
		}
	}
}
