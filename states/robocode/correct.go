package robocode

// correct turns gun and hull back with the radar, which the sweep has carried
// farther past the enemy than it can return alone.
func (m *Mind) correct(o *observation, i *intent) {
	m.lockRadar(o, i)
	i.Turn, i.GunTurn = i.RadarTurn, i.RadarTurn
}
