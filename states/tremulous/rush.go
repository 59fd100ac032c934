package tremulous

import (
	"slices"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

const (
	// A target's cost is its distance plus these.
	costPerPlace = 900  // in rush.targets
	costUnseen   = 400  // out of sight
	costIntact   = 300  // at full health
	costOfChange = 300  // for any but the present one
	costHarmless = 2500 // a defence without an overmind

	// A grenade is thrown at a target between these distances, and the thrower stays there until it has burst.
	throwFrom, throwTo = 250, 420

	// Seconds of failing to hurt a target, after which the bot goes closer and then gives it up.
	closeInAfter, giveUpAfter = 4, 12
	// trailLasts is the seconds for which a sighting of an alien guides the hunt.
	trailLasts = 10
)

// rush finds the alien base and attacks it.
type rush struct {
	*mind
	raid
}

// raid is one rush in progress.
type raid struct {
	target, health int // the structure's ID, and its health in the last tick
	hurtAt         float64
	fuseUntil      float64
	lead           geom.Vec3 // where it searches
	searching      bool
}

func (r *rush) Enter(*observation) {
	r.setOut()
	r.me.Subject, r.raid = tremulous.Nobody, raid{target: tremulous.Nobody, fuseUntil: intel.Never}
}

func (r *rush) Act(o *observation, in *intent) {
	target := r.pickTarget(o, r.target, false)
	engage := r.params.Rush.EngageRange
	if target == nil && r.facts.OvermindDown {
		engage = anyRange // only the survivors are left
	}
	switch {
	case engage > 0 && r.fireAtThreat(o, in, engage):
		r.hurtAt = r.now
		r.duel(o, in)
	case target != nil:
		r.attack(o, in, target)
	default:
		r.search(o, in)
	}
	// An alien that is not worth stopping for is not worth ammunition either.
	if !r.gun.busy && !r.fireAtThreat(o, in, 0) {
		r.gun.busy, in.Look = true, in.Move.At(0)
	}
}

func (r *rush) attack(o *observation, in *intent, s *intel.Building) {
	distance, visible := s.Pos.Dist(o.Self.Eye), inSight(o, s)
	reach := r.standOff(o, s)
	if s.ID != r.target || s.Health < r.health || distance > reach {
		r.hurtAt = r.now
	}
	r.target, r.health, r.searching = s.ID, s.Health, false
	switch futile := r.now - r.hurtAt; {
	case r.now < r.fuseUntil:
	case futile > giveUpAfter:
		r.shun(s, retryAfter)
		r.target = tremulous.Nobody
	case !visible || distance > reach || futile > closeInAfter && distance > biting:
		r.reach(o, in, s, retryAfter)
	}
	if !visible || r.fireAtThreat(o, in, 0) {
		return
	}
	r.fireAtStructure(o, in, s)
	if o.Self.Upgrades.Has(tremulous.Grenade) && distance > throwFrom && distance < throwTo && r.now >= r.fuseUntil {
		in.Grenade, r.fuseUntil = true, r.now+tremulous.GrenadeFuse
	}
}

// standOff returns the distance to attack from: one at which most shots hit.
func (r *rush) standOff(o *observation, s *intel.Building) float64 {
	radius := s.Kind.Spec().Radius
	reach := min(effectiveRange(usable(&o.Self).Spec(), radius), max(throwTo-20, radius/geom.Radians(r.params.Aim.Error)))
	if o.Self.Upgrades.Has(tremulous.Grenade) {
		return min(reach, throwTo-20)
	}
	return reach
}

// search walks from landmark to landmark. Once the overmind is down, it also follows the survivors.
func (r *rush) search(o *observation, in *intent) {
	for _, a := range r.board.Aliens {
		if r.facts.OvermindDown && r.board.Fresh(a, trailLasts) && (!r.searching || r.board.Fresh(a, 0)) && a.Pos.Dist(o.Self.Pos) > biting {
			r.lead, r.searching = a.Pos, true
		}
	}
	if !r.searching {
		r.lead, r.searching = r.board.NextSearch(o)
	}
	r.searching = r.searching && r.goTo(o, in, r.lead) == walking
}

// pickTarget returns the alien structure to attack, or nil. It is slow to change from the present one.
func (m *mind) pickTarget(o *observation, present int, onlyInSight bool) *intel.Building {
	var best *intel.Building
	least := anyRange
	for i := range m.board.Enemy {
		s := &m.board.Enemy[i]
		class := targetClass(s.Kind)
		cost := s.Pos.Dist(o.Self.Pos) + costPerPlace*float64(slices.Index(m.params.Rush.Targets, class)) + costIntact*s.Share()
		if s.ID != present {
			cost += costOfChange
		}
		if class == "defence" && m.facts.OvermindDown {
			cost += costHarmless
		}
		// The present target is not charged for a corner on the way, which could turn the bot back and forth.
		if cost < least && (onlyInSight || s.ID != present) && !inSight(o, s) {
			if cost += costUnseen; onlyInSight {
				continue
			}
		}
		if cost < least && m.canReach(o, s) {
			best, least = s, cost
		}
	}
	return best
}

// targetClass returns a kind's name in rush.targets.
func targetClass(kind tremulous.Kind) string {
	switch {
	case kind == tremulous.Egg || kind == tremulous.Overmind:
		return kind.String()
	case kind.Spec().Range > 0:
		return "defence"
	}
	return "support"
}

// inSight reports whether this bot, rather than one of its team, sees a structure now.
func inSight(o *observation, s *intel.Building) bool {
	for i := range o.Structures {
		if o.Structures[i].ID == s.ID {
			return o.Structures[i].InSight
		}
	}
	return false
}

func (m *mind) fireAtStructure(o *observation, in *intent, s *intel.Building) {
	m.aim(o, in, s.Pos)
	if s.Pos.Dist(o.Self.Eye) <= 1.2*effectiveRange(usable(&o.Self).Spec(), s.Kind.Spec().Radius) {
		m.pull(o, in, strongShot)
	}
}
