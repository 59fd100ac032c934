package intel

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

const (
	// silence is the seconds after which a bot that has stopped reporting counts as any other player.
	silence = 1
	// lostAfter is the seconds after which a player who is out of sight could be anywhere.
	lostAfter = 5
)

// Mate is a player of the team. Bots of this board tell it everything about themselves;
// of others it knows what the team overlay and sightings show.
type Mate struct {
	ID     int
	Health int // 0 while dead
	Kit    tremulous.Kit
	Weapon tremulous.Item
	Wealth int
	Pos    geom.Vec3
	SeenAt float64

	// A bot sets these itself.
	Out     bool // it means to be away from the base
	Subject int  // whom it has agreed to escort, or Nobody

	reportedAt, listedAt float64
}

// Mate returns the record of a player of the team, or nil.
func (b *Board) Mate(id int) *Mate {
	for _, m := range b.Mates {
		if m.ID == id {
			return m
		}
	}
	return nil
}

// IsBot reports whether a player reports to this board.
func (b *Board) IsBot(m *Mate) bool { return b.Now-m.reportedAt <= silence }

// Living reports whether a player is alive and still on the team.
func (b *Board) Living(m *Mate) bool { return m != nil && m.Health > 0 && b.Now-m.listedAt <= silence }

// Located reports whether a player's Pos can be trusted.
func (b *Board) Located(m *Mate) bool { return b.Now-m.SeenAt <= lostAfter }

func (b *Board) enlist(id int) *Mate {
	m := b.Mate(id)
	if m == nil {
		m = &Mate{ID: id, SeenAt: Never, Subject: tremulous.Nobody, reportedAt: Never}
		b.Mates = append(b.Mates, m)
	}
	m.listedAt = b.Now
	return m
}

func (b *Board) learnMates(o *tremulous.Observation) *Mate {
	for i := range o.Allies {
		ally := &o.Allies[i]
		m := b.enlist(ally.ID)
		if b.IsBot(m) {
			continue
		}
		m.Health, m.Weapon, m.Out, m.Subject = ally.Health, ally.Weapon, false, tremulous.Nobody
		if ally.Seen {
			m.Pos, m.SeenAt = ally.Pos, b.Now
		}
		// The overlay shows one upgrade, so it does not overrule a sighting of them all.
		if ally.Seen || !b.Located(m) {
			m.Kit = ally.Upgrades.With(ally.Weapon)
			m.Wealth = m.Kit.Price()
		}
	}
	self, me := &o.Self, b.enlist(o.Self.ID)
	me.reportedAt = b.Now
	if !self.Alive {
		me.Health, me.Kit, me.Weapon, me.Wealth = 0, 0, tremulous.NoItem, self.Credits
		return me
	}
	if me.Health == 0 {
		b.home = self.Pos
	}
	me.Health, me.Kit, me.Weapon, me.Wealth = self.Health, self.Kit(), self.Weapon, self.Wealth()
	me.Pos, me.SeenAt = self.Pos, b.Now
	return me
}
