package tremulous

import (
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
)

// Seconds.
const (
	restBetweenWalks = 45 // on average
	waitForEscort    = 4
	linger           = 4
)

// outing is a stage of the patron's routine.
type outing uint8

const (
	resting outing = iota
	waiting
	leaving
	lingering
	returning
)

// patron stands in for a person on the humans' team. Now and then it asks for an
// escort, walks out to have a look, and comes back.
type patron struct {
	w          *World
	stage      outing
	until      float64
	home, goal geom.Vec3
	alive      bool
}

func (p *patron) Act(o *tremulous.Observation, in *tremulous.Intent) {
	if in.Spawn = tremulous.Rifle; o.Self.Alive && !p.alive {
		p.home = o.Self.Pos
		p.rest(o)
	}
	if p.alive = o.Self.Alive; !p.alive {
		return
	}
	p.stroll(o, in)
	in.Look, in.Medkit, in.Blaster = in.Move.At(0), o.Self.Health < tremulous.MaxHealth/2, o.Self.AmmoShare() == 0
	least := float64(senseRange)
	for _, a := range o.Aliens {
		if line := a.Pos.Sub(o.Self.Eye).Flat(); a.InSight && line.Len() < least {
			const aimError = 3 // degrees
			least, in.Fire = line.Len(), true
			in.Look = geom.Polar(line.Angle()+geom.Radians(aimError)*p.w.dice.NormFloat64(), 1).At(0)
		}
	}
}

func (p *patron) rest(o *tremulous.Observation) {
	p.stage, p.until = resting, o.Time+restBetweenWalks*(0.5+p.w.dice.Float64())
}

func (p *patron) stroll(o *tremulous.Observation, in *tremulous.Intent) {
	switch due := o.Time >= p.until; {
	case p.stage == resting && due:
		p.stage, p.until, p.goal, in.Say = waiting, o.Time+waitForEscort, p.pickGoal(o), "Need an escort, please"
	case p.stage == resting:
		p.refit(o, in)
	case p.stage == waiting && due:
		p.stage = leaving
	case p.stage == leaving && !walkTo(o, in, p.goal):
		p.stage, p.until = lingering, o.Time+linger
	case p.stage == lingering && due:
		p.stage = returning
	case p.stage == returning && !walkTo(o, in, p.home):
		p.rest(o)
	}
}

// refit visits the medistation when hurt, and otherwise waits by the armoury.
func (p *patron) refit(o *tremulous.Observation, in *tremulous.Intent) {
	wanted := tremulous.Armoury
	if o.Self.Health < tremulous.MaxHealth && p.w.count(tremulous.Medistation) > 0 {
		wanted = tremulous.Medistation
	}
	for _, s := range o.Structures {
		if s.Kind == wanted {
			if !walkTo(o, in, s.Pos) {
				in.Buy = append(in.Buy, tremulous.LightArmour, tremulous.Helmet, tremulous.Ammo)
			}
			return
		}
	}
}

// pickGoal returns a place well outside the base, and short of the nest.
func (p *patron) pickGoal(o *tremulous.Observation) geom.Vec3 {
	const nearest, farthest = 1900, 2900
	marks := o.Nav.Landmarks()
	for _, i := range p.w.dice.Perm(len(marks)) {
		if distance := marks[i].Dist(p.home); distance > nearest && distance < farthest {
			return marks[i]
		}
	}
	return p.home
}

// walkTo takes a step towards a goal, and reports whether there is further to go.
func walkTo(o *tremulous.Observation, in *tremulous.Intent, goal geom.Vec3) bool {
	const stroll = 0.85 // of full speed
	step, ok := o.Nav.Steer(o.Self.Pos, goal)
	in.Move = step.Move.Scale(stroll)
	return ok && !step.Arrived
}
