package robocode

import (
	"math"

	"example.com/botd/games/robocode"
)

// victoryDance stops, spins and changes colours.
func (m *Mind) victoryDance(_ *observation, i *intent) {
	i.Turn, i.GunTurn, i.RadarTurn = math.Pi/2, -math.Pi/2, math.Pi/2
	colour := func() robocode.Colour {
		bits := m.dice.Uint32()
		return robocode.RGB(uint8(bits&0xff), uint8(bits>>8&0xff), uint8(bits>>16&0xff))
	}
	i.Colours = robocode.Colours{Body: colour(), Gun: colour(), Radar: colour(), Bullet: colour(), Scan: colour()}
}
