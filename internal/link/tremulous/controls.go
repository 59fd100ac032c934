package tremulous

import (
	"math"

	"github.com/hashicorp/go-hclog"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/wire"
)

const (
	// Seconds after which a wish that has not come true is sent again.
	repeatQueueing  = 2.0
	repeatSwitching = 0.5
	// hopeless is for how many seconds a player struggles in one spot before it takes a new body.
	hopeless = 30

	fullTilt = 127
	maxChat  = 150
	teamFull = "3" // a servermenu
)

// commander takes commands for the server. Each argument stays one word.
type commander interface {
	Command(verb string, args ...string)
}

// controls carries out the Intents of one match.
type controls struct {
	server commander
	log    hclog.Logger

	look     geom.Vec3
	last     wire.Input
	wishes   map[[2]string]float64 // when each was last sent
	givingUp bool
	warned   bool
}

func (c *controls) hear(words []string) {
	if len(words) > 1 && words[0] == "servermenu" && words[1] == teamFull && !c.warned {
		c.warned = true
		c.log.Warn("the human team is full, so the bot watches until there is room: set g_teamForceBalance 0 on the server")
	}
}

// carryOut sends the Intent's commands and returns its input.
func (c *controls) carryOut(in *tremulous.Intent, p *wire.Player, now float64) wire.Input {
	var input wire.Input
	switch {
	case p.MoveMode == matchOver:
		input.Buttons = ^c.last.Buttons & wire.Fire // a tap votes to go on
	case p.Team != teamHumans:
		c.wish(now, repeatQueueing, "team", "humans")
	case inBody(p):
		c.handleKit(in, p, now)
		input = c.steer(in, p)
	case p.Spectating && in.Spawn != tremulous.NoItem:
		c.wish(now, repeatQueueing, "class", in.Spawn.String())
	}
	if !inBody(p) {
		c.look = geom.Vec3{}
	}
	if in.Say != "" {
		c.server.Command("say_team", in.Say[:min(len(in.Say), maxChat)])
	}
	c.last = input
	return input
}

// wish sends a command unless it went out a moment ago.
func (c *controls) wish(now, every float64, verb, arg string) {
	if c.wishes == nil {
		c.wishes = map[[2]string]float64{}
	}
	if sent, ok := c.wishes[[2]string{verb, arg}]; !ok || now-sent >= every {
		c.wishes[[2]string{verb, arg}] = now
		c.server.Command(verb, arg)
	}
}

func (c *controls) handleKit(in *tremulous.Intent, p *wire.Player, now float64) {
	for _, item := range in.Sell {
		c.server.Command("sell", item.String())
	}
	for _, item := range in.Buy {
		c.server.Command("buy", item.String())
	}
	if in.Medkit {
		c.server.Command("itemact", tremulous.Medkit.String())
	}
	if in.Grenade {
		c.server.Command("itemact", tremulous.Grenade.String())
	}
	switch out := tremulous.Item(p.Weapon) == tremulous.Blaster; {
	case in.Blaster && !out:
		c.wish(now, repeatSwitching, "itemact", tremulous.Blaster.String())
	case !in.Blaster && out && p.Primary != 0:
		c.wish(now, repeatSwitching, "itemact", "weapon")
	}
	switch {
	case in.Jetpack && !flying(p) && upgrades(p.Upgrades).Has(tremulous.Jetpack):
		c.wish(now, repeatSwitching, "itemact", tremulous.Jetpack.String())
	case !in.Jetpack && flying(p):
		c.wish(now, repeatSwitching, "itemdeact", tremulous.Jetpack.String())
	}
}

func flying(p *wire.Player) bool { return upgrades(p.ActiveUpgrades).Has(tremulous.Jetpack) }

func (c *controls) steer(in *tremulous.Intent, p *wire.Player) wire.Input {
	if in.Look.Len() > 0 {
		c.look = in.Look
	}
	pitch, yaw := geom.Radians(p.Pitch), geom.Radians(p.Yaw)
	if c.look.Len() > 0 {
		pitch, yaw = math.Atan2(-c.look.Z, c.look.Flat().Len()), c.look.Flat().Angle()
	}
	input := wire.Input{Pitch: turns(pitch) - p.PitchOffset, Yaw: turns(yaw) - p.YawOffset}

	// The game takes the speed from the larger of the two tilts.
	ahead := geom.Polar(yaw, 1)
	forward, right := in.Move.Dot(ahead), in.Move.Cross(ahead)
	if larger := max(math.Abs(forward), math.Abs(right)); larger > 0 {
		scale := fullTilt * min(1, in.Move.Len()) / larger
		input.Forward, input.Right = int8(math.Round(forward*scale)), int8(math.Round(right*scale))
	}
	switch {
	case in.Jump && (flying(p) || c.last.Up <= 0): // on foot, the key must come up between jumps
		input.Up = fullTilt
	case in.Crouch:
		input.Up = -fullTilt
	}
	if in.Fire {
		input.Buttons |= wire.Fire
	}
	if in.Sprint {
		input.Buttons |= wire.Sprint
	}
	return input
}

// turns converts radians to the protocol's 65536 to the turn.
func turns(angle float64) uint16 { return uint16(int32(math.Round(angle * (1 << 15) / math.Pi))) }

// giveUpIf is the last way out of a trap. The game's kill command starts a countdown, and a second one stops it.
func (c *controls) giveUpIf(alive, trapped bool) {
	if alive && trapped != c.givingUp {
		c.server.Command("kill")
	}
	c.givingUp = alive && trapped
}
