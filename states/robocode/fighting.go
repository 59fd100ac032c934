package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// fighting works the radar and the gun, while the states inside it drive.
type fighting struct{ *Mind }

func (f fighting) Act(o *observation, i *intent) {
	f.lockRadar(o, i)
	f.gun.orders = gunOrders{}
}

// Finish aims last, from where the tank has chosen to go.
func (f fighting) Finish(o *observation, i *intent) { f.gun.operate(o, i) }

// lockRadar sweeps the beam across the target and a little beyond, or spins it if that has failed.
func (m *Mind) lockRadar(o *observation, i *intent) {
	const lostAfter = 3
	r := m.target
	if r == nil || o.Clock-r.history.Clock() > lostAfter {
		i.RadarTurn = math.Pi / 2
		return
	}
	line := r.expectedAt(o.Rules, o.Clock+1).Sub(o.Self.Pos)
	turn := geom.Wrap(line.Angle() - o.Self.Radar)
	i.RadarTurn = turn + math.Copysign(math.Atan2(m.settings.Radar.Margin, line.Len()), turn)
}
