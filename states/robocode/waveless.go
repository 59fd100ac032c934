package robocode

import "example.com/botd/scoring/risk"

// waveless is minimum-risk movement. It settles side-on between the enemy and the
// walls. Its far ring of points sees past the enemy, and so out of a corner.
func (m *Mind) waveless(o *observation, i *intent) {
	const farRing = 4
	if m.target == nil {
		return
	}
	s, enemy := &m.settings.Waveless, m.target.history.Now().Pos
	tanks := [...]risk.Repeller{{Pos: enemy, Strength: 1}}
	best, least := safestOnRing(o, &s.Field, tanks[:], s.Step)
	if far, danger := safestOnRing(o, &s.Field, tanks[:], farRing*s.Step); danger < least {
		best, least = far, danger
	}
	if least < s.Of(o.Rules, o.Self.Pos, o.Self.Pos, tanks[:]) {
		driveTo(o, i, best)
	} else {
		i.Turn = sideOn(o, enemy)
	}
}
