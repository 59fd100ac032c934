package intel

import (
	"example.com/botd/games/tremulous"
)

// forgetAfter is the seconds after which an unseen alien may have left the game or changed its class.
const forgetAfter = 90

// Alien is an enemy player as it was last seen.
type Alien struct {
	tremulous.Alien
	Alive  bool
	SeenAt float64
	share  float64 // of its health, at hurtAt
	hurtAt float64
}

// Health estimates the fraction of its health that it has: the last cry of pain, plus regrowth.
func (a *Alien) Health(now float64) float64 {
	spec := a.Class.Spec()
	return min(1, a.share+max(0, now-a.hurtAt-tremulous.RegrowthDelay)*spec.Regrowth/float64(spec.Health))
}

// Alien returns the record of an enemy player, or nil.
func (b *Board) Alien(id int) *Alien {
	for _, a := range b.Aliens {
		if a.ID == id {
			return a
		}
	}
	return nil
}

// Fresh reports whether an alien lives and was seen within so many seconds.
func (b *Board) Fresh(a *Alien, seconds float64) bool {
	return a != nil && a.Alive && b.Now-a.SeenAt <= seconds
}

func (b *Board) learnAliens(o *tremulous.Observation) {
	for _, id := range o.Deaths {
		if a := b.Alien(id); a != nil {
			a.Alive = false
		}
	}
	for _, seen := range o.Aliens {
		a := b.Alien(seen.ID)
		if a == nil {
			a = &Alien{}
			b.Aliens = append(b.Aliens, a)
		}
		if !a.Alive {
			a.Alive, a.share, a.hurtAt = true, 1, b.Now
		}
		a.Alien, a.SeenAt = seen, b.Now
		if seen.Pain > 0 {
			a.share, a.hurtAt = float64(seen.Pain)/float64(seen.Class.Spec().Health), b.Now
		}
	}
}

// Heavies counts the tyrants and dragoons that were seen and are not known to be dead.
func (b *Board) Heavies() (tyrants, dragoons int) {
	for _, a := range b.Aliens {
		switch {
		case !b.Fresh(a, forgetAfter):
		case a.Class == tremulous.Tyrant:
			tyrants++
		case a.Class == tremulous.Dragoon || a.Class == tremulous.AdvancedDragoon:
			dragoons++
		}
	}
	return tyrants, dragoons
}
