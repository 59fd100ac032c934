package tremulous

import (
	"math"

	"example.com/botd/games/tremulous"
	"example.com/botd/states/tremulous/internal/intel"
)

const (
	// topUp is the share of a load below which ammunition is worth fetching on the way.
	topUp = 0.9
	// triesPerTrade outlast a reload, during which the game ignores trades of weapons.
	triesPerTrade = 4

	// Seconds.
	settle     = 0.7 // for a weapon to come to rest, or a trade to show
	fightFirst = 3   // of shooting from the counter before trading regardless
	longVisit  = 12  // at the counter, after which the armoury counts as out of order
	refusal    = 300 // before asking again for an item that was not sold
	retryAfter = 20  // before going again to a structure that was of no use
)

// shop trades at the nearest armoury.
type shop struct {
	*mind
	visit
}

// visit is one stay at the counter.
type visit struct {
	atCounter           bool
	arrivedAt, tradedAt float64
	asked               tremulous.Kit // what the last trade was to leave the bot with
	tries               int
}

func (s *shop) Enter(o *observation) {
	s.visit = visit{tradedAt: intel.Never}
	s.volunteer(1)
	s.plan(o)
}

func (s *shop) Exit(*observation) { s.errand.done = false }

func (s *shop) Act(o *observation, in *intent) {
	armoury := s.nearest(o, tremulous.Armoury)
	if armoury == nil {
		return
	}
	if s.equipped(o) {
		s.errand.done, s.errand.doneAt, s.errand.doneFor = true, s.now, s.errand.role
		return
	}
	if !s.walkUpTo(o, in, armoury) {
		return
	}
	if !s.atCounter {
		s.atCounter, s.arrivedAt = true, s.now
	}
	if s.now-s.arrivedAt > longVisit {
		s.shun(armoury, retryAfter)
	}
	if armed(&o.Self) && s.threatened(o, elbowRoom) && s.now-s.arrivedAt < fightFirst {
		return
	}
	// The game ignores trades while a weapon fires, and some while the blaster is out.
	s.gun.busy, in.Blaster, in.Look = true, false, armoury.Pos.Sub(o.Self.Eye)
	if s.now-max(s.gun.firedAt, s.tradedAt) >= settle {
		s.trade(o, in)
	}
}

// trade asks for the whole difference between the kit held and the kit wanted.
func (s *shop) trade(o *observation, in *intent) {
	held := tradable(o)
	if s.tries >= triesPerTrade {
		for item := range (s.asked &^ held).All {
			s.refused[item] = s.now + refusal
		}
	}
	if s.plan(o); s.errand.wanted != s.asked {
		s.tries = 0
	}
	s.asked, s.tradedAt = s.errand.wanted, s.now
	s.tries++
	for item := range (held &^ s.asked).All {
		in.Sell = append(in.Sell, item)
	}
	for item := range (s.asked &^ held).All {
		in.Buy = append(in.Buy, item)
	}
	// Should the new weapon be refused, this buys the old one back. Otherwise the slot is taken and it does nothing.
	if old := o.Self.Weapon; old != tremulous.NoItem && !s.asked.Has(old) {
		in.Buy = append(in.Buy, old)
	}
	if s.facts.Ammo < 1 {
		in.Buy = append(in.Buy, tremulous.Ammo)
	}
}

// walkUpTo heads for a structure that sells, and reports whether it is within reach.
func (m *mind) walkUpTo(o *observation, in *intent, seller *intel.Building) bool {
	const slack = 25 // for a box that is smaller than the rules say
	offset, spec := seller.Pos.Sub(o.Self.Pos), seller.Kind.Spec()
	if max(math.Abs(offset.X), math.Abs(offset.Y)) < tremulous.ShopReach+spec.Radius-slack &&
		math.Abs(offset.Z) < tremulous.ShopReach+spec.HalfHeight-slack {
		return true
	}
	m.reach(o, in, seller, retryAfter)
	return false
}
