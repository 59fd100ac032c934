package tremulous

import (
	"cmp"
	"context"
	"math/rand/v2"

	"example.com/botd/games/tremulous"
	"example.com/botd/internal/link"
	"example.com/botd/internal/link/tremulous/client"
	"example.com/botd/internal/link/tremulous/nav"
	"example.com/botd/internal/link/tremulous/wire"
)

// The server's numbers for a player's condition.
const (
	teamAliens = 1
	teamHumans = 2
	matchOver  = 7 // a move mode
)

// maxBlind is for how many frames without a snapshot a player keeps running and firing.
const maxBlind = 2

// Seat is one player's place on a server. It outlasts its connections.
type Seat struct {
	server   *Server
	player   tremulous.Player
	identity client.Identity
}

// Seat returns a place for a player, not yet connected.
func (s *Server) Seat(player tremulous.Player) *Seat {
	return &Seat{server: s, player: player, identity: client.NewIdentity()}
}

// Connect joins the humans and plays, through deaths, restarts and changes of map,
// until the context ends or the connection does. It always returns an error.
func (s *Seat) Connect(ctx context.Context, session link.Session) error {
	if err := s.server.admits(ctx); err != nil {
		return err
	}
	c, err := client.Dial(ctx, s.server.address, client.Login{Identity: s.identity, Name: session.Name, Password: session.Secret})
	if err != nil {
		return err
	}
	defer c.Close()
	v := visit{Seat: s, session: session, client: c}
	defer v.closeMatch()
	v.report(link.Waiting)
	for {
		frame, err := c.Next(ctx)
		if err == nil {
			err = v.answer(frame)
		}
		if err != nil {
			return err
		}
	}
}

// visit is one connection of a seat.
type visit struct {
	*Seat
	session link.Session
	client  *client.Client
	phase   link.Phase
	match   *match // nil until the first gamestate
	input   wire.Input
	blind   int // frames since the last snapshot
	intent  tremulous.Intent
}

// match is all that a restart or a change of map makes void.
type match struct {
	id       int64
	game     *client.Game
	senses   *senses
	controls controls
	odometer odometer
	result   string // kept here, since a restart clears the server's first
}

// answer sends the input for a frame. Some goes out without a snapshot too, since a player's time passes only on input.
func (v *visit) answer(f *client.Frame) error {
	if f.Game != nil {
		if err := v.follow(f.Game); err != nil {
			return err
		}
		for _, words := range f.Commands {
			v.session.Log.Trace("heard", "command", words)
			v.match.senses.hear(words)
			v.match.controls.hear(words)
		}
	}
	if f.Snapshot != nil {
		v.input, v.blind = v.tick(f.Snapshot), 0
	} else if v.blind++; v.blind > maxBlind {
		v.input = wire.Input{Pitch: v.input.Pitch, Yaw: v.input.Yaw}
	}
	if f.Skipped > 0 && v.phase == link.Playing {
		v.session.Missed(f.Skipped)
	}
	return v.client.Send(v.input)
}

// follow starts afresh when the server has begun another match.
func (v *visit) follow(g *client.Game) error {
	if v.match != nil && v.match.game == g && v.match.id == g.MatchID() {
		return nil
	}
	v.closeMatch()
	v.report(link.Waiting)
	graph, err := v.server.graph(g.Setting("mapname"))
	if err != nil {
		return err
	}
	v.input, v.match = wire.Input{}, &match{
		id: g.MatchID(), game: g,
		senses:   newSenses(g, nav.NewNavigator(graph, rand.Uint64())),
		controls: controls{server: v, log: v.session.Log},
	}
	return nil
}

func (v *visit) tick(s *wire.Snapshot) wire.Input {
	m := v.match
	obs := m.senses.observe(s, v.server.clock.seconds(m.id, s.Time))
	v.intent.Clear()
	v.player.Act(obs, &v.intent)
	m.odometer.note(obs, &v.intent)
	m.result = cmp.Or(m.game.Winner(), m.result)
	if s.Player.Team == teamHumans && s.Player.MoveMode != matchOver {
		v.report(link.Playing)
	} else {
		v.report(link.Waiting)
	}
	m.controls.giveUpIf(obs.Self.Alive, m.senses.nav.Wedged() > hopeless)
	return m.controls.carryOut(&v.intent, &s.Player, obs.Time)
}

// Command implements commander.
func (v *visit) Command(verb string, args ...string) {
	v.session.Log.Trace("sent", "command", verb, "arguments", args)
	v.client.Command(verb, args...)
}

func (v *visit) report(phase link.Phase) {
	if phase != v.phase {
		v.phase = phase
		v.session.Report(phase)
	}
}

// closeMatch logs how the bot got about, which shows an owner the maps that it cannot cope with.
func (v *visit) closeMatch() {
	if m := v.match; m != nil && m.odometer.alive > 0 {
		v.session.Log.Info("left the match", "map", m.game.Setting("mapname"), "result", cmp.Or(m.result, "undecided"),
			"seconds_alive", int(m.odometer.alive), "seconds_stuck", int(m.odometer.stuck+0.5))
	}
	v.match = nil
}
