// Package colosseum draws Swarm Colosseum's ring, as the defender's radar has it and as the attacker knows it to be.
package colosseum

import (
	"math"

	"example.com/botd/bot"
	"example.com/botd/games/colosseum"
	"example.com/botd/games/geom"
	"example.com/botd/internal/scene"
	states "example.com/botd/states/colosseum"
)

const (
	floor scene.StyleID = iota
	spokes
	ring
	gunRange
	asset
	waypoint
	pursuit
	blast
	unknownTrack
	decoyTrack
	strikerTrack
	decoy
	striker
	shot
	interceptor
	focus
	tick
	hp
	stock
	ammo
	budget
)

func styles() []scene.Style {
	return []scene.Style{
		floor:        {Form: scene.Arc, Tone: scene.Floor, Fill: 1},
		spokes:       {Form: scene.Lines, Tone: scene.Ink, Stroke: 0.06},
		ring:         {Form: scene.Arc, Layer: "ranges", Tone: scene.Ink, Stroke: 0.25, Dashed: true},
		gunRange:     {Form: scene.Arc, Layer: "ranges", Tone: scene.Friend, Fill: 0.08, Stroke: 0.4},
		asset:        {Form: scene.Glyph, Name: "the asset", Tone: scene.Safe, Path: scene.Disc, Fill: 0.3, Stroke: 1, Width: 1.5},
		waypoint:     {Form: scene.Lines, Layer: "waypoints", Tone: scene.Foe, Stroke: 0.3, Dashed: true},
		pursuit:      {Form: scene.Lines, Layer: "pursuit", Tone: scene.Friend, Stroke: 0.5},
		blast:        {Form: scene.Arc, Tone: scene.Friend, Fill: 0.15},
		unknownTrack: {Form: scene.Glyph, Layer: "radar tracks", Name: "unidentified track", Tone: scene.Ink, Path: scene.Disc, Stroke: 0.45, Least: 4},
		decoyTrack:   {Form: scene.Glyph, Layer: "radar tracks", Name: "track of a decoy", Tone: scene.Danger, Path: scene.Disc, Stroke: 0.8, Least: 4},
		strikerTrack: {Form: scene.Glyph, Layer: "radar tracks", Name: "track of a striker", Tone: scene.Foe, Path: scene.Disc, Stroke: 0.8, Least: 4},
		decoy:        {Form: scene.Glyph, Layer: "decoys", Name: "decoy", Tone: scene.Danger, Path: scene.Dart, Fill: 0.9, Least: 4, Shared: true},
		striker:      {Form: scene.Glyph, Layer: "strikers", Name: "striker", Tone: scene.Foe, Path: scene.Dart, Fill: 1, Least: 5, Shared: true},
		shot:         {Form: scene.Lines, Tone: scene.Safe, Stroke: 1, Width: 2, Shared: true},
		interceptor:  {Form: scene.Glyph, Layer: "interceptors", Name: "interceptor", Tone: scene.Friend, Path: scene.Diamond, Fill: 1, Least: 3.5},
		focus:        {Form: scene.Focus},
		tick:         {Form: scene.Figure, Name: "tick of the match"},
		hp:           {Form: scene.Figure, Name: "hit points"},
		stock:        {Form: scene.Figure, Name: "interceptors left"},
		ammo:         {Form: scene.Figure, Name: "ammunition"},
		budget:       {Form: scene.Figure, Name: "budget"},
	}
}

const droneSize = 3

type painter struct {
	core  *bot.Core
	stage *scene.Stage
	view  float64 // the radius that is shown
}

// New returns a painter for a defender or an attacker, and nil for any other bot.
func New(core *bot.Core) scene.Painter {
	switch core.Mind().(type) {
	case *states.Defender, *states.Attacker:
		return &painter{core, newStage(), colosseum.SpawnRadius}
	}
	return nil
}

func newStage() *scene.Stage {
	const spokeCount = 12
	var backdrop scene.Canvas
	backdrop.Draw(floor, 0, 0, colosseum.SpawnRadius)
	for i := range spokeCount {
		angle := 2 * math.Pi * float64(i) / spokeCount
		backdrop.Line(spokes, geom.Polar(angle, colosseum.GunRange), geom.Polar(angle, colosseum.SpawnRadius))
	}
	backdrop.Draw(ring, 0, 0, colosseum.RadarRange)
	backdrop.Draw(ring, 0, 0, colosseum.IdentifyRange)
	backdrop.Draw(gunRange, 0, 0, colosseum.GunRange)
	backdrop.Glyph(asset, geom.Vec{}, colosseum.AssetRadius, 0)
	corner := geom.Vec{X: colosseum.SpawnRadius, Y: colosseum.SpawnRadius}
	return &scene.Stage{Min: corner.Scale(-1), Max: corner, Styles: styles(), Backdrop: backdrop.Shapes}
}

func (p *painter) Stage() *scene.Stage { return p.stage }

func (p *painter) Paint(c *scene.Canvas) {
	c.Draw(focus, 0, 0, p.view)
	observation, intent := p.core.Exchange()
	switch o := observation.(type) {
	case *colosseum.Observation:
		orders, _ := intent.(*colosseum.Intent)
		p.closeIn(paintDefence(c, o, orders.Gun))
	case *colosseum.AttackerObservation:
		p.closeIn(paintAttack(c, o))
	}
}

// closeIn eases the view towards the farthest drone, since the fight is decided in the innermost fifth of the ring.
func (p *painter) closeIn(farthest float64) {
	const margin, easeIn, easeOut = 1.1, 0.12, 0.5
	switch wanted := geom.Clamp(margin*farthest, margin*colosseum.GunRange, colosseum.SpawnRadius); {
	case farthest == 0: // nothing is in the air
	case wanted < p.view:
		p.view += easeIn * (wanted - p.view)
	default:
		p.view += easeOut * (wanted - p.view)
	}
}

func paintDefence(c *scene.Canvas, o *colosseum.Observation, gunTarget colosseum.ID) (farthest float64) {
	c.Draw(tick, float64(o.Tick))
	c.Draw(hp, float64(o.HP))
	c.Draw(stock, float64(o.Stock))
	c.Draw(ammo, float64(o.Ammo))
	byClass := [...]scene.StyleID{colosseum.Unknown: unknownTrack, colosseum.Striker: strikerTrack, colosseum.Decoy: decoyTrack}
	for _, track := range o.Tracks {
		c.Glyph(byClass[track.Class], track.Pos, colosseum.PositionNoise/2, 0)
		farthest = max(farthest, track.Pos.Len())
	}
	for _, own := range o.Interceptors {
		paintInterceptor(c, own.Pos)
	}
	for _, track := range o.Tracks {
		if track.ID == gunTarget && o.Ammo > 0 {
			c.Line(shot, geom.Vec{}, track.Pos)
		}
		for _, own := range o.Interceptors {
			if own.Target == track.ID {
				c.Line(pursuit, own.Pos, track.Pos)
			}
		}
	}
	return farthest
}

func paintAttack(c *scene.Canvas, o *colosseum.AttackerObservation) (farthest float64) {
	c.Draw(tick, float64(o.Tick))
	c.Draw(hp, float64(o.HP))
	c.Draw(budget, o.Budget)
	for _, drone := range o.Drones {
		style := striker
		if drone.Class == colosseum.Decoy {
			style = decoy
		}
		c.Glyph(style, drone.Pos, droneSize, drone.Vel.Angle())
		farthest = max(farthest, drone.Pos.Len())
		if drone.Waypoint != (geom.Vec{}) {
			c.Line(waypoint, drone.Pos, drone.Waypoint)
		}
	}
	for _, pos := range o.Interceptors {
		paintInterceptor(c, pos)
	}
	return farthest
}

func paintInterceptor(c *scene.Canvas, pos geom.Vec) {
	c.Draw(blast, pos.X, pos.Y, colosseum.BlastRadius)
	c.Glyph(interceptor, pos, droneSize/2, 0)
}
