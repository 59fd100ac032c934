package tremulous

import (
	"cmp"
	"slices"
	"strconv"

	"example.com/botd/games/geom"
	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/nav"
	"example.com/botd/internal/link/tremulous/space"
	"example.com/botd/internal/link/tremulous/wire"
)

// The server's numbers for entities.
const (
	maxPlayers = 64

	kindPlayer    = 1
	kindStructure = 3
	kindMover     = 6
	kindDeath     = 20 + 51
	eventPain     = 47

	flagDead    = 0x01
	flagBuilt   = 0x08
	flagPowered = 0x10

	conditionMending = 0x800
	suitDepth        = 38 // of a battlesuit's feet below its origin
)

// senses makes Observations of one match. A snapshot holds more than a person
// at the screen perceives, such as aliens behind walls; senses leaves that out.
type senses struct {
	game  *client.Game
	nav   *nav.Navigator
	radio radio
	obs   tremulous.Observation
	scene nav.Scene

	// What the snapshot before held, since an event stays in several.
	events            [maxPlayers]int32
	notices, previous []int32 // entities that announce a death
}

func newSenses(g *client.Game, guide *nav.Navigator) *senses { return &senses{game: g, nav: guide} }

func (s *senses) hear(words []string) { s.radio.hear(words, s.game.Slot) }

// observe returns an Observation that is valid until the next call.
func (s *senses) observe(snapshot *wire.Snapshot, now float64) *tremulous.Observation {
	o := &s.obs
	*o = tremulous.Observation{
		Time: now, Match: s.game.MatchID(), Nav: s.nav,
		Stage:       tremulous.Stage(1 + min(max(s.game.HumanStage(), 0), 2)),
		SuddenDeath: s.radio.suddenDeath || s.overdue(snapshot.Time),
		Self:        s.self(&snapshot.Player),
		Allies:      s.radio.allies(o.Allies[:0], s.game),
		Chat:        s.radio.takeChat(o.Chat[:0]),
		Aliens:      o.Aliens[:0], Structures: o.Structures[:0], Deaths: o.Deaths[:0],
	}
	s.noteDeaths(snapshot.Entities)
	// The dead look through a camera that may be anywhere.
	if o.Self.Alive {
		o.Self.Eye = s.foresee(o.Self.Eye, snapshot)
		s.lookAround(snapshot)
	}
	return o
}

// overdue reports whether the time for sudden death has passed, for a player who joined after it was announced.
func (s *senses) overdue(serverTime int32) bool {
	minutes, _ := strconv.Atoi(s.game.Setting("g_suddenDeathTime")) // 0 is never
	return minutes > 0 && int(serverTime-s.game.MatchStart())/60_000 >= minutes
}

func (s *senses) self(p *wire.Player) tremulous.Self {
	me := tremulous.Self{ID: s.game.Slot, Credits: int(p.Credits), Attacker: tremulous.Nobody}
	if me.Alive = inBody(p); !me.Alive {
		return me
	}
	me.Pos, me.Eye = vec(p.Position), vec(p.Position)
	me.Eye.Z += float64(p.EyeHeight)
	me.Health, me.Stamina, me.Mending = int(p.Health), int(p.Stamina), p.Conditions&conditionMending != 0
	me.Weapon, me.Upgrades = tremulous.Item(p.Primary), upgrades(p.Upgrades)
	me.Ammo, me.Magazines = int(p.Ammo), int(p.Magazines)
	if me.Upgrades.Has(tremulous.Battlesuit) {
		me.Pos.Z -= suitDepth - tremulous.StandHeight
	}
	if attacker := int(p.Attacker); me.Health < s.obs.Self.Health && isPlayer(attacker) && attacker != me.ID {
		me.Attacker = attacker
	}
	return me
}

// foresee returns where the eye will be when the coming input fires. The server moves
// a player first, which would put a runner's shots beside anything as small as a dretch.
func (s *senses) foresee(eye geom.Vec3, snapshot *wire.Snapshot) geom.Vec3 {
	const maxLead = 250 // milliseconds
	lead := float64(min(max(snapshot.Time-snapshot.Player.InputTime, 0), maxLead)) / 1000
	drift := vec(snapshot.Player.Velocity).Flat().Scale(lead)
	return s.nav.Level().Walls.Sweep(space.Upright(tremulous.HumanRadius-1, 0, 0), eye, eye.Add(drift.At(0))).End
}

// inBody reports whether the player is a living human in a match that goes on.
func inBody(p *wire.Player) bool { return p.Alive() && p.Team == teamHumans && p.MoveMode != matchOver }

func isPlayer(number int) bool { return 0 <= number && number < maxPlayers }

func upgrades(bits int32) tremulous.Kit { return tremulous.Kit(uint8(bits)).Without(tremulous.NoItem) }

func vec(v [3]float64) geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func (s *senses) noteDeaths(entities []wire.Entity) {
	s.previous, s.notices = s.notices, s.previous[:0]
	for i := range entities {
		e := &entities[i]
		if e.Kind != kindDeath || !isPlayer(int(e.Other)) {
			continue
		}
		s.notices = append(s.notices, e.Number)
		if !slices.Contains(s.previous, e.Number) {
			s.obs.Deaths = append(s.obs.Deaths, int(e.Other))
		}
	}
}

func (s *senses) lookAround(snapshot *wire.Snapshot) {
	me := &s.obs.Self
	s.scene = nav.Scene{
		Time: s.obs.Time, Pos: me.Pos, Velocity: vec(snapshot.Player.Velocity), Suit: me.Upgrades.Has(tremulous.Battlesuit),
		Bodies: s.scene.Bodies[:0], Movers: s.scene.Movers[:0],
	}
	for i := range snapshot.Entities {
		// One that has turned is a door that has swung open.
		if e := &snapshot.Entities[i]; e.Kind == kindMover && e.Facing == [3]float64{} {
			s.scene.Movers = append(s.scene.Movers, space.Mover{Model: int(e.Model), Offset: vec(e.At(snapshot.Time))})
		}
	}
	for i := range snapshot.Entities {
		switch e := &snapshot.Entities[i]; {
		case e.Kind == kindStructure:
			s.seeStructure(e)
		case e.Kind == kindPlayer && isPlayer(int(e.Number)) && e.Flags&flagDead == 0:
			s.seePlayer(e)
		}
	}
	s.nav.See(s.scene)
}

// perceive reports whether the middle of a body is in sight, and whether it is that or on the radar.
func (s *senses) perceive(body space.Box) (inSight, known bool) {
	me := &s.obs.Self
	inSight = s.nav.Level().Visible(me.Eye, body.Middle(), s.scene.Movers)
	return inSight, inSight || me.Upgrades.Has(tremulous.Helmet) && me.Pos.Dist(body.Middle()) <= tremulous.RadarRange
}

// mind puts a solid body in the navigator's way, if the player knows of it or could bump into it.
func (s *senses) mind(e *wire.Entity, body space.Box, kind tremulous.Kind, known bool) {
	if e.Box != 0 && (known || nav.Noticed(s.obs.Self.Pos, body)) {
		s.scene.Bodies = append(s.scene.Bodies, nav.Body{ID: int(e.Number), Box: body, Velocity: vec(e.Velocity), Kind: kind})
	}
}

func bodyOf(e *wire.Entity) space.Box { return space.Upright(e.Size()).At(vec(e.Position)) }

func (s *senses) seeStructure(e *wire.Entity) {
	kind, body := tremulous.Kind(e.Model), bodyOf(e)
	if kind.Spec().Health == 0 {
		return
	}
	inSight, known := s.perceive(body)
	known = known || kind.Human() // a team knows its own base
	s.mind(e, body, kind, known)
	if known {
		s.obs.Structures = append(s.obs.Structures, tremulous.Structure{
			ID: int(e.Number), Kind: kind, Pos: body.Middle(), Health: int(e.Generic),
			Built: e.Flags&flagBuilt != 0, Powered: e.Flags&flagPowered != 0, InSight: inSight,
		})
	}
}

func (s *senses) seePlayer(e *wire.Entity) {
	id, body := int(e.Number), bodyOf(e)
	inSight, known := s.perceive(body)
	s.mind(e, body, 0, known)
	cried := e.Event != s.events[id] && uint8(e.Event) == eventPain
	s.events[id] = e.Event
	if !known {
		return
	}
	if team, class := uint8(e.Misc), uint8(e.Misc>>8); team == teamAliens {
		alien := tremulous.Alien{ID: id, Class: tremulous.Class(class), Pos: body.Middle(), Vel: vec(e.Velocity), InSight: inSight}
		if cried {
			alien.Pain = int(e.EventArgument)
		}
		s.obs.Aliens = append(s.obs.Aliens, alien)
	} else if i := slices.IndexFunc(s.obs.Allies, func(a tremulous.Ally) bool { return a.ID == id }); i >= 0 {
		ally := &s.obs.Allies[i]
		ally.Seen, ally.Pos = true, body.Middle().Flat().At(body.Low.Z+tremulous.StandHeight)
		ally.Weapon, ally.Upgrades = tremulous.Item(e.Weapon), upgrades(e.Model)
		ally.Health = cmp.Or(ally.Health, tremulous.MaxHealth) // the overlay is half a second behind a spawn
	}
}
