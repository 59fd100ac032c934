package layers

import (
	"cmp"
	"slices"

	game "example.com/botd/games/colosseum"
	"example.com/botd/states/colosseum/internal/plan"
)

// guide finds a target for each interceptor that has lost its own, and counts the cover of all in flight.
func (p *Planner) guide(interceptors []game.Interceptor, out *plan.Plan) {
	if len(interceptors) == 0 || len(p.closing) == 0 {
		return
	}
	for _, it := range interceptors {
		if target := p.find(it.Target); target != nil {
			target.chasers++
		}
	}
	p.setDeadline(p.secondRadius())
	for _, it := range interceptors {
		target := p.find(it.Target)
		if target == nil || !target.closing {
			target = slices.MinFunc(p.closing, byNeglect)
			target.chasers++
			out.Guidance = append(out.Guidance, game.Retarget{Interceptor: it.ID, Target: target.id})
		}
		p.addCover(it, target)
	}
}

// byNeglect puts the least chased first, and of those the most urgent.
func byNeglect(a, b *threat) int {
	if a.chasers != b.chasers {
		return cmp.Compare(a.chasers, b.chasers)
	}
	return byUrgency(a, b)
}

// addCover credits the threats that will be beside the target when the interceptor meets it.
func (p *Planner) addCover(it game.Interceptor, target *threat) {
	p.project(it.Pos.Dist(target.after(0)) / (game.InterceptorSpeed + target.speed))
	for _, t := range p.closing {
		if p.together(t, target) {
			t.cover++
		}
	}
}
