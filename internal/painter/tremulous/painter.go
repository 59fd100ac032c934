// Package tremulous draws a Tremulous map from above, with what one human knows of it.
package tremulous

import (
	"fmt"
	"slices"

	"example.com/botd/bot"
	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/scene"
	states "example.com/botd/states/tremulous"
)

// What a world's navigator may offer beyond [tremulous.Navigator].
type (
	outlined interface{ Outline() [][2]geom.Vec }
	revealer interface{ Reveal(*tremulous.Observation) }
)

type painter struct {
	core    *bot.Core
	insight states.Insight
	stage   *scene.Stage
	outline [][2]geom.Vec
	match   int64

	known  []tremulous.Structure
	truth  tremulous.Observation
	facing float64
}

// New returns a painter for a Tremulous bot, and nil for any other.
func New(core *bot.Core) scene.Painter {
	if insight, ok := core.Mind().(states.Insight); ok {
		return &painter{core: core, insight: insight}
	}
	return nil
}

func (p *painter) exchange() (*tremulous.Observation, *tremulous.Intent) {
	observation, intent := p.core.Exchange()
	return observation.(*tremulous.Observation), intent.(*tremulous.Intent) //nolint:forcetypeassert // the mind takes no others
}

// Stage is nil, for no picture, until the map is known.
func (p *painter) Stage() *scene.Stage {
	o, _ := p.exchange()
	if level, ok := o.Nav.(outlined); ok && (p.stage == nil || p.match != o.Match) {
		if outline := level.Outline(); p.stage == nil || !slices.Equal(outline, p.outline) {
			p.stage, p.outline = stageOf(outline, o.Nav.Landmarks()), outline
		}
		p.match = o.Match
	}
	return p.stage
}

func stageOf(outline [][2]geom.Vec, landmarks []geom.Vec3) *scene.Stage {
	var ends []float64
	next := &scene.Stage{Styles: styles()}
	for i, edge := range outline {
		if i == 0 {
			next.Min, next.Max = edge[0], edge[0]
		}
		for _, end := range edge {
			ends = append(ends, end.X, end.Y)
			next.Min = geom.Vec{X: min(next.Min.X, end.X), Y: min(next.Min.Y, end.Y)}
			next.Max = geom.Vec{X: max(next.Max.X, end.X), Y: max(next.Max.Y, end.Y)}
		}
	}
	// A canvas holds a tick's worth, and a large map may need several.
	for style, numbers := range [...][]float64{floor: floorTiles(outline, landmarks), walls: ends} {
		for part := range slices.Chunk(numbers, scene.MaxNumbers/2) {
			var canvas scene.Canvas
			canvas.Draw(scene.StyleID(style), part...)
			next.Backdrop = append(next.Backdrop, canvas.Shapes...)
		}
	}
	return next
}

// Paint draws what changes least first, so that its numbers keep their places from tick to tick.
func (p *painter) Paint(c *scene.Canvas) {
	o, in := p.exchange()
	c.Draw(stage, float64(o.Stage))
	c.Draw(credits, float64(o.Self.Credits))
	p.known = p.insight.Remembered(p.known[:0])
	for _, s := range p.known {
		c.Glyph(firstStructure+scene.StyleID(s.Kind), s.Pos.Flat(), s.Kind.Spec().Radius, 0)
	}
	if world, ok := o.Nav.(revealer); ok {
		world.Reveal(&p.truth)
		p.paintUnseen(c, o)
	}
	for _, mate := range o.Allies {
		if mate.Seen && mate.Health > 0 {
			c.Glyph(ally, mate.Pos.Flat(), tremulous.HumanRadius, 0)
		}
	}
	if o.Self.Alive {
		p.paintSelf(c, &o.Self, in)
	}
	for _, alien := range o.Aliens {
		style := blip
		if alien.InSight {
			style = firstAlien + scene.StyleID(min(alien.Class, tremulous.Tyrant))
		}
		paintAlien(c, style, alien)
	}
	for _, message := range o.Chat {
		c.Say(fmt.Sprintf("player %d: %s", message.From, message.Text))
	}
	if in.Say != "" {
		c.Say(p.core.Name() + ": " + in.Say)
	}
}

func (p *painter) paintUnseen(c *scene.Canvas, o *tremulous.Observation) {
	for _, s := range p.truth.Structures {
		if !s.Kind.Human() && !slices.ContainsFunc(p.known, func(known tremulous.Structure) bool { return known.ID == s.ID }) {
			c.Glyph(unseenStructure, s.Pos.Flat(), s.Kind.Spec().Radius, 0)
		}
	}
	for _, alien := range p.truth.Aliens {
		if !slices.ContainsFunc(o.Aliens, func(seen tremulous.Alien) bool { return seen.ID == alien.ID }) {
			paintAlien(c, unseenAlien, alien)
		}
	}
}

func paintAlien(c *scene.Canvas, style scene.StyleID, alien tremulous.Alien) {
	c.Glyph(style, alien.Pos.Flat(), alien.Class.Spec().Radius, alien.Vel.Flat().Angle())
}

func (p *painter) paintSelf(c *scene.Canvas, self *tremulous.Self, in *tremulous.Intent) {
	at := self.Pos.Flat()
	if look := in.Look.Flat(); look != (geom.Vec{}) {
		p.facing = look.Angle()
	}
	c.Draw(health, float64(self.Health))
	c.Draw(weapon, float64(self.Weapon))
	c.Draw(ammo, float64(self.Ammo))
	c.Glyph(human, at, tremulous.HumanRadius, p.facing)
	c.Draw(tag, at.X, at.Y, tremulous.HumanRadius, float64(self.Health)/tremulous.MaxHealth)
	if goal, going := p.insight.Goal(); going {
		c.Line(heading, at, goal.Flat())
	}
	if target, aiming := p.insight.Target(); aiming {
		if c.Glyph(aim, target.Flat(), tremulous.HumanRadius, 0); in.Fire {
			c.Line(fire, at, target.Flat())
		}
	}
}
