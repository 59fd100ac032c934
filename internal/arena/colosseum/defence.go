package colosseum

import (
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
)

type interceptor struct {
	game.Interceptor
	vel geom.Vec
}

func (m *match) defenderTurn(defender game.Player) {
	m.sweepRadar()
	m.defenderOrders.Clear()
	defender.Act(m.observeAsDefender(), &m.defenderOrders)
	m.launchInterceptors(m.defenderOrders.Launch)
	for _, order := range m.defenderOrders.Retarget {
		if i := slices.IndexFunc(m.interceptors, func(it interceptor) bool { return it.ID == order.Interceptor }); i >= 0 {
			m.interceptors[i].Target = order.Target
		}
	}
}

func (m *match) sweepRadar() {
	for d := range m.liveDrones {
		distance := d.Pos.Len()
		d.onRadar = distance <= game.RadarRange
		if !d.onRadar {
			continue
		}
		d.track = game.Track{ID: d.ID, Pos: m.blur(d.Pos, game.PositionNoise), Vel: m.blur(d.Vel, game.VelocityNoise)}
		if distance <= game.IdentifyRange {
			d.track.Class = d.Class
		}
	}
}

func (m *match) blur(v geom.Vec, sigma float64) geom.Vec {
	return v.Add(geom.Vec{X: m.dice.NormFloat64(), Y: m.dice.NormFloat64()}.Scale(sigma))
}

func (m *match) observeAsDefender() *game.Observation {
	view := &m.defenderView
	*view = game.Observation{
		Tick: m.Ticks, HP: m.HP, Stock: game.InterceptorStock - m.Launched, Ammo: game.GunAmmo - m.Shots,
		Tracks: view.Tracks[:0], Interceptors: view.Interceptors[:0],
	}
	for d := range m.liveDrones {
		if d.onRadar {
			view.Tracks = append(view.Tracks, d.track)
		}
	}
	for _, it := range m.interceptors {
		view.Interceptors = append(view.Interceptors, it.Interceptor)
	}
	return view
}

// launchInterceptors spends a place, but no stock, on a target that is gone.
func (m *match) launchInterceptors(targets []game.ID) {
	for _, target := range targets[:min(len(targets), game.InterceptorsPerTick)] {
		if m.Launched < game.InterceptorStock && m.liveDrone(target) != nil {
			m.Launched++
			m.interceptors = append(m.interceptors, interceptor{Interceptor: game.Interceptor{ID: game.ID(m.Launched), Target: target}})
		}
	}
}

// moveInterceptors steers by the tracks that the defender saw, from before the drones moved.
func (m *match) moveInterceptors() {
	for i := range m.interceptors {
		it := &m.interceptors[i]
		if target := m.liveDrone(it.Target); target != nil && target.onRadar {
			it.vel = game.Pursue(it.Pos, target.track.Pos, target.track.Vel)
		}
		it.Pos = it.Pos.Add(it.vel)
	}
}

// detonate resolves blasts one after another: an interceptor whose target has just been destroyed flies on.
func (m *match) detonate() {
	flying := m.interceptors[:0]
	for _, it := range m.interceptors {
		if target := m.liveDrone(it.Target); target != nil && target.Pos.Dist(it.Pos) <= game.BlastRadius {
			m.blast(it.Pos)
		} else {
			flying = append(flying, it)
		}
	}
	m.interceptors = flying
}

func (m *match) blast(centre geom.Vec) {
	for d := range m.liveDrones {
		if d.Pos.Dist(centre) <= game.BlastRadius && m.dice.Float64() < game.BlastKillChance {
			m.BlastKills++
			m.destroy(d)
		}
	}
}

// fireGun pays for no shot at a drone that is gone or out of range.
func (m *match) fireGun(id game.ID) {
	target := m.liveDrone(id)
	if target == nil || m.Shots == game.GunAmmo || target.Pos.Len() > game.GunRange {
		return
	}
	m.Shots++
	if m.dice.Float64() < game.GunKillChance(target.Pos.Len()) {
		m.GunKills++
		m.destroy(target)
	}
}

func (m *match) destroy(d *drone) {
	d.alive = false
	m.Destroyed += d.Class.Cost()
}

func (m *match) ageInterceptors() {
	for i := range m.interceptors {
		m.interceptors[i].Age++
	}
	m.interceptors = slices.DeleteFunc(m.interceptors, func(it interceptor) bool { return it.Age >= game.InterceptorLifetime })
}
