package colosseum

import game "example.com/botd/games/colosseum"

// gather is the tier that sends each drone to its slot and holds it there. Drones cannot stop,
// so the order is repeated on every tick. Its child stage only waits.
type gather struct{ formation *formation }

func (s gather) Act(obs *game.AttackerObservation, intent *game.AttackerIntent) {
	for _, drone := range obs.Drones {
		if waypoint, ok := s.formation.waypoint(drone, obs); ok {
			intent.Steer = append(intent.Steer, game.Steer{Drone: drone.ID, Waypoint: waypoint})
		}
	}
}
