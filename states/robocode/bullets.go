package robocode

import (
	"slices"

	"example.com/botd/games/robocode"
	"example.com/botd/scoring/wave"
)

// ownBullet is one of our shots. It is kept after it is spent, for the shadows that it has cast by then.
type ownBullet struct {
	wave.Bullet
	id int
}

func (m *Mind) trackBullets(o *observation) {
	const keepTurns = 150
	m.bullets = slices.DeleteFunc(m.bullets, func(b ownBullet) bool { return o.Clock-b.Fired > keepTurns })
	for _, b := range o.Fired {
		shot := ownBullet{wave.NewBullet(b.Pos, b.Heading, b.Power, o.Clock-1), b.ID}
		shot.Spent = shot.Fired + stepsOnField(o.Rules, &shot.Bullet)
		m.bullets = append(m.bullets, shot)
		m.recastShadows()
	}
}

func stepsOnField(rules *robocode.Rules, b *wave.Bullet) (steps int) {
	for p := b.Origin; p.X > 0 && p.Y > 0 && p.X < rules.Width && p.Y < rules.Height; steps++ {
		p = p.Add(b.Direction.Scale(b.Speed))
	}
	return steps - 1
}

// spendBullet ends one of our bullets, and withdraws the shadows that it had yet to cast.
func (m *Mind) spendBullet(o *observation, id int, hit bool) {
	for i := range m.bullets {
		if b := &m.bullets[i]; b.id == id {
			b.Spent = o.Clock - o.Rules.HitLag()
		}
	}
	m.recastShadows()
	for _, r := range m.rivals {
		for _, f := range r.outgoing.waves {
			if f.Real && f.bulletID == id {
				f.hit, f.shotDown = hit, !hit
				r.outgoing.mixture.LearnBullet(&f.Shot, f.factor)
			}
		}
	}
}

func (m *Mind) recastShadows() {
	if m.target == nil {
		return
	}
	for _, f := range m.target.incoming.waves {
		if f.Real {
			f.shaded = false
		}
	}
}
