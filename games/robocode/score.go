package robocode

// Score is the points that a tank has earned, by kind.
type Score struct {
	Survival, LastSurvivor     float64
	BulletDamage, BulletKill   float64
	RammingDamage, RammingKill float64
}

// Total adds up all kinds.
func (s Score) Total() float64 {
	return s.Survival + s.LastSurvivor + s.BulletDamage + s.BulletKill + s.RammingDamage + s.RammingKill
}

// Add returns the sum of two scores, kind by kind.
func (s Score) Add(o Score) Score {
	return Score{
		s.Survival + o.Survival, s.LastSurvivor + o.LastSurvivor,
		s.BulletDamage + o.BulletDamage, s.BulletKill + o.BulletKill,
		s.RammingDamage + o.RammingDamage, s.RammingKill + o.RammingKill,
	}
}
