package layers

import (
	"cmp"
	"math"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// group is a set of threats left to one blast.
type group struct {
	aim   *threat
	slack float64 // of its most urgent member
}

func (p *Planner) firstRadius() float64  { return game.AssetRadius + p.Settings.Layers.FirstMargin }
func (p *Planner) secondRadius() float64 { return game.AssetRadius + p.Settings.Layers.SecondMargin }

// schedule lists the shots of both layers that must leave on this tick.
func (p *Planner) schedule(stock int, out *plan.Plan) {
	if stock == 0 || !p.anyDeadlineNear(stock) {
		return
	}
	first := p.formGroups(p.firstRadius(), 1, stock)
	due := launchesDue(first)
	for _, g := range first[:due] {
		if g.aim.reachable() {
			out.First = append(out.First, g.aim.id)
		}
	}
	waiting := len(first) - due
	spare := stock - len(out.First) - waiting
	for _, g := range p.formGroups(p.secondRadius(), p.Settings.Layers.Depth, spare) {
		if g.slack <= 0 && g.aim.reachable() {
			out.Second = append(out.Second, g.aim.id)
		}
	}
}

// anyDeadlineNear is false while the launcher could empty itself before any threat's deadline.
// That is most of a match, and spares the grouping.
func (p *Planner) anyDeadlineNear(stock int) bool {
	p.setDeadline(max(p.firstRadius(), p.secondRadius()))
	ticksToEmpty := math.Ceil(float64(stock) / game.InterceptorsPerTick)
	return slices.ContainsFunc(p.closing, func(t *threat) bool { return t.slack < ticksToEmpty })
}

// launchesDue returns how many of the groups, sorted by slack, must go now for the
// launcher's cap to make none of them late.
func launchesDue(groups []group) int {
	due := 0
	for i, g := range groups {
		placesLater := game.InterceptorsPerTick * int(max(g.slack, 0))
		due = max(due, i+1-placesLater)
	}
	return min(due, game.InterceptorsPerTick)
}

// formGroups shares the threats with less than the wanted cover among at most limit blasts at
// this radius, adds that cover, and returns the groups by slack. The next call reuses the slice.
func (p *Planner) formGroups(radius float64, wanted, limit int) []group {
	p.setDeadline(radius)
	p.groups, p.needy = p.groups[:0], p.needy[:0]
	for _, t := range p.closing {
		if t.cover < wanted {
			p.needy = append(p.needy, t)
		}
	}
	for len(p.needy) > 0 && len(p.groups) < limit {
		urgent := slices.MinFunc(p.needy, byUrgency)
		p.project(max((urgent.distance-radius)/urgent.speed, 0))
		aim := p.bestAim(urgent)
		p.groups = append(p.groups, group{aim: aim, slack: urgent.slack})
		p.coverNeedy(aim)
	}
	slices.SortStableFunc(p.groups, func(a, b group) int {
		if a.slack != b.slack {
			return cmp.Compare(a.slack, b.slack)
		}
		return game.CompareAsText(a.aim.id, b.aim.id)
	})
	return p.groups
}

// bestAim returns the threat whose blast covers the urgent one and the most others in need.
func (p *Planner) bestAim(urgent *threat) *threat {
	best, bestWorth := urgent, -1.0
	for _, aim := range p.closing {
		if !p.together(aim, urgent) {
			continue
		}
		worth := 0.0
		for _, t := range p.needy {
			if p.together(aim, t) {
				worth++
			}
		}
		if aim == urgent {
			worth += p.Settings.Layers.UrgentBonus
		}
		if worth > bestWorth || worth == bestWorth && game.CompareAsText(aim.id, best.id) < 0 {
			best, bestWorth = aim, worth
		}
	}
	return best
}

// coverNeedy credits the needy threats beside the aim with one blast, and strikes them off.
func (p *Planner) coverNeedy(aim *threat) {
	left := p.needy[:0]
	for _, t := range p.needy {
		if p.together(aim, t) {
			t.cover++
		} else {
			left = append(left, t)
		}
	}
	p.needy = left
}
