package robocode

import (
	"math"

	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/scoring/firepower"
	"example.com/botd/scoring/forecast"
	"example.com/botd/scoring/risk"
	"example.com/botd/scoring/segment"
	"example.com/botd/scoring/surf"
)

// gunOrders are what the active state tells the gun, for one turn.
type gunOrders struct {
	taken        bool // the state works the gun itself
	spendReserve bool // the firing floor is lifted
	surfing      bool // the planner's route is being followed
	lure         bool // the enemy is following its reflection
}

// shotPlan is a shot that the gun is turning for.
type shotPlan struct {
	clock          int
	heading, power float64
}

// gun aims at the target by guess factors, and fires.
type gun struct {
	*Mind
	orders   gunOrders
	plan     shotPlan
	shot     segment.Shot
	forecast forecast.Forecast
	spread   risk.Profile // where the target may be
	power    float64      // of the latest shot aimed at it
	lastShot int
	date     surf.Date // where we must be for a shot at our reflection to hit
	// forecastFor is the clock of the shot that forecast describes.
	forecastFor int
}

// wait is the turns until a shot can be ordered that has not been aimed yet.
func wait(o *observation, firing float64) int {
	return 1 + turnsToCool(o.Rules, o.Rules.NextHeat(o.Self.GunHeat, firing))
}

// aimsNow reports whether this is the turn before a shot.
func (g *gun) aimsNow(o *observation) bool {
	return wait(o, 0) == 1 && g.plan.clock != o.Clock && g.choosePower(o) > 0
}

func (g *gun) operate(o *observation, i *intent) {
	const warning = 2 // turns that the gun needs to cross the escape angle
	r := g.target
	if g.orders.taken || r == nil || !r.present(o) {
		return
	}
	if g.plan.clock == o.Clock && g.mayFire(o) {
		i.Fire = g.plan.power
	}
	next, _ := o.Rules.Move(o.Self.Motion, i.Speed, i.Turn)
	heading := r.history.Now().Pos.Sub(next.Pos).Angle()
	if turns := wait(o, i.Fire); turns <= warning && g.settings.Gun.Enabled {
		if power := g.choosePower(o); power > 0 {
			g.aim(o, next, power, turns)
			heading = g.plan.heading
		}
	}
	i.GunTurn = geom.Wrap(heading - o.Self.Gun)
}

func (g *gun) mayFire(o *observation) bool {
	const onTarget = 1e-3
	floor := g.settings.Ram.FloorEnergy
	return o.Self.GunHeat == 0 && math.Abs(geom.Wrap(g.plan.heading-o.Self.Gun)) < onTarget &&
		(g.orders.spendReserve || floor == 0 || o.Self.Energy > floor) && !g.mateInLine(o, g.plan.power)
}

func (g *gun) choosePower(o *observation) float64 {
	r := g.target
	if r.energy == 0 && g.settings.Ram.Disabled && g.others(o) == 1 && !g.shield.raised {
		return 0 // a ram earns more for the kill
	}
	return g.settings.Power.Choose(&firepower.Duel{
		Distance: r.history.Now().Pos.Dist(o.Self.Pos),
		Energy:   o.Self.Energy, EnemyEnergy: r.energy,
		EnemyPower: r.likelyPower(g.settings.Surf.PowerSamples), Rules: o.Rules, Share: r.share(),
		Skill: r.outgoing.marksman.Skill(), EnemySkill: r.incoming.marksman.Skill(),
	})
}

// describe is the situation of a shot at the target.
func (g *gun) describe(o *observation, source geom.Vec, fired int, power float64) segment.Situation {
	s := g.target.outgoing.situation(o, source, fired, power)
	g.crowd(o, &s)
	return s
}

// aim plans a shot for some turns from now.
func (g *gun) aim(o *observation, next robocode.Motion, power float64, turns int) {
	r, s := g.target, &g.settings.Gun
	g.shot.Situation = g.describe(o, next.Pos, o.Clock+1, power)
	g.shot.Measure()
	best, _ := r.ratings.Best()
	// Before the last turn, one view is enough to bring the gun near its aim.
	g.forecast.Clear()
	r.outgoing.mixture.Predict(&g.shot, &g.forecast, func(view int, _ *forecast.View) bool { return turns == 1 || view == best })
	if opinion := g.forecast.Of(best); s.Blend || opinion == nil {
		r.outgoing.mixture.Blend(&g.forecast, &g.spread)
	} else {
		g.spread = *opinion
	}
	g.power, g.forecastFor, g.date = power, o.Clock+turns, surf.Date{}
	g.plan = shotPlan{o.Clock + turns, g.shot.Heading(g.spread.Peak()), power}
	switch target := &g.shot.Target; {
	case r.energy == 0:
		g.plan.heading = g.shot.Bearing
	case target.Moved10.Len() < robocode.MaxSpeed/2 && math.Abs(g.shot.Factor(g.plan.heading)) < g.shot.HalfWidth():
		// A tank that stands still may be waiting to shoot the bullet down, which needs its exact line.
		off := (2*g.dice.Float64() - 1) * s.Jitter
		g.plan.heading = g.shot.Bearing + off/float64(g.shot.Features[segment.Distance])
	case g.orders.lure:
		g.aimAtReflection(o, next.Pos)
	case s.Shelter > 0 && g.orders.surfing:
		g.aimForShelter(o, next)
	}
}

// launchWave starts our wave of a turn ago, whether or not it carries a bullet.
func (g *gun) launchWave(o *observation) {
	r, fired := g.target, o.Clock-1
	v := &r.outgoing
	// A blank wave needs a fresh sighting to go by, and a tank that can still move.
	blank := v.blanks && g.power > 0 && r.energy > 0 && r.history.Clock() >= fired-1
	if r.dead || (len(o.Fired) == 0 && !blank) {
		return
	}
	s := g.describe(o, g.self.At(fired).Pos, fired, g.power)
	if len(o.Fired) == 0 {
		s.Real, s.Phase = false, phase(fired, g.lastShot, o.Clock+turnsToCool(o.Rules, o.Self.GunHeat))
		v.launch(&s, fired)
		return
	}
	b := &o.Fired[0]
	s.Power, g.lastShot = b.Power, fired
	f := v.launch(&s, fired)
	v.shots++
	f.bulletID, f.factor = b.ID, f.Factor(b.Heading)
	if f.asked = g.forecastFor == fired && math.Abs(b.Power-g.power) < 1e-9 && f.Direction == g.shot.Direction; f.asked {
		f.forecast, g.forecast = g.forecast, f.forecast
	}
}
