// Package robocode draws a tank's view of its battle: the tanks, the bullets, and each wave with its danger and shadows.
package robocode

import (
	"fmt"
	"slices"

	"example.com/botd/bot"
	"example.com/botd/games/geom"
	"example.com/botd/games/robocode"
	"example.com/botd/internal/scene"
	states "example.com/botd/states/robocode"
)

const (
	floor scene.StyleID = iota
	grid
	radar
	ownWave
	enemyWave
	danger
	partShadow
	shadow
	route
	foe
	mate
	wreck
	hull
	gun
	bullet
	tag
	round
	turn
	energy
	foeEnergy
)

const hullPath = "M-1 1H1V.55H-1ZM-1 -1H1V-.55H-1ZM-.8 .45H.6L.9 0L.6 -.45H-.8Z"

func styles(rules *robocode.Rules) []scene.Style {
	return []scene.Style{
		floor:      {Form: scene.Glyph, Tone: scene.Floor, Fill: 1, Path: fmt.Sprintf("M0 0H%gV%gH0Z", rules.Width, rules.Height)},
		grid:       {Form: scene.Lines, Tone: scene.Ink, Stroke: 0.06},
		radar:      {Form: scene.Glyph, Path: "M0 0H1", Layer: "radar", Tone: scene.Own, Stroke: 0.35, Dashed: true},
		ownWave:    {Form: scene.Arc, Layer: "own waves", Tone: scene.Own, Stroke: 0.45},
		enemyWave:  {Form: scene.Arc, Layer: "enemy waves", Tone: scene.Foe, Stroke: 0.9, Width: 1.5},
		danger:     {Form: scene.Profile, Layer: "danger", Tone: scene.Danger, Fill: 0.55},
		partShadow: {Form: scene.Arc, Layer: "shadows", Tone: scene.Safe, Stroke: 0.45, Width: 6},
		shadow:     {Form: scene.Arc, Layer: "shadows", Tone: scene.Safe, Stroke: 1, Width: 6},
		route:      {Form: scene.Glyph, Layer: "destination", Name: "destination", Tone: scene.Own, Path: scene.Square, Stroke: 0.7, Dashed: true},
		foe:        {Form: scene.Glyph, Name: "enemy, as last scanned", Tone: scene.Foe, Path: hullPath, Fill: 0.3, Stroke: 0.9},
		mate:       {Form: scene.Glyph, Name: "team-mate, as last scanned", Tone: scene.Friend, Path: hullPath, Fill: 0.3, Stroke: 0.9},
		wreck:      {Form: scene.Glyph, Tone: scene.Own, Path: scene.Cross, Stroke: 1, Width: 3, Shared: true},
		hull:       {Form: scene.Glyph, Tone: scene.Own, Path: hullPath, Fill: 1, Shared: true},
		gun:        {Form: scene.Glyph, Tone: scene.Ink, Path: "M0 .1H1.4V-.1H0ZM.34 0A.34 .34 0 0 0 -.34 0A.34 .34 0 0 0 .34 0Z", Fill: 1, Shared: true},
		bullet:     {Form: scene.Glyph, Name: "bullet", Tone: scene.Own, Path: "M0 1A1 1 0 0 0 0 -1L-6 0Z", Fill: 1, Least: 2, Shared: true},
		tag:        {Form: scene.Tag, Shared: true},
		// A dead tank is shown no turns, so on a real server the tanks' clocks drift apart.
		round:     {Form: scene.Figure, Name: "round", Key: true},
		turn:      {Form: scene.Figure, Name: "turn", Key: true},
		energy:    {Form: scene.Figure, Name: "energy"},
		foeEnergy: {Form: scene.Figure, Name: "enemy's energy"},
	}
}

// scanMemory is the turns for which a tank stays where it was last scanned.
const scanMemory = 12

type painter struct {
	core  *bot.Core
	mind  *states.Mind
	stage *scene.Stage
	field geom.Vec

	round int
	scans []sighting
	waves waves
}

type sighting struct {
	robocode.Scan
	clock int
}

// New returns a painter for a Robocode bot, and nil for any other.
func New(core *bot.Core) scene.Painter {
	if mind, ok := core.Mind().(*states.Mind); ok {
		return &painter{core: core, mind: mind}
	}
	return nil
}

func (p *painter) observation() *robocode.Observation {
	observation, _ := p.core.Exchange()
	return observation.(*robocode.Observation) //nolint:forcetypeassert // the mind takes no other
}

func (p *painter) Stage() *scene.Stage {
	const gridStep = 100
	rules := p.observation().Rules
	if field := (geom.Vec{X: rules.Width, Y: rules.Height}); field != p.field {
		var backdrop scene.Canvas
		backdrop.Glyph(floor, geom.Vec{}, 1, 0)
		for x := float64(gridStep); x < field.X; x += gridStep {
			backdrop.Draw(grid, x, 0, x, field.Y)
		}
		for y := float64(gridStep); y < field.Y; y += gridStep {
			backdrop.Draw(grid, 0, y, field.X, y)
		}
		p.field, p.stage = field, &scene.Stage{Max: field, Styles: styles(rules), Backdrop: backdrop.Shapes}
	}
	return p.stage
}

// Paint draws what is always there first, so that its numbers keep their places from tick to tick.
func (p *painter) Paint(c *scene.Canvas) {
	const radarLength = 140
	o := p.observation()
	self := &o.Self
	c.Draw(round, float64(o.Round))
	c.Draw(turn, float64(o.Turn))
	c.Draw(energy, self.Energy)
	c.Draw(tag, self.Pos.X, self.Pos.Y, 1.3*robocode.TankRadius, self.Energy/robocode.StartEnergy)
	if o.Dead {
		c.Glyph(wreck, self.Pos, robocode.TankRadius, 0)
		return
	}
	c.Glyph(hull, self.Pos, robocode.TankRadius, self.Heading)
	c.Glyph(gun, self.Pos, robocode.TankRadius, self.Gun)
	c.Glyph(radar, self.Pos, radarLength, self.Radar)
	p.waves.paintEnemy(c, p.mind, o.Clock)
	p.paintScans(c, o)
	paintOwnAndShadows(c, p.mind, o.Clock)
	for i := range o.Bullets {
		b := &o.Bullets[i]
		c.Glyph(bullet, b.Pos, 1.5+b.Power, b.Heading)
	}
	if steps := p.mind.Route(o.Clock); len(steps) > 0 {
		c.Glyph(route, steps[len(steps)-1].Pos, robocode.TankRadius, 0)
	}
}

func (p *painter) paintScans(c *scene.Canvas, o *robocode.Observation) {
	p.scans = slices.DeleteFunc(p.scans, func(s sighting) bool {
		return o.Round != p.round || o.Clock-s.clock > scanMemory || slices.Contains(o.Deaths, s.ID)
	})
	p.round = o.Round
	for i := range o.Scans {
		seen := sighting{o.Scans[i], o.Clock}
		if known := slices.IndexFunc(p.scans, func(s sighting) bool { return s.ID == seen.ID }); known >= 0 {
			p.scans[known] = seen
		} else {
			p.scans = append(p.scans, seen)
		}
	}
	for i := range p.scans {
		s, style := &p.scans[i], foe
		if s.Teammate {
			style = mate
		} else if o.Enemies == 1 {
			c.Draw(foeEnergy, s.Energy)
		}
		c.Glyph(style, s.Pos, robocode.TankRadius, s.Heading)
	}
}
