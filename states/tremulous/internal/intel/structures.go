package intel

import (
	"slices"

	"example.com/botd/games/tremulous"
)

// Building is a structure as it was last seen.
type Building struct {
	tremulous.Structure
	Base   int // for a human one; those of one power grid have the same
	seenAt float64
}

// Share returns the fraction of its health that is left.
func (s *Building) Share() float64 { return float64(s.Health) / float64(s.Kind.Spec().Health) }

// Works reports whether it is of the kind, finished and powered.
func (s *Building) Works(kind tremulous.Kind) bool { return s.Kind == kind && s.Built && s.Powered }

// Find returns the building with an ID, or nil. The pointer is good until the board next learns.
func Find(buildings []Building, id int) *Building {
	for i := range buildings {
		if buildings[i].ID == id {
			return &buildings[i]
		}
	}
	return nil
}

func (b *Board) learnStructures(o *tremulous.Observation) {
	changed := false
	for i := range o.Structures {
		switch s := &o.Structures[i]; {
		case s.Kind.Spec().Health == 0:
		case s.Kind.Human():
			changed = b.file(&b.Own, s) || changed
			b.surveyed = true
		default:
			b.file(&b.Enemy, s)
			b.infer(s)
		}
	}
	if changed {
		b.drawBases()
	}
}

// file records a sighting, and reports whether a structure came or went.
func (b *Board) file(list *[]Building, s *tremulous.Structure) bool {
	known := Find(*list, s.ID)
	switch {
	case s.Health <= 0:
		*list = slices.DeleteFunc(*list, func(other Building) bool { return other.ID == s.ID })
		return known != nil
	case known == nil:
		*list = append(*list, Building{Structure: *s, seenAt: b.Now})
		return true
	}
	replaced := known.Kind != s.Kind || known.Pos != s.Pos
	known.Structure, known.seenAt = *s, b.Now
	return replaced
}

// infer draws conclusions from an alien structure. Nothing announces the overmind's
// death or return, but the other structures work only while it lives.
func (b *Board) infer(s *tremulous.Structure) {
	switch {
	case s.Kind == tremulous.Overmind:
		b.OvermindDown = s.Health <= 0 || !s.Built
	case s.Health > 0 && s.Built && s.Kind != tremulous.Egg:
		b.OvermindDown = !s.Powered
	}
	if s.Health > 0 && (s.Kind == tremulous.Egg || s.Kind == tremulous.Overmind) {
		b.enemySite, b.siteKnown = s.Pos, true
		b.eggSeen = b.eggSeen || s.Kind == tremulous.Egg
	}
}

// Survey forgets the structures that a living bot should see and does not, and notes the
// landmarks that it has in view. It traces many lines, so a few calls a second are enough.
func (b *Board) Survey(o *tremulous.Observation) {
	gone := func(s Building) bool {
		missing := s.seenAt < b.Now && s.Pos.Dist(o.Self.Eye) < tremulous.SureSight && o.Nav.Visible(o.Self.Eye, s.Pos)
		b.OvermindDown = b.OvermindDown || missing && s.Kind == tremulous.Overmind
		return missing
	}
	b.Enemy = slices.DeleteFunc(b.Enemy, gone)
	before := len(b.Own)
	if b.Own = slices.DeleteFunc(b.Own, gone); len(b.Own) != before {
		b.drawBases()
	}
	b.noteLandmarks(o)
}

// Lacks reports whether the team is known to have no working structure of a kind.
func (b *Board) Lacks(kind tremulous.Kind) bool {
	for i := range b.Own {
		if b.Own[i].Works(kind) {
			return false
		}
	}
	return b.surveyed
}

// EnemyHoldings estimates the aliens' eggs and their unspent build points. The points are
// an upper bound, which makes a base that nobody has seen worth a visit.
func (b *Board) EnemyHoldings() (eggs, freePoints int) {
	freePoints = tremulous.AlienBuildPoints
	for i := range b.Enemy {
		freePoints -= b.Enemy[i].Kind.Spec().BuildPoints
		if b.Enemy[i].Kind == tremulous.Egg {
			eggs++
		}
	}
	if !b.eggSeen {
		eggs = 1
	}
	return eggs, max(0, freePoints)
}
