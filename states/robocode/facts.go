package robocode

import (
	"math"

	"example.com/botd/games/geom"
)

// Facts are what the mind reports to the chart, which documents each one.
type Facts struct {
	Energy     float64
	RoundTurn  int
	Others     int
	DamageRate float64
	StuckTurns int
	GunHitRate float64

	EnemyAlive, EnemySeen bool
	EnemyDistance         float64
	EnemyEnergy           float64
	EnemyHitRate          float64
	EnemyCharge           float64
	MirrorGap             float64
	EnemySilence          int
	RadarOvershoot        float64
	Waves                 int

	ShieldBlocks int
	ShieldHits   int
	ShieldDamage float64
	ShieldProfit float64
}

// unseenDistance is the distance reported for an enemy that has not been found.
const unseenDistance = 9999

func (m *Mind) report(o *observation, f *Facts) {
	if m.stuckTurns++; math.Abs(o.Self.Speed) > 1 || len(o.Collisions) > 0 {
		m.stuckTurns = 0
	}
	*f = Facts{
		Energy:        o.Self.Energy,
		RoundTurn:     o.Clock - m.roundBegan,
		Others:        m.others(o),
		DamageRate:    m.damage.rate(o.Clock, m.settings.Ram.Window),
		StuckTurns:    m.stuckTurns,
		EnemyAlive:    o.Enemies > 0,
		EnemyDistance: unseenDistance,
		MirrorGap:     unseenDistance,
		ShieldBlocks:  m.shield.blocks,
		ShieldHits:    m.shield.hits,
		ShieldDamage:  m.shield.damage,
		ShieldProfit:  m.shield.profit(),
	}
	r := m.target
	if r == nil {
		return
	}
	line := r.history.Now().Pos.Sub(o.Self.Pos)
	f.EnemySeen = r.history.Clock() == o.Clock
	f.EnemyDistance, f.EnemyEnergy = line.Len(), r.energy
	f.RadarOvershoot = geom.Degrees(math.Abs(geom.Wrap(line.Angle() - o.Self.Radar)))
	f.EnemyHitRate = r.incoming.marksman.LeastHitRate()
	f.EnemyCharge, f.EnemySilence = r.charge, o.Clock-r.lastShot
	_, f.MirrorGap = r.mirror.best()
	_, f.GunHitRate = r.ratings.Best()
	for _, w := range r.incoming.waves {
		if w.threatens() {
			f.Waves++
		}
	}
}

// damageLog is the bullet damage taken in each of the latest turns.
type damageLog [128]struct {
	clock  int
	damage float64
}

func (d *damageLog) add(clock int, damage float64) {
	entry := &d[uint(clock)%uint(len(d))]
	if entry.clock != clock {
		entry.clock, entry.damage = clock, 0
	}
	entry.damage += damage
}

// rate is the mean damage a turn over a window that ends at clock.
func (d *damageLog) rate(clock, window int) (rate float64) {
	for at := clock - window + 1; at <= clock; at++ {
		if entry := &d[uint(at)%uint(len(d))]; entry.clock == at {
			rate += entry.damage
		}
	}
	return rate / float64(window)
}
