package colosseum

import (
	"math"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

type drone struct {
	game.Drone
	alive   bool
	onRadar bool
	track   game.Track // this tick's report, while onRadar
}

// liveDrone returns nil if the drone is gone or never was.
func (m *match) liveDrone(id game.ID) *drone {
	if id < 1 || int(id) > len(m.drones) || !m.drones[id-1].alive {
		return nil
	}
	return &m.drones[id-1]
}

func (m *match) liveDrones(yield func(*drone) bool) {
	for i := range m.drones {
		if m.drones[i].alive && !yield(&m.drones[i]) {
			return
		}
	}
}

func (m *match) anyDroneAlive() bool {
	return slices.ContainsFunc(m.drones, func(d drone) bool { return d.alive })
}

func (m *match) attackerTurn(attacker game.Attacker) {
	m.attackerOrders.Clear()
	attacker.Act(m.observeAsAttacker(), &m.attackerOrders)
	m.launchDrones(m.attackerOrders.Launch)
	for _, order := range m.attackerOrders.Steer {
		if d := m.liveDrone(order.Drone); d != nil && finite(order.Waypoint.Len()) {
			d.Waypoint = order.Waypoint
		}
	}
}

func (m *match) observeAsAttacker() *game.AttackerObservation {
	view := &m.attackerView
	*view = game.AttackerObservation{
		Tick: m.Ticks, Seed: m.seed, HP: m.HP, Budget: m.budget,
		Drones: view.Drones[:0], Interceptors: view.Interceptors[:0],
	}
	for d := range m.liveDrones {
		view.Drones = append(view.Drones, d.Drone)
	}
	for _, it := range m.interceptors {
		view.Interceptors = append(view.Interceptors, it.Pos)
	}
	return view
}

// launchDrones skips malformed requests. One that the budget cannot meet still uses its place.
func (m *match) launchDrones(requests []game.Launch) {
	places := game.DronesPerTick
	for _, request := range requests {
		wellFormed := (request.Class == game.Striker || request.Class == game.Decoy) && finite(request.Bearing)
		if !wellFormed || places == 0 {
			continue
		}
		places--
		if request.Class.Cost() > m.budget {
			continue
		}
		m.budget -= request.Class.Cost()
		m.drones = append(m.drones, drone{alive: true, Drone: game.Drone{
			ID:    game.ID(len(m.drones) + 1),
			Class: request.Class,
			Pos:   geom.Polar(geom.Radians(request.Bearing), game.SpawnRadius),
		}})
	}
}

func (m *match) moveDrones() {
	for d := range m.liveDrones {
		if d.Pos.Dist(d.Waypoint) <= game.DroneSpeed {
			d.Waypoint = geom.Vec{}
		}
		d.Vel = d.Waypoint.Sub(d.Pos).Unit().Scale(game.DroneSpeed)
		d.Pos = d.Pos.Add(d.Vel)
	}
}

func (m *match) landDrones() {
	for d := range m.liveDrones {
		if d.Pos.Len() > game.AssetRadius {
			continue
		}
		d.alive = false
		if d.Class == game.Striker {
			m.HP = max(m.HP-game.StrikerDamage, 0)
		}
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
