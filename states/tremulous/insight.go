package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

// Insight is a view into a bot's thinking, for drawing it. The bot's Core.Mind() is one.
// Use it only from [bot.Observer.Ticked].
type Insight interface {
	// Remembered appends the structures of both sides that the team believes to stand.
	Remembered([]tremulous.Structure) []tremulous.Structure
	// Goal returns where the bot is heading in this tick, if anywhere.
	Goal() (geom.Vec3, bool)
	// Target returns what it aims at in this tick, if anything.
	Target() (geom.Vec3, bool)
}

var _ Insight = (*mind)(nil)

func (m *mind) Remembered(list []tremulous.Structure) []tremulous.Structure {
	for _, side := range [...][]intel.Building{m.board.Own, m.board.Enemy} {
		for i := range side {
			list = append(list, side[i].Structure)
		}
	}
	return list
}

func (m *mind) Goal() (geom.Vec3, bool) { return m.legs.goal, m.alive && m.legs.walkedAt == m.now }

func (m *mind) Target() (geom.Vec3, bool) { return m.gun.mark, m.alive && m.gun.aimedAt == m.now }
